package plot

import (
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"errorscape/internal/scene"
)

// Span is the heights that are worth showing.
type Span struct {
	Lo, Hi float64
	// Small is a size that all but a few of them exceed.
	Small float64
	// Poles says that the surface runs on far below Lo, and that it does so above Hi.
	Poles [2]bool
}

// survey is a span that is found once.
type survey struct {
	once sync.Once
	span Span
	err  error
	// steep says that a linear scale would show a flat sheet with a spike, and a log scale would not.
	steep bool
	// counts is the samples along x and y that a formula needs, if those are not the scene's.
	counts []int
	// creases is some places on a formula's valleys and ridges.
	creases [][2]float64
	// sketch is a model's first grid, and finest the best since.
	sketch Grid
	finest atomic.Pointer[Grid]
}

// Survey finds the span of the surface on any path at any time, from a grid that does not take long.
func (l *Landscape) Survey() (Span, error) {
	l.survey.once.Do(func() {
		switch {
		case l.err != nil:
			l.survey.err = l.err
		case l.Cut != nil:
			l.survey.span, l.survey.err = l.surveyModel()
		case l.surface.function != nil:
			l.survey.span, l.survey.err = l.surveyFunction()
		default:
			l.survey.span, l.survey.err = l.surveyNetwork()
		}
	})
	return l.survey.span, l.survey.err
}

func (l *Landscape) surveyNetwork() (Span, error) {
	paths, finest := 1, 65
	if l.Living {
		paths, finest = len(l.Paths), 33
	}
	var heights []float64
	for path := range paths {
		surfaces := l.moments(path, max(3, 16/paths))
		for i, surface := range surfaces {
			side := surface.Affordable(5e6 / float64(paths*len(surfaces)))
			grid := NewGrid(l.Scene.Surface).Within(max(9, min(finest, side)))
			grid.Heights = surface.Sample(grid)
			if err := surface.Check(grid); err != nil && path+i == 0 {
				return Span{}, err
			} else if err != nil {
				continue
			}
			if heights = append(heights, grid.Heights...); !l.Living && side >= finest {
				heights = append(heights, surface.climb(grid, -1, 6)[5].Loss, surface.climb(grid, 1, 6)[5].Loss)
			}
		}
	}
	return Span{Lo: slices.Min(heights), Hi: slices.Max(heights), Small: small(thinned(heights))}, nil
}

func (l *Landscape) surveyFunction() (Span, error) {
	plot := l.Scene.Surface
	plot.Grid = []int{129, 129}
	grid := NewGrid(plot)
	grid.Heights = l.surface.Sample(grid)
	heights := sortedNumbers(grid.Heights)
	if len(heights) == 0 && l.surface.Stored() {
		return Span{}, scene.Invalid(errors.New("the grid has no heights in these ranges"))
	} else if len(heights) == 0 {
		return Span{}, scene.Invalid(errors.New("the formula is undefined or too large all over these ranges"))
	}
	span := Span{Small: small(heights)}
	if l.surface.Stored() { // whose extremes are samples, which may lie between those above
		span.Lo, span.Hi = heights[0], heights[len(heights)-1]
		span = span.including(l.surface.stored.Within(plot.X.Range, plot.Y.Range).Heights)
		return l.withSpikeCut(span, heights), nil
	}
	lowest, highest := l.surface.climb(grid, -1, 40), l.surface.climb(grid, 1, 40)
	span.Lo, span.Poles[0] = l.extreme(lowest, heights, -1)
	span.Hi, span.Poles[1] = l.extreme(highest, heights, 1)
	// A wave may be level at every sample of a grid, so the bulk of the heights between them counts too.
	between := sortedNumbers(l.scattered())
	spare := len(between) / 20
	span = span.including(between[spare : len(between)-spare])
	span = span.withStrays(append(between, l.surface.rimHeights(grid)...))
	l.survey.creases = l.surface.creases(grid)
	span = l.withValleysHeld(span)
	l.survey.counts = l.refinedCounts(span, lowest[39], highest[39])
	return span, nil
}

// including widens a span to hold some heights, but not towards a pole.
func (s Span) including(heights []float64) Span {
	for _, height := range heights {
		if height < s.Lo && !s.Poles[0] {
			s.Lo = height
		} else if height > s.Hi && !s.Poles[1] {
			s.Hi = height
		}
	}
	return s
}

// withStrays widens a span to the heights that are near it, and takes any that is far off for a pole's.
func (s Span) withStrays(heights []float64) Span {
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

// extreme is a formula's greatest height, or its least if up is −1. At a pole it is the height at which to cut that off.
func (l *Landscape) extreme(climbed []Point, sorted []float64, up float64) (height float64, pole bool) {
	var best []float64
	for _, point := range climbed {
		best = append(best, point.Loss)
	}
	// tail is the height beyond which a share of the samples lie.
	tail := func(left float64) float64 { return share(sorted, 0.5+up*(0.5-left)) }
	bulk := share(sorted, 0.9) - share(sorted, 0.1)
	// A pole keeps growing under a closer look, or is a spike too narrow for the grid.
	// Neither counts if the rest is too flat to be worth seeing.
	growing := up*(best[39]-best[19]) > 0.02*bulk && bulk > 1e-9*up*(best[19]-best[9])
	spike := up*(best[39]-tail(0.1)) > 20*up*(tail(0.001)-tail(0.1))+20*bulk && bulk > 1e-9*math.Abs(tail(0.001))
	switch fence := tail(0.1) + up*1.5*bulk; {
	case bulk == 0 || !growing && !spike:
		return best[39], false
	case l.Scene.Surface.Z.Scale == scene.ScaleLog:
		return tail(0.001), true
	case up*fence < up*tail(0):
		return fence, true
	}
	return tail(0), true
}

// share is the value that so much of a sorted list is below.
func share(sorted []float64, below float64) float64 {
	return sorted[int(math.Round(below*float64(len(sorted)-1)))]
}

// thinned is about a thousand of the values, spread evenly.
func thinned(values []float64) []float64 { return everyNth(values, 1+len(values)/1000) }

// small is a size that all but a few heights exceed, leaving out those that are 0.
func small(heights []float64) float64 {
	var sizes []float64
	for _, height := range heights {
		if size := math.Abs(height); size > 1e-250 {
			sizes = append(sizes, size)
		}
	}
	if slices.Sort(sizes); sizes == nil {
		return 1
	}
	few := 0.005
	if slices.Min(heights) < -share(sizes, 0.1) && slices.Max(heights) > share(sizes, 0.1) {
		few = 0.1 // or it would cross 0 in a cliff
	}
	return share(sizes, few)
}

// climb looks ever closer around a grid's highest sample, or its lowest if up is −1, and returns the best point after
// each round.
func (s Surface) climb(grid Grid, up float64, rounds int) []Point {
	first, best, height := 0, make([]Point, rounds), s.Height()
	for i, h := range grid.Heights {
		if up*h > up*grid.Heights[first] || math.IsNaN(grid.Heights[first]) {
			first = i
		}
	}
	columns, rows := len(grid.X), len(grid.Y)
	top := Point{grid.X[first%columns], grid.Y[first/columns], grid.Heights[first]}
	for round := range best {
		centre, reach := top, math.Ldexp(0.47, -round)
		for i := range 25 {
			x := min(max(centre.X+float64(i%5-2)*reach*(grid.X[1]-grid.X[0]), grid.X[0]), grid.X[columns-1])
			y := min(max(centre.Y+float64(i/5-2)*reach*(grid.Y[1]-grid.Y[0]), grid.Y[0]), grid.Y[rows-1])
			if h := height(x, y); up*h > up*top.Loss && !math.IsInf(h, 0) {
				top = Point{x, y, h}
			}
		}
		best[round] = top
	}
	return best
}
