// Package adaptive orders the samples of a slow grid, so that a good surface is known long before the last of them.
//
// The grid is a hierarchy of levels. A sample that is not yet computed is interpolated from the level before its own.
// One that is computed tells how wrong that would have been, and so how wrong its neighbours are likely to be.
package adaptive

import (
	"cmp"
	"math"
	"slices"

	"errorscape/internal/files/gridfile"
)

// Grid is the samples of some metrics, with x varying fastest. The first metric decides their order.
type Grid struct {
	// X and Y rise. A line has one Y.
	X, Y     []float64
	Computed []bool
	// values has a slice for each metric.
	values [][]float64
	levels []level
	// depths has the index of each sample's first level.
	depths []int
}

// NewGrid has no sample yet.
func NewGrid(x, y []float64, metrics int) *Grid {
	count := len(x) * len(y)
	g := &Grid{X: x, Y: y, Computed: make([]bool, count), levels: levelsOf(len(x), len(y)), depths: make([]int, count)}
	for range metrics {
		g.values = append(g.values, slices.Repeat([]float64{math.NaN()}, count))
	}
	for depth, l := range slices.Backward(g.levels) {
		for _, row := range l.rows {
			for _, column := range l.columns {
				g.depths[row*len(x)+column] = depth
			}
		}
	}
	return g
}

// Point returns the place of a sample.
func (g *Grid) Point(sample int) [2]float64 {
	return [2]float64{g.X[sample%len(g.X)], g.Y[sample/len(g.X)]}
}

// Set gives a sample a value for each metric. A hole is NaN.
func (g *Grid) Set(sample int, values []float64) {
	g.Computed[sample] = true
	for metric, value := range values {
		g.values[metric][sample] = value
	}
}

// Heights returns a metric at every sample. It has holes until the first level is computed.
func (g *Grid) Heights(metric int) []float64 {
	heights, _ := g.interpolate(metric)
	return heights
}

// interpolate also returns what each sample would be if it were not computed.
func (g *Grid) interpolate(metric int) (heights, guesses []float64) {
	heights = slices.Clone(g.values[metric])
	guesses = slices.Clone(heights)
	// A loss spans orders of magnitude, and is far smoother in its logarithm.
	positive := !slices.ContainsFunc(heights, func(height float64) bool { return height <= 0 })
	for depth, l := range g.levels[:len(g.levels)-1] {
		coarse := &gridfile.Grid{X: picked(g.X, l.columns), Y: picked(g.Y, l.rows)}
		for _, row := range l.rows {
			coarse.Heights = append(coarse.Heights, picked(heights[row*len(g.X):], l.columns)...)
		}
		if positive {
			coarse = coarse.InLogarithms(0)
		}
		g.eachOf(depth+1, func(sample, _, _ int) {
			point := g.Point(sample)
			guesses[sample] = coarse.At(point[0], point[1])
			if !g.Computed[sample] {
				heights[sample] = guesses[sample]
			}
		})
	}
	return heights, guesses
}

// eachOf visits the samples that are new in a level, with their places among its columns and its rows.
func (g *Grid) eachOf(depth int, visit func(sample, across, up int)) {
	for up, row := range g.levels[depth].rows {
		for across, column := range g.levels[depth].columns {
			if sample := row*len(g.X) + column; g.depths[sample] == depth {
				visit(sample, across, up)
			}
		}
	}
}

// Pass is the samples to compute next.
type Pass struct {
	// Samples has the worst first, and is empty when none is left.
	Samples []int
	// Left is about how many are still to be computed, with these.
	Left int
}

// Next returns samples whose errors are likely to be over a tolerance, which is a share of the heights' range.
// With a tolerance of 0 the passes take every sample. They depend only on the values that have been set.
func (g *Grid) Next(tolerance float64) Pass {
	errs := g.errors()
	var pass Pass
	worst := 0.0
	for sample, err := range errs {
		if !g.Computed[sample] && (tolerance == 0 || !(err <= tolerance)) {
			pass.Samples = append(pass.Samples, sample)
			pass.Left++
			if err > worst {
				worst = err
			}
		}
	}
	// Those by a hole, whose errors are unknown, come last.
	slices.SortStableFunc(pass.Samples, func(a, b int) int { return cmp.Compare(errs[b], errs[a]) })
	const negligible = 1e-5
	if worst > negligible {
		pass.Samples = slices.DeleteFunc(pass.Samples, func(sample int) bool { return !(errs[sample] > worst/2) })
	}
	return pass
}
