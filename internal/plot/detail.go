package plot

import (
	"image"
	"math"
	"slices"

	"errorscape/internal/scene"
)

// The cells of a mesh: the usual number a side, the least and the most along one axis, and the most in all.
const (
	usualCells  = scene.DefaultGrid - 1
	fewestCells = 32
	mostAlong   = 4096
	mostInAll   = 1 << 19
)

// A surface is compared with the interpolation of its samples at so many probes. They hold it if at most a
// strayShare of those are out by fineError of the box's height, and show another shape if more are out by grossError.
const (
	probeCount = 600
	strayShare = 0.01
	fineError  = 0.02
	grossError = 0.05
)

// levelFunc is a surface's level, 0 on the floor and 1 at the top, at shares of the way along x and y.
type levelFunc func(at [2]float64) float64

// probe returns the place of one of a sequence that spreads evenly, and falls in step with no grid.
func probe(index int) (at [2]float64) {
	const plastic = 1.324717957244746
	_, at[0] = math.Modf(0.5 + float64(index+1)/plastic)
	_, at[1] = math.Modf(0.5 + float64(index+1)/(plastic*plastic))
	return at
}

// miss returns how far the level at a place is from the line between the samples beside it along an axis.
// It is 0 or NaN where that line leaves the box, as beside a pole, or ends in a hole.
func (level levelFunc) miss(at [2]float64, axis, cells int) float64 {
	cell := min(math.Floor(at[axis]*float64(cells)), float64(cells-1))
	before, after := at, at
	before[axis], after[axis] = cell/float64(cells), (cell+1)/float64(cells)
	from, to := level(before), level(after)
	if min(from, to) < -fineError || max(from, to) > 1+fineError {
		return 0
	}
	return math.Abs(level(at) - mix(from, to, at[axis]*float64(cells)-cell))
}

// strayed returns the share of the probes that so many cells along an axis miss by more than a limit.
func (level levelFunc) strayed(axis, cells int, limit float64) (share float64) {
	for i := range probeCount {
		if level.miss(probe(i), axis, cells) > limit {
			share += 1.0 / probeCount
		}
	}
	return share
}

// features is the places that matter more than their area: each of the points, and most of the creases.
type features struct{ points, creases [][2]float64 }

// holds reports whether so many cells along an axis show the surface and its features within a limit.
func (level levelFunc) holds(axis, cells int, limit float64, places features) bool {
	missed := func(at [2]float64) bool { return level.miss(at, axis, cells) > limit }
	return !slices.ContainsFunc(places.points, missed) && level.followsCreases(axis, cells, limit, places.creases) &&
		level.strayed(axis, cells, limit) <= strayShare
}

// cellsFor doubles the usual cells along each axis until they hold the surface, or are as many as are allowed.
// An axis that needs fewer than the usual gives them up to the other, if need be.
func (level levelFunc) cellsFor(most [2]int, places features) (cells [2]int) {
	for axis := range cells {
		cells[axis] = usualCells
		for cells[axis] < most[axis] && !level.holds(axis, cells[axis], fineError, places) {
			cells[axis] *= 2
		}
		// What only just holds a wave still shows its facets.
		if cells[axis] > usualCells {
			cells[axis] *= 2
		}
		cells[axis] = min(cells[axis], max(most[axis], usualCells))
	}
	for cells[0]*cells[1] > mostInAll {
		fewer := 0
		if cells[1] < cells[0] {
			fewer = 1
		}
		if cells[fewer] > fewestCells && level.holds(fewer, cells[fewer]/2, fineError/4, places) {
			cells[fewer] /= 2
		} else {
			cells[1-fewer] /= 2
		}
	}
	return cells
}

// levelIn returns the level of the surface itself, and not of its samples.
func (l *Landscape) levelIn(box *Box) levelFunc {
	height := l.surface.Height()
	return func(at [2]float64) float64 {
		return box.Z.Fraction(height(box.X.Value(at[0]), box.Y.Value(at[1])))
	}
}

func (a analyser) heightsAtProbes() (heights []float64) {
	box := a.land.flatBox()
	height := a.surface.Height()
	for i := range probeCount {
		at := probe(i)
		heights = append(heights, height(box.X.Value(at[0]), box.Y.Value(at[1])))
	}
	return heights
}

// pathlessBox returns the box that a span would have with no paths, which may come and go on one surface.
func (a analyser) pathlessBox(span Span) Box {
	bare := Landscape{Scene: a.land.Scene, surface: a.surface, analysis: a.found}
	return bare.Box(span)
}

// refinedCounts returns the samples that the surface and its extremes need, if the usual ones were asked for and are
// too few.
func (a analyser) refinedCounts(span Span, extremes ...Point) []int {
	if !slices.Equal(a.axes.Grid, []int{scene.DefaultGrid, scene.DefaultGrid}) {
		return nil
	}
	box := a.pathlessBox(span)
	places := features{creases: a.found.creases}
	for end, p := range extremes {
		if !span.Poles[end] && !box.Z.Log { // whose zeros are poles too
			places.points = append(places.points, [2]float64{box.X.Fraction(p.X), box.Y.Fraction(p.Y)})
		}
	}
	cells := a.land.levelIn(&box).cellsFor([2]int{mostAlong, mostAlong}, places)
	if cells == [2]int{usualCells, usualCells} {
		return nil
	}
	return []int{cells[0] + 1, cells[1] + 1}
}

// Grid places the samples at which the surface is drawn: as the scene asks, or more if [Landscape.HeightRange]
// has found that it needs them.
func (l *Landscape) Grid() Grid {
	axes := l.Scene.Surface
	if l.analysis.counts != nil {
		axes.Grid = l.analysis.counts
	}
	return NewGrid(axes)
}

// Refined reports whether the surface has more samples than the scene asks for.
func (l *Landscape) Refined() bool { return l.analysis.counts != nil }

// Resolution is how well a surface's samples show it.
type Resolution int

// A dense surface is held by its samples, but varies too fast for a picture's pixels. An aliased one is not held.
const (
	Resolved Resolution = iota
	Dense
	Aliased
)

// Resolution looks between a singular surface's samples, all over and under each ball that is on show at the end.
func (l *Landscape) Resolution(box *Box) Resolution {
	if !l.surface.properties().Singular {
		return Resolved
	}
	places := features{creases: l.analysis.creases}
	for i, path := range l.Paths {
		end := path.Points[path.Steps()]
		if !l.Scene.Paths[i].Hidden && box.Covers(end) && box.holds(box.Place(end)) && !box.Z.Log {
			places.points = append(places.points, [2]float64{box.X.Fraction(end.X), box.Y.Fraction(end.Y)})
		}
	}
	level := l.levelIn(box)
	size := l.Grid().Size()
	switch {
	case !level.holds(0, size.X-1, grossError, places) || !level.holds(1, size.Y-1, grossError, places):
		return Aliased
	case l.Refined() && max(level.strayed(0, usualCells, grossError), level.strayed(1, usualCells, grossError)) > 0.1:
		return Dense
	}
	return Resolved
}

// Meshable reports whether a mesh may have a vertex for each sample.
func (g Grid) Meshable() bool { return (len(g.X)-1)*(len(g.Y)-1) <= mostInAll }

// MeshCells returns the cells along x and y of a mesh that shows the terrain, or zero if the usual mesh does.
func (t *Terrain) MeshCells() image.Point {
	samples := [2]int{len(t.Grid.X) - 1, len(t.Grid.Y) - 1}
	if max(samples[0], samples[1]) <= usualCells {
		return image.Point{}
	}
	cells := levelFunc(t.sampledLevel).cellsFor(samples, features{})
	if cells == [2]int{usualCells, usualCells} {
		return image.Point{}
	}
	if t.Grid.Meshable() {
		cells = samples
	}
	return image.Pt(cells[0], cells[1])
}
