package adaptive

import (
	"math"
	"slices"
)

const (
	// decay is how much of a level's error is expected at the next. It is a half across a crease, and less elsewhere.
	decay = 0.5
	// A level of up to trustedSide samples a side is computed whatever its guesses, which could miss a well.
	trustedSide = 13
)

// errors returns how wrong each sample's guess was, or is likely to be, as a share of the heights' range. That is on
// a linear scale or a logarithmic one, whichever is worse. It is NaN by a hole.
func (g *Grid) errors() []float64 {
	errs := make([]float64, len(g.Computed))
	if g.wantsCoarseLevel(errs) {
		return errs
	}
	heights, guesses := g.interpolate(0)
	finite := slices.DeleteFunc(slices.Clone(heights), math.IsNaN)
	if len(finite) == 0 {
		return heights
	}
	lo, hi := slices.Min(finite), slices.Max(finite)
	for sample, height := range heights {
		errs[sample] = math.Abs(height-guesses[sample]) / max(hi-lo, math.SmallestNonzeroFloat64)
		if 0 < lo && lo < hi {
			errs[sample] = max(errs[sample], math.Abs(math.Log(height/guesses[sample]))/math.Log(hi/lo))
		}
	}
	for depth := 1; depth < len(g.levels); depth++ {
		g.eachOf(depth, func(sample, across, up int) {
			if !g.Computed[sample] {
				errs[sample] = max(errs[sample], g.expected(errs, depth, across, up))
			}
		})
	}
	return errs
}

// wantsCoarseLevel marks the samples of the first level that is too coarse to be trusted, and is not yet computed.
func (g *Grid) wantsCoarseLevel(errs []float64) (wanted bool) {
	for depth, l := range g.levels {
		if wanted || max(len(l.columns), len(l.rows)) > trustedSide {
			break
		}
		g.eachOf(depth, func(sample, _, _ int) {
			if !g.Computed[sample] {
				errs[sample] = math.MaxFloat64
				wanted = true
			}
		})
	}
	return wanted
}

// expected is the error of a sample that is not computed: that of its worst neighbour in its own level,
// or a part of that of the worst nearby in the level before.
func (g *Grid) expected(errs []float64, depth, across, up int) float64 {
	l := g.levels[depth]
	worstWithin := func(reach int, counts func(other int) bool) (worst float64) {
		for _, row := range around(l.rows, up, reach) {
			for _, column := range around(l.columns, across, reach) {
				if other := row*len(g.X) + column; counts(other) {
					worst = max(worst, errs[other])
				}
			}
		}
		return worst
	}
	own := worstWithin(1, func(other int) bool { return g.depths[other] == depth && g.Computed[other] })
	before := worstWithin(2, func(other int) bool { return g.depths[other] == depth-1 })
	return max(own, decay*before)
}
