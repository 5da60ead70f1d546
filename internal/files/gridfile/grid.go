// Package gridfile is a grid of heights that was computed elsewhere, and the smooth surface through its samples.
package gridfile

import (
	"math"
	"slices"
	"sort"

	"errorscape/nn"
)

// Grid is heights at the crossings of some values of x and y. It never changes, so goroutines may share it.
type Grid struct {
	// X and Y rise, but need not do so evenly. A line has no Y, and one row of heights.
	X, Y []float64
	// Heights has a row for each Y. A hole is NaN.
	Heights []float64
	Paths   []Path
	// Names is those of x, y and the metric, where the file has any of its own.
	Names [3]string
	// Computed is how many samples along x and y were really computed, if the heights were interpolated from those.
	Computed [2]int
	// Notes says what a file had beside the grid.
	Notes   []string
	Remarks Remarks

	// logs is nil unless the surface runs through the logarithms of the heights. knee is 0 unless some are not
	// positive.
	logs []float64
	knee float64
}

// IsLine reports whether the heights depend on x alone. Its methods then ignore any y.
func (g *Grid) IsLine() bool { return g.Y == nil }

// InLogarithms is the surface that is smooth on a log scale, where that through the heights themselves would ripple.
// To take in 0 and below, it is linear within about a knee of 0.
func (g *Grid) InLogarithms(knee float64) *Grid {
	warped := *g
	warped.logs = make([]float64, len(g.Heights))
	if slices.ContainsFunc(g.Heights, func(height float64) bool { return height <= 0 }) {
		warped.knee = knee
	}
	for i, height := range g.Heights {
		if warped.knee == 0 {
			warped.logs[i] = math.Log(height)
		} else {
			warped.logs[i] = math.Asinh(height / knee)
		}
	}
	return &warped
}

// At is the height of the surface, which passes through every sample, has no creases, and never goes above or below
// the corners of its cell, so it invents no hill or hollow. It is NaN outside the grid, and in any cell that has a
// hole at a corner.
func (g *Grid) At(x, y float64) float64 {
	column, inX := cell(g.X, x)
	row, inY := 0, true
	if !g.IsLine() {
		row, inY = cell(g.Y, y)
	}
	if !inX || !inY {
		return math.NaN()
	}
	values, slope := g.Heights, harmonicSlope
	if g.logs != nil {
		values, slope = g.logs, parabolicSlope
	}
	alongRow := func(row int) float64 {
		return monotoneCubic(g.X, column, x, slope, func(column int) float64 { return values[row*len(g.X)+column] })
	}
	var value float64
	if g.IsLine() {
		value = alongRow(0)
	} else {
		value = monotoneCubic(g.Y, row, y, slope, alongRow)
	}
	switch corner := row*len(g.X) + column; {
	case g.logs == nil:
		return value
	case value == g.logs[corner]:
		return g.Heights[corner]
	case g.knee == 0:
		return math.Exp(value)
	}
	return g.knee * math.Sinh(value)
}

// cell is the last sample that is not past a value.
func cell(samples []float64, value float64) (index int, inside bool) {
	last, reach := len(samples)-1, value+tolerance(samples)
	// Even spacing spares the search.
	index = int((reach - samples[0]) / (samples[last] - samples[0]) * float64(last))
	if index >= 0 && index < last && samples[index] <= reach && reach < samples[index+1] {
		return index, true
	}
	index = sort.Search(len(samples), func(i int) bool { return samples[i] > reach }) - 1
	return index, index >= 0 && value <= samples[last]+tolerance(samples)
}

// tolerance is how far rounding may put a value from the sample that it stands for.
func tolerance(samples []float64) float64 { return 1e-13 * (samples[len(samples)-1] - samples[0]) }

// Nearest is the sample that is nearest to a point.
func (g *Grid) Nearest(x, y float64) (nearX, nearY, height float64) {
	index := g.indexNearest(x, y)
	if !g.IsLine() {
		nearY = g.Y[index/len(g.X)]
	}
	return g.X[index%len(g.X)], nearY, g.Heights[index]
}

func (g *Grid) indexNearest(x, y float64) int {
	if g.IsLine() {
		return nearest(g.X, x)
	}
	return nearest(g.Y, y)*len(g.X) + nearest(g.X, x)
}

// rows counts those of the heights.
func (g *Grid) rows() int {
	if g.IsLine() {
		return 1
	}
	return len(g.Y)
}

func nearest(samples []float64, value float64) int {
	i, _ := cell(samples, value)
	if i < 0 || i+1 < len(samples) && samples[i+1]-value <= value-samples[i] {
		i++
	}
	return i
}

// Samples is how many along x and y were really computed.
func (g *Grid) Samples() [2]int {
	own := [2]int{len(g.X), g.rows()}
	if g.Computed == [2]int{} {
		return own
	}
	return [2]int{min(g.Computed[0], own[0]), min(g.Computed[1], own[1])}
}

// Within is the grid's own samples in two ranges.
func (g *Grid) Within(x, y []float64) *Grid {
	span := func(samples, ends []float64) (first, end int) {
		low, high := ends[0]-tolerance(samples), ends[1]+tolerance(samples)
		return sort.SearchFloat64s(samples, low), sort.SearchFloat64s(samples, math.Nextafter(high, math.Inf(1)))
	}
	left, right := span(g.X, x)
	bottom, top := 0, 1
	part := *g
	part.X = g.X[left:right]
	if !g.IsLine() {
		bottom, top = span(g.Y, y)
		part.Y = g.Y[bottom:top]
	}
	if right-left == len(g.X) && top-bottom == g.rows() {
		return g
	}
	part.Heights, part.logs = nil, nil
	for row := bottom; row < top; row++ {
		part.Heights = append(part.Heights, g.Heights[row*len(g.X):][left:right]...)
	}
	share := func(computed, kept, all int) int { return (computed*kept + all - 1) / all }
	part.Computed = [2]int{share(g.Computed[0], len(part.X), len(g.X)), share(g.Computed[1], part.rows(), g.rows())}
	return &part
}

// NewFunction makes the surface an [nn.Objective] of x and y.
func (g *Grid) NewFunction() nn.Function { return function{g} }

type function struct{ *Grid }

func (f function) Loss(at []float64) float64 { return f.At(at[0], at[1]) }

// Gradient is by differences, which look only one way at an edge.
func (f function) Gradient(gradient, at []float64) float64 {
	here := f.Loss(at)
	for axis, samples := range [][]float64{f.X, f.Y} {
		if samples == nil {
			gradient[axis] = 0
			continue
		}
		var nudge [2]float64
		nudge[axis] = 1e6 * tolerance(samples)
		ahead := (f.At(at[0]+nudge[0], at[1]+nudge[1]) - here) / nudge[axis]
		behind := (here - f.At(at[0]-nudge[0], at[1]-nudge[1])) / nudge[axis]
		switch {
		case math.IsNaN(ahead):
			gradient[axis] = behind
		case math.IsNaN(behind):
			gradient[axis] = ahead
		default:
			gradient[axis] = (ahead + behind) / 2
		}
	}
	return here
}
