package gridfile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"errorscape/internal/files/table"
)

// along is the points of a line.
func along(xs []float64, place func(i int) string) points {
	return points{xs: xs, count: len(xs), at: func(i int) (x, y float64) { return xs[i], 0 }, place: place}
}

// lineAxis finds the axis among the names of a line's lists. One of the others must be named like a loss or a score,
// and none like a second axis, so that data to learn from is not taken for a line.
func lineAxis(names []string) (index int, found bool) {
	index = slices.IndexFunc(names, func(name string) bool { return stem(name) == "x" || stem(name) == "alpha" })
	_, _, hasTwoAxes := usualAxes(names)
	measures := slices.ContainsFunc(names, func(name string) bool { return rank(name) < unranked })
	return index, index >= 0 && measures && !hasTwoAxes
}

// lineLayout is that of lists alone, of which one is the axis.
func (a arrays) lineLayout() (l layout, err error) {
	lists := a.ofDimensions(1)
	axis, found := lineAxis(lists)
	if !found {
		return l, a.noGrid()
	}
	x := lists[axis]
	heights := a.ofDimensions(1, x)
	if a[x].Count() != a[heights[0]].Count() {
		return l, fmt.Errorf("these arrays are no line: %s and %s; it should have a height for each x",
			a.sized(x), a.sized(heights[0]))
	}
	xs, err := a.values(x)
	if err != nil {
		return l, err
	}
	l.points = along(xs, func(i int) string { return fmt.Sprintf("element %d", i) })
	if stem(x) != "x" {
		l.axisNames[0] = x
	}
	return a.withMetrics(l, heights, x), nil
}

// lineIn reads some columns as a line, if one of them is its axis and has no value twice, as a grid's would.
// Two columns can be no grid, so they are a line whatever their values.
func lineIn(t *table.Table, columns []int) (l layout, isLine bool, _ error) {
	var names []string
	for _, column := range columns {
		names = append(names, t.Header(column))
	}
	axis, found := lineAxis(names)
	if !found {
		return l, false, nil
	}
	xs := t.Column(columns[axis])
	if len(columns) > 2 && (slices.ContainsFunc(xs, table.Unfit) || len(distinct(xs)) < len(xs)) {
		return l, false, nil
	}
	if row := slices.IndexFunc(xs, table.Unfit); row >= 0 {
		return l, true, fmt.Errorf("%w; %s", t.Unexpected(row, columns[axis], "a finite number"), asData)
	}
	l.points = along(xs, t.Place)
	l.axisNames[0] = names[axis]
	for i, column := range columns {
		if i != axis && names[i] != "" {
			l.metrics = append(l.metrics, cellsOf(t, names[i], column))
		}
	}
	return l, true, nil
}

func checkLine(heights []float64) error {
	for i := 1; i < len(heights); i++ {
		if !math.IsNaN(heights[i-1] + heights[i]) {
			return nil
		}
	}
	return errors.New("no two neighbouring samples of the line have a height, so there is no curve")
}

// seemsRate is true of a line's accuracy or error rate that is given as a share.
func (g *Grid) seemsRate() bool {
	name := spaced(g.Metric())
	named := !IsLoss(name) && strings.Contains(name, "acc") || strings.HasSuffix(name, "error rate")
	outside := func(height float64) bool { return height < 0 || height > 1 }
	return g.IsLine() && named && !slices.ContainsFunc(g.Heights, outside)
}
