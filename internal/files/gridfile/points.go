package gridfile

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"errorscape/internal/files/table"
)

// The limits on a grid.
const (
	MostSamples = 4096
	mostOnLine  = 1 << 16
	mostColumns = 500
	mostSteps   = 1_000_000
	// mostHeights is for all the metrics of a file together.
	mostHeights = 4 * MostSamples * MostSamples
)

const asData = "if this is data to learn from, give it as --data"

// points is where a file's heights are, in the file's own order.
type points struct {
	// xs and ys are the values that the coordinates take, as often and in whatever order they come.
	// A line has no ys.
	xs, ys []float64
	count  int
	at     func(i int) (x, y float64)
	// place says where a point is in the file.
	place func(i int) string
}

// pairs is points that each have an x and a y of their own.
func pairs(xs, ys []float64, place func(i int) string) points {
	return points{xs, ys, len(xs), func(i int) (x, y float64) { return xs[i], ys[i] }, place}
}

// matrix is the points of a matrix that has a row for each y.
func matrix(xs, ys []float64) points {
	return points{
		xs: xs, ys: ys, count: len(xs) * len(ys),
		at:    func(i int) (x, y float64) { return xs[i%len(xs)], ys[i/len(xs)] },
		place: func(i int) string { return fmt.Sprintf("row %d, column %d", i/len(xs)+1, i%len(xs)+1) },
	}
}

// swapped is the same points with x and y exchanged.
func (p points) swapped() points {
	at := func(i int) (x, y float64) {
		y, x = p.at(i)
		return x, y
	}
	return points{p.ys, p.xs, p.count, at, p.place}
}

// listsLayout is that of x, y and one or more metrics, each as a list with a value for every point.
func listsLayout(lists [][]float64) layout {
	l := layout{points: pairs(lists[0], lists[1], func(i int) string { return fmt.Sprintf("point %d", i+1) })}
	l.notes = []string{"it lists x, y and the height of each point"}
	for i, values := range lists[2:] {
		name := ""
		if i > 0 {
			name = fmt.Sprintf("metric %d", i+1)
		}
		l.metrics = append(l.metrics, metric{name, func() ([]float64, error) { return values, nil }})
	}
	return l
}

// counting is 0, 1, 2 and so on.
func counting(count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = float64(i)
	}
	return values
}

// fillsGrid reports whether the points cover most of a grid, and none comes twice.
func (p points) fillsGrid() bool {
	if slices.ContainsFunc(p.xs, table.Unfit) || slices.ContainsFunc(p.ys, table.Unfit) {
		return false
	}
	xs, ys := distinct(p.xs), distinct(p.ys)
	if min(len(xs), len(ys)) < 2 || 2*len(xs)*len(ys) > 3*p.count {
		return false
	}
	seen := make([]bool, len(xs)*len(ys))
	for i := range p.count {
		x, y := p.at(i)
		index := nearest(ys, y)*len(xs) + nearest(xs, x)
		if seen[index] {
			return false
		}
		seen[index] = true
	}
	return true
}

// axes is a grid with no heights yet.
func (p points) axes() (Grid, error) {
	if slices.ContainsFunc(p.xs, table.Unfit) || slices.ContainsFunc(p.ys, table.Unfit) {
		return Grid{}, fmt.Errorf("x and y should be finite numbers no larger than %g", table.Largest)
	}
	g := Grid{X: distinct(p.xs), Y: distinct(p.ys)}
	switch nx, ny := len(g.X), len(g.Y); {
	case p.ys == nil && (nx < 2 || nx > mostOnLine):
		return g, fmt.Errorf("a line has from 2 to %d samples; found %d; %s", mostOnLine, nx, asData)
	case p.ys == nil:
	case nx*ny > 10*p.count:
		return g, fmt.Errorf("these %d points lie on no grid: they have %d different values of x and %d of y; %s",
			p.count, nx, ny, asData)
	case min(nx, ny) < 2 || max(nx, ny) > MostSamples:
		return g, fmt.Errorf("a grid has from 2 to %d samples along each axis; found %d × %d; %s",
			MostSamples, nx, ny, asData)
	}
	return g, nil
}

// heights puts a value for each point in its place. A point that is left out, or whose value is not finite, is a hole.
func (p points) heights(g Grid, values []float64) ([]float64, error) {
	heights := slices.Repeat([]float64{math.NaN()}, len(g.X)*g.rows())
	for i, value := range values {
		if !(math.Abs(value) < 1e300) {
			continue
		}
		x, y := p.at(i)
		own := &heights[g.indexNearest(x, y)]
		if !math.IsNaN(*own) && *own != value {
			return nil, fmt.Errorf("%s: the point (%v, %v) is given twice, with the heights %v and %v; %s",
				p.place(i), x, y, *own, value, asData)
		}
		*own = value
	}
	if g.IsLine() {
		return heights, checkLine(heights)
	}
	for i := range len(heights) - len(g.X) - 1 {
		if h := heights[i:]; (i+1)%len(g.X) != 0 && !math.IsNaN(h[0]+h[1]+h[len(g.X)]+h[len(g.X)+1]) {
			return heights, nil
		}
	}
	return nil, errors.New("no cell of the grid has a height at all four corners, so there is no surface; " + asData)
}

// distinct takes values that differ only by rounding, such as 0.3 and 0.1 + 0.2, as one.
func distinct(values []float64) []float64 {
	seen := map[float64]bool{}
	for i, value := range values {
		if (i == 0 || value != values[i-1]) && !seen[value] {
			seen[value] = true
		}
	}
	values = slices.Sorted(maps.Keys(seen))
	if len(values) == 0 {
		return nil
	}
	apart := 10 * tolerance(values)
	return slices.CompactFunc(values, func(a, b float64) bool { return math.Abs(a-b) <= apart })
}
