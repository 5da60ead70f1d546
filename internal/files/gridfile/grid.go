// Package gridfile is a grid of heights that was computed elsewhere, and the smooth surface through its samples.
package gridfile

import (
	"math"
	"slices"
	"sort"

	"errorscape/nn"
)

// Grid never changes, so goroutines may share it.
type Grid struct {
	// X and Y rise, but need not do so evenly.
	X, Y []float64
	// Heights has a row for each Y. A hole is NaN.
	Heights []float64
	Paths   []Path
	// Names is those of x, y and the metric, where the file has any of its own.
	Names [3]string
	// Computed is how many samples along x and y were really computed, if the heights were interpolated from those.
	Computed [2]int
	// Notes says what a file had beside the grid.
	Notes []string

	// logs is nil unless the surface runs through the logarithms of the heights. knee is 0 unless some are not
	// positive.
	logs []float64
	knee float64
}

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

// At passes through every sample, has no creases, and never goes above or below the corners of its cell, so it invents
// no hill or hollow. It is NaN outside the grid, and in any cell that has a hole at a corner.
func (g *Grid) At(x, y float64) float64 {
	column, inX := cell(g.X, x)
	row, inY := cell(g.Y, y)
	if !inX || !inY {
		return math.NaN()
	}
	values, slope := g.Heights, harmonicSlope
	if g.logs != nil {
		values, slope = g.logs, parabolicSlope
	}
	value := along(g.Y, row, y, slope, func(row int) float64 {
		return along(g.X, column, x, slope, func(column int) float64 { return values[row*len(g.X)+column] })
	})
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
	last, reach := len(samples)-1, value+slack(samples)
	// Even spacing spares the search.
	if index = int((reach - samples[0]) / (samples[last] - samples[0]) * float64(last)); index >= 0 && index < last && samples[index] <= reach && reach < samples[index+1] {
		return index, true
	}
	index = sort.Search(len(samples), func(i int) bool { return samples[i] > reach }) - 1
	return index, index >= 0 && value <= samples[last]+slack(samples)
}

// slack is how far rounding may put a value from the sample that it stands for.
func slack(samples []float64) float64 { return 1e-13 * (samples[len(samples)-1] - samples[0]) }

// slopeRule is the slope at a sample, from the chords of two cells that meet there and have one sign, and their widths.
type slopeRule func(chord, width, other, span float64) float64

// harmonicSlope is Fritsch and Butland's.
func harmonicSlope(chord, width, other, span float64) float64 {
	return 3 * (width + span) / ((2*span+width)/chord + (2*width+span)/other)
}

// parabolicSlope is exact for a parabola, within Hyman's bound. It leaves a steep bowl without facets.
func parabolicSlope(chord, width, other, span float64) float64 {
	slope := (chord*span + other*width) / (width + span)
	return math.Copysign(min(math.Abs(slope), 3*math.Abs(chord), 3*math.Abs(other)), chord)
}

// along is a monotone cubic. gonum's cannot have holes, and has to be fitted to a whole row.
func along(at []float64, i int, value float64, rule slopeRule, height func(int) float64) float64 {
	from := height(i)
	if i == len(at)-1 || value-at[i] <= slack(at) {
		return from
	}
	to, width := height(i+1), at[i+1]-at[i]
	chord := (to - from) / width
	// slope is that at an end of the cell, given the sample beyond it.
	slope := func(end int, own float64, beyond int) float64 {
		if beyond < 0 || beyond >= len(at) {
			return math.NaN()
		}
		span := at[beyond] - at[end]
		other := (height(beyond) - own) / span
		if span = math.Abs(span); other*chord <= 0 {
			return 0
		}
		return rule(chord, width, other, span)
	}
	first, last := slope(i, from, i-1), slope(i+1, to, i+2)
	// By an edge or a hole the cubic is a parabola.
	switch bounded := func(s float64) float64 { return chord * max(s/chord, 0) }; {
	case chord == 0 || math.IsNaN(first) && math.IsNaN(last):
		first, last = chord, chord
	case math.IsNaN(first):
		first = bounded(2*chord - last)
	case math.IsNaN(last):
		last = bounded(2*chord - first)
	}
	t := (value - at[i]) / width
	return from + width*t*(first+t*(3*chord-2*first-last+t*(first+last-2*chord)))
}

// Nearest is the sample that is nearest to a point.
func (g *Grid) Nearest(x, y float64) (nearX, nearY, height float64) {
	column, row := nearest(g.X, x), nearest(g.Y, y)
	return g.X[column], g.Y[row], g.Heights[row*len(g.X)+column]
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
	own := [2]int{len(g.X), len(g.Y)}
	if g.Computed == [2]int{} {
		return own
	}
	return [2]int{min(g.Computed[0], own[0]), min(g.Computed[1], own[1])}
}

// Within is the grid's own samples in two ranges.
func (g *Grid) Within(x, y []float64) *Grid {
	span := func(samples, ends []float64) (first, end int) {
		return sort.SearchFloat64s(samples, ends[0]-slack(samples)), sort.SearchFloat64s(samples, math.Nextafter(ends[1]+slack(samples), math.Inf(1)))
	}
	left, right := span(g.X, x)
	bottom, top := span(g.Y, y)
	if right-left == len(g.X) && top-bottom == len(g.Y) {
		return g
	}
	part := *g
	part.X, part.Y, part.Heights, part.logs = g.X[left:right], g.Y[bottom:top], nil, nil
	for row := bottom; row < top; row++ {
		part.Heights = append(part.Heights, g.Heights[row*len(g.X):][left:right]...)
	}
	share := func(computed, kept, all int) int { return (computed*kept + all - 1) / all }
	part.Computed = [2]int{share(g.Computed[0], len(part.X), len(g.X)), share(g.Computed[1], len(part.Y), len(g.Y))}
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
		var nudge [2]float64
		nudge[axis] = 1e6 * slack(samples)
		ahead, behind := (f.At(at[0]+nudge[0], at[1]+nudge[1])-here)/nudge[axis], (here-f.At(at[0]-nudge[0], at[1]-nudge[1]))/nudge[axis]
		switch gradient[axis] = (ahead + behind) / 2; {
		case math.IsNaN(ahead):
			gradient[axis] = behind
		case math.IsNaN(behind):
			gradient[axis] = ahead
		}
	}
	return here
}
