package stored

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"errorscape/internal/table"
	"errorscape/internal/tensors"
)

// The limits on a grid.
const (
	MostSamples = 4096
	mostSteps   = 1_000_000
)

// FromArrays takes x (nx), y (ny), loss (ny × nx), and perhaps path (k × 2, or k × 3 with the true loss).
func FromArrays(file map[string]tensors.Tensor) (*Grid, error) {
	values, shapes := map[string][]float64{}, map[string][]int{}
	for name, t := range file {
		if name = strings.ToLower(name); slices.Contains([]string{"x", "y", "loss", "path"}, name) {
			if name != "path" && slices.ContainsFunc(t.Shape, func(side int) bool { return side > MostSamples }) {
				return nil, fmt.Errorf("a grid has at most %d samples along each axis, and %s is %s", MostSamples, name, tensors.Sizes(t.Shape...))
			}
			var err error
			if values[name], err = t.Values(); err != nil {
				return nil, fmt.Errorf("the array %s: %w", name, err)
			}
			shapes[name] = t.Shape
		}
	}
	x, y, loss := values["x"], values["y"], values["loss"]
	switch names := slices.Sorted(maps.Keys(file)); {
	case loss == nil && slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(name, "weight") }):
		return nil, errors.New("this holds a model's weights, and no grid; give it as --model, with its --data")
	case x == nil || y == nil || loss == nil:
		return nil, fmt.Errorf("a grid has the arrays x, y and loss; found %.200q", strings.Join(names, ", "))
	case len(shapes["x"]) != 1 || len(shapes["y"]) != 1:
		return nil, fmt.Errorf("x and y should each be a list, and not a meshgrid; found %s and %s", tensors.Sizes(shapes["x"]...), tensors.Sizes(shapes["y"]...))
	case !slices.Equal(shapes["loss"], []int{len(y), len(x)}):
		return nil, fmt.Errorf("loss is %s, and with %d values of x and %d of y it should be %s: a row for each y", tensors.Sizes(shapes["loss"]...), len(x), len(y), tensors.Sizes(len(y), len(x)))
	case slices.ContainsFunc(x, table.Unfit) || slices.ContainsFunc(y, table.Unfit):
		return nil, fmt.Errorf("x and y should be finite numbers no larger than %g", table.Largest)
	}
	g, err := fromPoints(x, y, len(loss), func(i int) (_, _, _ float64) { return x[i%len(x)], y[i/len(x)], loss[i] }, func(i int) string { return fmt.Sprintf("loss[%d, %d]", i/len(x), i%len(x)) })
	if path, given := values["path"]; given && err == nil {
		err = g.setPath(path, shapes["path"])
	}
	return g, err
}

func (g *Grid) setPath(values []float64, shape []int) error {
	if len(shape) != 2 || shape[1] != 2 && shape[1] != 3 || shape[0] > mostSteps+1 {
		return fmt.Errorf("path should have a row of x, y and perhaps the loss for each of at most %d steps; found %s", mostSteps, tensors.Sizes(shape...))
	}
	g.Path = slices.Collect(slices.Chunk(values, shape[1]))
	if i := slices.IndexFunc(values, table.Unfit); i >= 0 {
		return fmt.Errorf("path[%d, %d] is %v; expected finite numbers no larger than %g", i/shape[1], i%shape[1], values[i], table.Largest)
	}
	return nil
}

// FromTable takes the columns x, y and loss, or else any three in that order. The rows may be in any order.
func FromTable(t *table.Table) (*Grid, error) {
	columns, names, err := columnsOf(t)
	if err != nil {
		return nil, err
	}
	axes := [2][]float64{make([]float64, 0, t.Rows()), make([]float64, 0, t.Rows())}
	for row := range t.Rows() {
		for axis, column := range columns {
			switch value := t.Row(row)[column]; {
			case axis < 2 && !table.Unfit(value):
				axes[axis] = append(axes[axis], value)
			case axis < 2, math.IsNaN(value) && !t.Missing(row, column):
				return nil, fmt.Errorf("%w; if this is data to learn from, and no grid, give it as --data", t.Unexpected(row, column, "a finite number"))
			}
		}
	}
	g, err := fromPoints(axes[0], axes[1], t.Rows(), func(row int) (_, _, _ float64) { return axes[0][row], axes[1][row], t.Row(row)[columns[2]] },
		func(row int) string { return fmt.Sprintf("line %d", t.Line(row)) })
	if err == nil {
		g.Names, g.Notes = names, t.Notes
	}
	return g, err
}

func columnsOf(t *table.Table) (columns []int, names [3]string, err error) {
	usual, all := []string{"x", "y", "loss"}, t.Columns()
	columns = []int{-1, -1, -1}
	for axis, name := range usual {
		if column, err := t.Find(name); err == nil {
			columns[axis] = column
		}
	}
	if _, err := t.Find("optimizer"); err == nil {
		return nil, names, errors.New("this holds paths, and no grid")
	}
	if slices.Contains(columns, -1) && len(all) != 3 {
		return nil, names, fmt.Errorf("a grid has the columns x, y and loss, and this has %s; if it is data to learn from, give it as --data", t.List(all))
	}
	for axis := range columns {
		if columns[axis] < 0 {
			columns[axis] = all[slices.IndexFunc(all, func(column int) bool { return !slices.Contains(columns, column) })]
			if t.Names != nil {
				names[axis] = t.Names[columns[axis]]
			}
		}
	}
	return columns, names, nil
}

// fromPoints makes a hole of a point that is left out, or whose height is not finite.
func fromPoints(xs, ys []float64, count int, point func(i int) (x, y, height float64), place func(i int) string) (*Grid, error) {
	g := &Grid{X: distinct(xs), Y: distinct(ys)}
	switch nx, ny := len(g.X), len(g.Y); {
	case nx*ny > 10*count:
		return nil, fmt.Errorf("these %d points lie on no grid: they have %d different values of x and %d of y; if they are data to learn from, give them as --data", count, nx, ny)
	case min(nx, ny) < 2 || max(nx, ny) > MostSamples:
		return nil, fmt.Errorf("a grid has from 2 to %d samples along each axis; found %d × %d", MostSamples, nx, ny)
	}
	g.Heights = slices.Repeat([]float64{math.NaN()}, len(g.X)*len(g.Y))
	for i := range count {
		x, y, height := point(i)
		own := &g.Heights[nearest(g.Y, y)*len(g.X)+nearest(g.X, x)]
		if !(math.Abs(height) < 1e300) {
			continue
		}
		if !math.IsNaN(*own) && *own != height {
			return nil, fmt.Errorf("%s: the point (%v, %v) is given twice, with the heights %v and %v", place(i), x, y, *own, height)
		}
		*own = height
	}
	for i := range len(g.Heights) - len(g.X) - 1 {
		if h := g.Heights[i:]; (i+1)%len(g.X) != 0 && !math.IsNaN(h[0]+h[1]+h[len(g.X)]+h[len(g.X)+1]) {
			return g, nil
		}
	}
	return nil, errors.New("no cell of the grid has a height at all four corners, so there is no surface")
}

// distinct takes values that differ only by rounding, such as 0.3 and 0.1 + 0.2, as one.
func distinct(values []float64) []float64 {
	seen := map[float64]bool{}
	for i, value := range values {
		if (i == 0 || value != values[i-1]) && !seen[value] {
			seen[value] = true
		}
	}
	if values = slices.Sorted(maps.Keys(seen)); len(values) == 0 {
		return nil
	}
	apart := 10 * slack(values)
	return slices.CompactFunc(values, func(a, b float64) bool { return math.Abs(a-b) <= apart })
}
