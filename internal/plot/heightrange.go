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

	// counts is the samples along x and y that a singular surface needs, or nil if the scene's grid will do.
	counts []int
	// creases is some places on its valleys and ridges.
	creases [][2]float64
}

// HeightRange finds the span of the surface on any path at any time, from a grid that does not take long.
func (l *Landscape) HeightRange() (Span, error) {
	found := l.analysis
	found.once.Do(func() {
		found.span, found.err = analyser{land: l, surface: l.surface, axes: l.Scene.Surface, found: found}.analyse()
	})
	return found.span, found.err
}

// analyser searches a surface for its range of heights and the detail that it needs. It fills in an [analysis].
type analyser struct {
	land    *Landscape
	surface Surface
	axes    scene.Surface
	found   *analysis
}

func (a analyser) analyse() (Span, error) {
	switch {
	case a.land.err != nil:
		return Span{}, a.land.err
	case a.land.Progressive():
		return a.spanOfSketch()
	}
	if chart, ok := a.land.Chart(); ok {
		return a.spanOfChart(chart)
	}
	if a.axes.OneVariable() {
		return a.spanOfCurve()
	}
	if known, ok := a.land.KnownSamples(); ok {
		return a.spanOfTable(known.Heights)
	}
	if a.surface.MayHaveHoles() || a.surface.properties().Singular {
		return a.spanWithPoles()
	}
	return a.spanAlongPaths()
}

// sketchBudget is the nanoseconds of one core that a sketch may take.
const sketchBudget = 8e7

// sketch returns a progressive surface's first grid, and makes it unless an earlier landscape has.
func (a analyser) sketch() (Grid, error) {
	if known := a.found.sketch.Load(); known != nil {
		return *known, nil
	}
	grid := NewGrid(a.axes).Within(sideWithin(a.surface.Affordable(sketchBudget), 9, 257))
	heights, err := a.surface.Heights(parallel.Now(), grid)
	if err != nil {
		return Grid{}, err
	}
	grid.Heights = heights
	a.found.sketch.Store(&grid)
	return grid, nil
}

// spanOfSketch is for a progressive surface.
func (a analyser) spanOfSketch() (Span, error) {
	grid, err := a.sketch()
	if err != nil {
		return Span{}, err
	}
	heights := grid.Heights
	box := a.land.flatBox()
	if centre, ok := a.land.PlaneCentre(); ok && box.Covers(centre) {
		heights = append(slices.Clip(heights), centre.Loss)
	}
	for _, mark := range a.land.Marks() {
		if box.Covers(mark.Point) {
			heights = append(slices.Clip(heights), mark.Loss)
		}
	}
	sorted := sortedNumbers(heights)
	if len(sorted) == 0 {
		return Span{}, cmp.Or(a.surface.Check(grid), a.errNoHeights())
	}
	span := Span{Lo: sorted[0], Hi: sorted[len(sorted)-1], Small: smallSize(thinned(heights))}
	if span.Lo > 0 {
		span.Small = min(span.Small, max(span.Lo, span.Hi/1e8))
	}
	a.found.steep = isSteep(sorted)
	return a.withSpikeCut(span, sorted), a.surface.Check(grid)
}

func (a analyser) errNoHeights() error {
	return scene.Invalid(fmt.Errorf("the %s has no heights in these ranges", a.land.labels().Subject))
}

// searchGrid samples a cheap surface over the scene's ranges, whatever grid the scene asks for.
func (a analyser) searchGrid() Grid {
	axes := a.axes
	axes.Grid = []int{129, 129}
	grid := NewGrid(axes)
	grid.Heights = a.surface.Sample(grid)
	return grid
}

// spanOfTable is for an interpolated surface, whose extremes are among its known samples.
func (a analyser) spanOfTable(known []float64) (Span, error) {
	sorted := sortedNumbers(a.searchGrid().Heights)
	if len(sorted) == 0 {
		return Span{}, a.errNoHeights()
	}
	span := Span{Lo: sorted[0], Hi: sorted[len(sorted)-1], Small: smallSize(sorted)}
	span = span.including(known)
	if a.land.HeightIsRate() { // which is bounded, and whose peak may be what matters
		return span, nil
	}
	return a.withSpikeCut(span, sorted), nil
}

// spanAlongPaths is for a smooth surface, which may move with the paths.
func (a analyser) spanAlongPaths() (Span, error) {
	paths, finest := 1, 65
	if a.land.Moving {
		paths, finest = len(a.land.Paths), 33
	}
	var heights []float64
	for path := range paths {
		surfaces := a.land.surfacesAlong(path, max(3, 16/paths))
		for i, surface := range surfaces {
			side := surface.Affordable(5e6 / float64(paths*len(surfaces)))
			grid := NewGrid(a.axes).Within(max(9, min(finest, side)))
			grid.Heights = surface.Sample(grid)
			err := surface.Check(grid)
			if err != nil && path == 0 && i == 0 {
				return Span{}, err
			}
			if err != nil { // a later moment, at which the path has run away
				continue
			}
			heights = append(heights, grid.Heights...)
			if !a.land.Moving && side >= finest {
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
func (a analyser) withSpikeCut(span Span, sorted []float64) Span {
	if !(span.Lo < span.Hi) || a.land.HeightScale() != scene.ScaleLog && isSteep(sorted) {
		return span
	}
	scale := a.land.scale(span.Lo, span.Hi, span.Small)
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
