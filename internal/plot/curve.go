package plot

import (
	"fmt"
	"math"
	"slices"

	"errorscape/internal/scene"
	shape "errorscape/internal/source/probe"
)

// chooseCurveRange holds the curve's own shape, every start, and the steps that stay near those.
func (l *Landscape) chooseCurveRange() {
	own := shape.NewCurve(l.surface.objective.Function, nil)
	lo, hi := own.Lo, own.Hi
	for _, path := range l.Paths {
		lo, hi = min(lo, path.Points[0].X), max(hi, path.Points[0].X)
	}
	first, last := lo, hi
	beyond := func(widths float64) func(Point) bool {
		reach := widths * (last - first)
		return func(p Point) bool { return !(p.X >= first-reach && p.X <= last+reach) }
	}
	for _, path := range l.Paths {
		held := path.Points
		if slices.ContainsFunc(held, beyond(1)) { // it runs away, and must not dwarf the curve
			held = held[:max(slices.IndexFunc(held, beyond(0.25)), 0)]
		}
		for _, point := range held {
			lo, hi = min(lo, point.X), max(hi, point.X)
		}
	}
	margin := 0.04 * (hi - lo)
	wider := roundedOutwards(lo-margin, hi+margin)
	if lo < own.Lo {
		lo = wider[0]
	}
	if hi > own.Hi {
		hi = wider[1]
	}
	l.Scene.Surface.X.Range = []float64{lo, hi}
}

// spanOfCurve is for a function of one variable, which may have poles and holes.
func (a analyser) spanOfCurve() (Span, error) {
	const samples = 2049
	grid := Grid{X: Linspace(a.axes.X.Range[0], a.axes.X.Range[1], samples), Y: []float64{0, 0}}
	grid.Heights = a.surface.Sample(grid)
	sorted := sortedNumbers(grid.Heights)
	if len(sorted) == 0 {
		err := fmt.Errorf("the %s is undefined or too large all over this range", a.land.labels().Subject)
		return Span{}, scene.Invalid(err)
	}
	span := Span{Small: smallSize(sorted)}
	span.Lo, span.Poles[0] = a.extreme(a.surface.climb(grid, -1, climbRounds), sorted, -1)
	span.Hi, span.Poles[1] = a.extreme(a.surface.climb(grid, 1, climbRounds), sorted, 1)
	if math.Abs(span.Lo) < 1e-12*(span.Hi-span.Lo) { // the search has all but found 0
		span.Lo = 0
	}
	return span, nil
}
