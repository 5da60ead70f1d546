package gridfile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"errorscape/internal/files/table"
)

// FromTable takes a row for each point, in any order; a pivot table; or a matrix of heights alone.
// headerKnown says that the user has said whether the table has a header.
func FromTable(t *table.Table, headerKnown bool) (Metrics, error) {
	l, err := layoutOf(t, headerKnown)
	if err != nil {
		return nil, err
	}
	l.notes = append(t.Notes, l.notes...)
	l.attributes = t.Attributes
	return l.build()
}

func layoutOf(t *table.Table, headerKnown bool) (layout, error) {
	columns := t.Columns()
	var header []float64
	for _, column := range columns {
		header = append(header, t.HeaderNumber(column))
	}
	switch {
	case len(columns) < 2:
		return layout{}, errors.New("a grid needs more than one column")
	case !slices.ContainsFunc(header[1:], math.IsNaN) && (len(columns) > 2 || !math.IsNaN(header[0])):
		return numberedLayout(t, columns, header)
	case t.Names != nil:
		return longLayout(t, columns)
	}
	// Three columns are x, y and a height, unless they are too few points for one cell.
	long := len(columns) == 3 && t.Rows() > 3
	if long || len(columns) > 3 && pairsOf(t, columns[0], columns[1]).fillsGrid() {
		return longLayout(t, columns)
	}
	if t.Rows() == 3 { // as numpy.savetxt writes (x, y, z)
		if l := listsLayout([][]float64{t.Row(0), t.Row(1), t.Row(2)}); l.fillsGrid() {
			return l, nil
		}
	}
	if len(columns) == 2 && t.Rows() > 2 {
		return layout{}, errors.New("two columns are no grid, which has x, y and a height; " + asData)
	}
	if !headerKnown && mayHaveAxes(t) {
		var cells []string
		for _, column := range columns {
			cells = append(cells, t.Text(0, column))
		}
		return layout{}, table.AmbiguousHeader(t.Line(0), cells)
	}
	// An empty column among the others is a row of holes, and still counts.
	var spanned []int
	for column := columns[0]; column <= columns[len(columns)-1]; column++ {
		spanned = append(spanned, column)
	}
	return plainMatrix(t, spanned), nil
}

const countedNote = "it is a matrix with no coordinates, so the axes count its columns and rows from 0"

func plainMatrix(t *table.Table, columns []int) layout {
	return layout{
		points:    matrix(counting(len(columns)), counting(t.Rows())),
		axisNames: [2]string{"Column", "Row"},
		metrics:   []metric{cellsOf(t, "", columns...)},
		notes:     []string{countedNote},
	}
}

// mayHaveAxes is true of a matrix whose first row and column are in order, and do not run on into the heights beside
// them.
func mayHaveAxes(t *table.Table) bool {
	if min(t.Rows(), t.Width()) < 3 || !table.IsMonotonic(t.Row(0)[1:]) || !table.IsMonotonic(t.Column(0)[1:]) {
		return false
	}
	apart := func(a, b []float64) (sum float64) {
		for i := 1; i < len(a); i++ {
			sum += math.Abs(a[i] - b[i])
		}
		return sum
	}
	breaks := func(line func(int) []float64) bool { return apart(line(0), line(1)) > 2*apart(line(1), line(2)) }
	// gnuplot's nonuniform matrix counts its columns in the corner.
	corner := t.Row(0)[0]
	return math.IsNaN(corner) || corner == float64(t.Width()-1) || breaks(t.Row) || breaks(t.Column)
}

// numberedLayout is that of a table whose header is coordinates. Its first column may be those of the other axis.
func numberedLayout(t *table.Table, columns []int, header []float64) (layout, error) {
	first := t.Column(columns[0])
	switch allOrdered := table.IsMonotonic(header); {
	case slices.Equal(header, counting(len(header))) && len(columns) == 3 && t.Rows() > 3 &&
		pairsOf(t, columns[0], columns[1]).fillsGrid(): // pandas has numbered the columns x, y and loss
		t.Names = nil
		return longLayout(t, columns)
	case slices.Equal(header, counting(len(header))) && !table.IsEven(first): // pandas has numbered a matrix's
		return plainMatrix(t, columns), nil
	case allOrdered && table.IsMonotonic(first):
		return layout{}, errors.New("the first column is ambiguous: it is y if you leave its header empty, " +
			"and heights if you put a column of y before it")
	case allOrdered:
		l := plainMatrix(t, columns)
		l.points = matrix(header, counting(t.Rows()))
		l.axisNames[0] = ""
		l.notes = []string{"the header is x, and y counts the rows from 0"}
		return l, nil
	}
	if row := slices.IndexFunc(first, table.Unfit); row >= 0 {
		return layout{}, fmt.Errorf("%w; %s", t.Unexpected(row, columns[0], "a coordinate"), asData)
	}
	l := layout{points: matrix(header[1:], first), metrics: []metric{cellsOf(t, "", columns[1:]...)}}
	// The corner names the rows, or as in y\x the rows and the columns, or else the heights.
	rows, across, _ := strings.Cut(strings.ReplaceAll(t.Header(columns[0]), "/", `\`), `\`)
	rows, across = strings.TrimSpace(rows), strings.TrimSpace(across)
	switch {
	case !math.IsNaN(header[0]), strings.EqualFold(rows, "Unnamed: 0"), strings.EqualFold(rows, "nan"):
		rows = ""
	case IsLoss(rows):
		l.metrics[0].name = rows
		rows = ""
	}
	l.axisNames = [2]string{across, rows}
	l.notes = []string{"it is a pivot table, with x across and y down"}
	if strings.EqualFold(rows, "x") || strings.EqualFold(across, "y") {
		l.points = l.swapped()
		l.axisNames = [2]string{rows, across}
		l.notes = []string{"it is a pivot table, with x down and y across"}
	}
	return l, nil
}

// cellsOf is a metric whose heights are the cells of some columns, row by row.
func cellsOf(t *table.Table, name string, columns ...int) metric {
	return metric{name, func() ([]float64, error) {
		values := make([]float64, 0, t.Rows()*len(columns))
		for row := range t.Rows() {
			for _, column := range columns {
				value := t.Row(row)[column]
				if math.IsNaN(value) && !t.Missing(row, column) {
					return nil, fmt.Errorf("%w; %s", t.Unexpected(row, column, "a finite number"), asData)
				}
				values = append(values, value)
			}
		}
		return values, nil
	}}
}

func pairsOf(t *table.Table, x, y int) points { return pairs(t.Column(x), t.Column(y), t.Place) }

// longLayout is that of a table with a row for each point.
func longLayout(t *table.Table, columns []int) (l layout, err error) {
	if len(columns) > mostColumns {
		return l, fmt.Errorf("a grid with a row for each point has at most %d columns; %s", mostColumns, asData)
	}
	_, noOptimizer := t.Find("optimizer")
	if _, noStep := t.Find("step"); noOptimizer == nil && noStep == nil {
		return l, errors.New("this holds paths, and no grid")
	}
	if line, isLine, err := lineIn(t, columns); isLine {
		return line, err
	}
	if len(columns) > 3 && t.IsIndex(columns[0]) {
		columns = columns[1:]
		l.notes = []string{"the first column only numbers the rows, and is left out"}
	}
	x, y, err := axesAmong(t, columns)
	if err != nil {
		return l, err
	}
	l.points = pairsOf(t, x, y)
	l.axisNames = [2]string{t.Header(x), t.Header(y)}
	for axis, values := range [][]float64{l.xs, l.ys} {
		if row := slices.IndexFunc(values, table.Unfit); row >= 0 {
			return l, fmt.Errorf("%w; %s", t.Unexpected(row, [2]int{x, y}[axis], "a finite number"), asData)
		}
	}
	for _, column := range columns {
		name := t.Header(column)
		if name == "" && len(l.metrics) > 0 {
			name = t.Name(column)
		}
		if column != x && column != y {
			l.metrics = append(l.metrics, withoutUndefined(t, cellsOf(t, name, column)))
		}
	}
	// A column of words is no height while there is one of numbers.
	numeric := slices.DeleteFunc(slices.Clone(l.metrics), func(m metric) bool {
		column, err := t.Find(strings.TrimPrefix(m.name, "column "))
		return err == nil && t.Words(column) == t.Rows()
	})
	if len(numeric) > 0 {
		l.metrics = numeric
	}
	return l, nil
}

// withoutUndefined makes holes of the points that gnuplot's "set table" marks with a u in a fourth column.
func withoutUndefined(t *table.Table, m metric) metric {
	const marks = 3
	if t.Width() != marks+1 || t.Words(marks) < t.Rows() {
		return m
	}
	return metric{m.name, func() ([]float64, error) {
		values, err := m.values()
		for row := range values {
			if t.Text(row, marks) == "u" {
				values[row] = math.NaN()
			}
		}
		return values, err
	}}
}

// axesAmong takes the columns called x and y, or else the first two that make a grid, trying usual names first.
func axesAmong(t *table.Table, columns []int) (x, y int, err error) {
	const mostTried = 8
	tried := func(name string) []int {
		if column, err := t.Find(name); err == nil {
			return []int{column}
		}
		others := slices.DeleteFunc(slices.Clone(columns), func(column int) bool {
			return slices.Contains([]string{"x", "y", "loss"}, strings.ToLower(t.Header(column)))
		})
		return others[:min(len(others), mostTried)]
	}
	var candidates [][2]int
	_, noX := t.Find("x")
	if x, y, found := usualAxes(t.Names); found && len(columns) > 3 && noX != nil {
		candidates = append(candidates, [2]int{x, y})
	}
	for _, x := range tried("x") {
		for _, y := range tried("y") {
			if x != y && !slices.Contains(candidates, [2]int{y, x}) {
				candidates = append(candidates, [2]int{x, y})
			}
		}
	}
	switch {
	case len(columns) < 3 || len(candidates) == 0:
		return 0, 0, fmt.Errorf("a grid has the columns x, y and loss, and this has %s; %s", t.List(columns), asData)
	case len(candidates) == 1:
		return candidates[0][0], candidates[0][1], nil
	}
	// If none is whole, the first is a grid with many holes, or shows what is wrong.
	i := max(slices.IndexFunc(candidates, func(c [2]int) bool { return pairsOf(t, c[0], c[1]).fillsGrid() }), 0)
	return candidates[i][0], candidates[i][1], nil
}
