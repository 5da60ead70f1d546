package plot

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"errorscape/internal/parallel"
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

// analysis is what [Landscape.HeightRange] finds out about a surface, once.
type analysis struct {
	once sync.Once
	span Span
	err  error

	// sketch is a progressive surface's first grid.
	sketch atomic.Pointer[Grid]
	// steep says that a linear scale would show the sketch as a flat sheet with a spike, and a log scale would not.
	steep bool

	// counts is the samples along x and y that a singular surface needs, if those are not the scene's.
	counts []int
	// creases is some places on its valleys and ridges.
	creases [][2]float64
}

// HeightRange finds the span of the surface on any path at any time, from a grid that does not take long.
func (l *Landscape) HeightRange() (Span, error) {
	a := l.analysis
	a.once.Do(func() { a.span, a.err = l.analyse() })
	return a.span, a.err
}

func (l *Landscape) analyse() (Span, error) {
	switch {
	case l.err != nil:
		return Span{}, l.err
	case l.Progressive():
		return l.spanOfSketch()
	}
	if known, ok := l.KnownSamples(); ok {
		return l.spanOfTable(known.Heights)
	}
	if l.surface.MayHaveHoles() || l.surface.properties().Singular {
		return l.spanWithPoles()
	}
	return l.spanAlongPaths()
}

// sketchBudget is the nanoseconds of one core that a sketch may take.
const sketchBudget = 8e7

// sketch returns a progressive surface's first grid, and makes it unless an earlier landscape has.
func (l *Landscape) sketch() (Grid, error) {
	if known := l.analysis.sketch.Load(); known != nil {
		return *known, nil
	}
	grid := NewGrid(l.Scene.Surface).Within(sideWithin(l.surface.Affordable(sketchBudget), 9, 257))
	heights, err := l.surface.Heights(parallel.Now(), grid)
	if err != nil {
		return Grid{}, err
	}
	grid.Heights = heights
	l.analysis.sketch.Store(&grid)
	return grid, nil
}

// spanOfSketch is for a progressive surface.
func (l *Landscape) spanOfSketch() (Span, error) {
	grid, err := l.sketch()
	if err != nil {
		return Span{}, err
	}
	heights := grid.Heights
	box := l.flatBox()
	if centre, ok := l.PlaneCentre(); ok && box.Covers(centre) {
		heights = append(slices.Clip(heights), centre.Loss)
	}
	sorted := sortedNumbers(heights)
	if len(sorted) == 0 {
		return Span{}, cmp.Or(l.surface.Check(grid), l.errNoHeights())
	}
	span := Span{Lo: sorted[0], Hi: sorted[len(sorted)-1], Small: smallSize(thinned(heights))}
	if span.Lo > 0 {
		span.Small = min(span.Small, max(span.Lo, span.Hi/1e8))
	}
	l.analysis.steep = isSteep(sorted)
	return l.withSpikeCut(span, sorted), l.surface.Check(grid)
}

func (l *Landscape) errNoHeights() error {
	return scene.Invalid(fmt.Errorf("the %s has no heights in these ranges", l.labels().Subject))
}

// searchGrid samples a cheap surface over the scene's ranges, whatever grid the scene asks for.
func (l *Landscape) searchGrid() Grid {
	axes := l.Scene.Surface
	axes.Grid = []int{129, 129}
	grid := NewGrid(axes)
	grid.Heights = l.surface.Sample(grid)
	return grid
}

// spanOfTable is for an interpolated surface, whose extremes are among its known samples.
func (l *Landscape) spanOfTable(known []float64) (Span, error) {
	sorted := sortedNumbers(l.searchGrid().Heights)
	if len(sorted) == 0 {
		return Span{}, l.errNoHeights()
	}
	span := Span{Lo: sorted[0], Hi: sorted[len(sorted)-1], Small: smallSize(sorted)}
	return l.withSpikeCut(span.including(known), sorted), nil
}

// spanAlongPaths is for a smooth surface, which may move with the paths.
func (l *Landscape) spanAlongPaths() (Span, error) {
	paths, finest := 1, 65
	if l.Moving {
		paths, finest = len(l.Paths), 33
	}
	var heights []float64
	for path := range paths {
		surfaces := l.surfacesAlong(path, max(3, 16/paths))
		for i, surface := range surfaces {
			side := surface.Affordable(5e6 / float64(paths*len(surfaces)))
			grid := NewGrid(l.Scene.Surface).Within(max(9, min(finest, side)))
			grid.Heights = surface.Sample(grid)
			err := surface.Check(grid)
			if err != nil && path == 0 && i == 0 {
				return Span{}, err
			}
			if err != nil { // a later moment, at which the path has run away
				continue
			}
			heights = append(heights, grid.Heights...)
			if !l.Moving && side >= finest {
				heights = append(heights, surface.climb(grid, -1, 6)[5].Loss, surface.climb(grid, 1, 6)[5].Loss)
			}
		}
	}
	return Span{Lo: slices.Min(heights), Hi: slices.Max(heights), Small: smallSize(thinned(heights))}, nil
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

// withSpikeCut narrows the span of some sorted samples if a few of them would press the rest flat, on the scale in
// use. It leaves a linear scale whole where the user has preferred it to a logarithmic one.
func (l *Landscape) withSpikeCut(span Span, sorted []float64) Span {
	if !(span.Lo < span.Hi) || l.HeightScale() != scene.ScaleLog && isSteep(sorted) {
		return span
	}
	scale := l.scale(span.Lo, span.Hi, span.Small)
	low := scale.Fraction(quantile(sorted, 0.1))
	high := scale.Fraction(quantile(sorted, 0.9))
	bulk := high - low
	if fence := high + 1.5*bulk; bulk > 0 && fence < 0.3 {
		span.Hi = scale.Value(fence)
		span.Poles[1] = true
	}
	// A narrow well is what such a picture is for, so only one that dwarfs all else is taken for a stray value.
	if bulk > 0 && 1-low < 1e-3 {
		span.Lo = scale.Value(low - 1.5*bulk)
		span.Poles[0] = true
	}
	return span
}
