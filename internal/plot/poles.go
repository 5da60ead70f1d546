package plot

import (
	"fmt"
	"math"

	"errorscape/internal/scene"
)

// climbRounds is how often the search for an extreme halves its reach.
const climbRounds = 40

// spanWithPoles is for a surface that may have poles, holes and creases. It also finds how fine a grid they need.
func (a analyser) spanWithPoles() (Span, error) {
	grid := a.searchGrid()
	sorted := sortedNumbers(grid.Heights)
	if len(sorted) == 0 {
		err := fmt.Errorf("the %s is undefined or too large all over these ranges", a.land.labels().Subject)
		return Span{}, scene.Invalid(err)
	}
	span := Span{Small: smallSize(sorted)}
	lowest := a.surface.climb(grid, -1, climbRounds)
	highest := a.surface.climb(grid, 1, climbRounds)
	span.Lo, span.Poles[0] = a.extreme(lowest, sorted, -1)
	span.Hi, span.Poles[1] = a.extreme(highest, sorted, 1)

	// A wave may be level at every sample of a grid, so the bulk of the heights between them counts too.
	between := sortedNumbers(a.heightsAtProbes())
	spare := len(between) / 20
	span = span.including(between[spare : len(between)-spare])
	span = span.withOutliers(append(between, a.surface.rimHeights(grid)...))

	a.found.creases = a.surface.creases(grid)
	span = a.withValleysHeld(span.withLowestGroundLinear(sorted))
	a.found.counts = a.refinedCounts(span, lowest[climbRounds-1], highest[climbRounds-1])
	return span, nil
}

// withOutliers widens a span to the heights that are near it, and counts any that is far off as a pole.
func (s Span) withOutliers(heights []float64) Span {
	lowest, highest := s.Lo-(s.Hi-s.Lo), s.Hi+(s.Hi-s.Lo)
	var near []float64
	for _, height := range heights {
		switch {
		case height < lowest && s.Lo < s.Hi:
			s.Poles[0] = true
		case height > highest && s.Lo < s.Hi:
			s.Poles[1] = true
		default:
			near = append(near, height)
		}
	}
	return s.including(near)
}

// extreme returns the greatest height, or the least if up is −1. At a pole it is the height at which to cut that off.
func (a analyser) extreme(climbed []Point, sorted []float64, up float64) (height float64, pole bool) {
	// tail is the height beyond which a share of the samples lie.
	tail := func(share float64) float64 { return quantile(sorted, 0.5+up*(0.5-share)) }
	bulk := quantile(sorted, 0.9) - quantile(sorted, 0.1)
	early, midway, best := climbed[climbRounds/4-1].Loss, climbed[climbRounds/2-1].Loss, climbed[climbRounds-1].Loss

	// A pole keeps growing under a closer look, or is a spike too narrow for the grid.
	// Neither counts if the rest is too flat to be worth seeing.
	growing := up*(best-midway) > 0.02*bulk && bulk > 1e-9*up*(midway-early)
	spike := up*(best-tail(0.1)) > 20*up*(tail(0.001)-tail(0.1))+20*bulk && bulk > 1e-9*math.Abs(tail(0.001))
	fence := tail(0.1) + up*1.5*bulk
	switch {
	case bulk == 0 || !growing && !spike:
		return best, false
	case a.axes.Z.Scale == scene.ScaleLog:
		return tail(0.001), true
	case up*fence < up*tail(0):
		return fence, true
	}
	return tail(0), true
}

// climb looks ever closer around a grid's highest sample, or its lowest if up is −1, and returns the best point after
// each round.
func (s Surface) climb(grid Grid, up float64, rounds int) []Point {
	first := 0
	for i, h := range grid.Heights {
		if up*h > up*grid.Heights[first] || math.IsNaN(grid.Heights[first]) {
			first = i
		}
	}
	// aside moves so many cells along an axis, but not past its ends.
	aside := func(from, cells float64, axis []float64) float64 {
		return min(max(from+cells*(axis[1]-axis[0]), axis[0]), axis[len(axis)-1])
	}
	height := s.Height()
	top := grid.sample(first)
	best := make([]Point, rounds)
	for round := range best {
		centre := top
		reach := math.Ldexp(0.47, -round)
		for i := range 5 * 5 {
			x := aside(centre.X, float64(i%5-2)*reach, grid.X)
			y := aside(centre.Y, float64(i/5-2)*reach, grid.Y)
			if h := height(x, y); up*h > up*top.Loss && !math.IsInf(h, 0) {
				top = Point{X: x, Y: y, Loss: h}
			}
		}
		best[round] = top
	}
	return best
}
