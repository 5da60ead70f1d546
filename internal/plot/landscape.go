// Package plot works out what a scene shows before any of it is drawn: the ranges and scales, the paths and their
// outcomes, and the meshes and lines that stand in the plot's box. It knows a source only by its abilities.
package plot

import (
	"reflect"
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
)

// Landscape is a scene with its paths run and its ranges chosen. Goroutines may share it.
type Landscape struct {
	// Scene has its defaults, its ranges and its grid filled in.
	Scene loaded.Scene
	Paths []Path
	// Moving says that parameters off the plane differ along the paths or between them.
	// The surface then follows one path, and passes through its ball.
	Moving bool

	err     error
	surface Surface
	// analysis is shared with the other landscapes of the same surface, and recent with those of the same source.
	analysis *analysis
	recent   *recentGrids
}

// New works a valid scene out. An earlier landscape, which may be nil, spares it whatever the two have in common.
func New(s loaded.Scene, earlier *Landscape) *Landscape { return NewAs(parallel.Now(), s, earlier) }

// NewAs is [New] as a job. Long runs report their progress, but only a source that is slow to open can be cancelled.
func NewAs(job parallel.Job, s loaded.Scene, earlier *Landscape) *Landscape {
	s = s.WithDefaults()
	if err := s.CheckSecondOrder(); err != nil {
		return failed(s, err)
	}
	var earlierSource source.Source
	if earlier != nil {
		earlierSource = earlier.surface.source
	}
	src, err := s.Source(job, earlierSource)
	if err != nil {
		return failed(s, err)
	}
	return NewFrom(job, s, src, earlier)
}

// NewFrom is [NewAs] with a given source in place of the scene's own. The scene must have its defaults filled in.
func NewFrom(job parallel.Job, s loaded.Scene, src source.Source, earlier *Landscape) *Landscape {
	if earlier == nil {
		earlier = &Landscape{}
	}
	l := &Landscape{Scene: s, analysis: &analysis{}, recent: &recentGrids{}}
	if table, ok := src.(source.Tabulated); ok {
		src = l.interpolated(src, table, earlier)
	}
	l.setSource(src)
	if err := l.runPaths(job, earlier); err != nil {
		return failed(s, err)
	}
	l.Moving = slices.ContainsFunc(l.Paths, func(p Path) bool { return !p.inPlane || !l.surface.coincides(p.surface) })
	l.chooseRanges()
	if projection, ok := src.(source.Projection); ok {
		axes := l.Scene.Surface
		l.setSource(projection.Over([2]float64(axes.X.Range), [2]float64(axes.Y.Range)))
	}
	if l.Scene.Surface.Grid == nil {
		l.Scene.Surface.Grid = l.surface.suitableCounts()
	}
	l.Inherit(earlier)
	return l
}

func failed(s loaded.Scene, err error) *Landscape {
	return &Landscape{Scene: s, err: scene.Invalid(err), analysis: &analysis{}}
}

func (l *Landscape) setSource(src source.Source) {
	l.surface = newSurface(src, l.Scene.Surface.Z.Scale == scene.ScaleLog)
}

// Inherit shares what an earlier landscape has found out, as far as that holds for this one, which must not be in
// use yet.
func (l *Landscape) Inherit(earlier *Landscape) {
	if !source.Same(l.surface.source, earlier.surface.source) {
		return
	}
	l.recent = earlier.recent
	own, other := l.Scene.Surface, earlier.Scene.Surface
	if !l.Progressive() {
		if !l.Moving && !earlier.Moving && reflect.DeepEqual(own, other) {
			l.analysis = earlier.analysis
		}
		return
	}
	sameSamples := slices.Equal(own.X.Range, other.X.Range) && slices.Equal(own.Y.Range, other.Y.Range) &&
		slices.Equal(own.Grid, other.Grid)
	sameScale := own.Z.Scale == other.Z.Scale && (own.Z.Range == nil) == (other.Z.Range == nil)
	switch {
	case sameSamples && sameScale:
		l.analysis = earlier.analysis
	case sameSamples: // where a spike is cut off depends on the scale, but the sketch does not
		l.analysis.sketch.Store(earlier.analysis.sketch.Load())
	}
}

// Err reports why the scene has no surface, in which case nothing else of the landscape may be used.
func (l *Landscape) Err() error { return l.err }

// SameSurface reports whether two landscapes, one made from the other, differ only in their paths.
func (l *Landscape) SameSurface(other *Landscape) bool {
	return other != nil && l.analysis == other.analysis
}

// Showing returns the landscape whose height is one pattern's share of the loss, counting from 1. 0 is the whole loss.
func (l *Landscape) Showing(pattern int) *Landscape {
	if pattern == l.Scene.Surface.Pattern {
		return l
	}
	s := l.Scene
	s.Surface.Pattern = pattern
	return New(s, nil)
}

// Surface returns the one through a path's ball at a step. Without that path, it is the source's own.
func (l *Landscape) Surface(path int, step float64) Surface {
	if path >= len(l.Paths) || !l.Paths[path].HasHistory() {
		return l.surface
	}
	if step == 0 {
		return l.Paths[path].surface
	}
	return l.surface.through(l.Paths[path].Params(step))
}

// ShownSurface is [Landscape.Surface], but it stays behind once a path has run away; see [Landscape.HeldFrom].
func (l *Landscape) ShownSurface(path int, step float64) Surface {
	if last, held := l.HeldFrom(path); held {
		step = min(step, float64(last))
	}
	return l.Surface(path, step)
}

// HeldFrom returns the last step before a path that blows up runs away. A surface that went on following its other
// parameters would leave nothing to see.
func (l *Landscape) HeldFrom(path int) (step int, held bool) {
	if !l.Moving || path >= len(l.Paths) || !l.Paths[path].BlewUp() {
		return 0, false
	}
	run := l.Paths[path]
	step = run.Steps()
	for step > 0 && run.ranAway(step) {
		step--
	}
	return step, step < run.Steps()
}

// surfacesAlong returns surfaces from all over a path's run, while its ball is in the plot. There is always the first.
func (l *Landscape) surfacesAlong(path, most int) []Surface {
	surfaces := []Surface{l.Surface(path, 0)}
	if !l.Moving {
		return surfaces
	}
	run, box := l.Paths[path], l.flatBox()
	last, steps := 0, run.Steps()
	if step, held := l.HeldFrom(path); held {
		steps = step
	}
	for i := 1; i < most; i++ {
		// Most happens early, so the steps spread out as the run goes on.
		share := float64(i) / float64(most-1)
		step := min(max(last+1, int(share*share*float64(steps))), steps)
		if step > last && box.Covers(run.Points[step]) {
			surfaces = append(surfaces, l.Surface(path, float64(step)))
		}
		last = step
	}
	return surfaces
}

// flatBox has the shape and the scales of x and y, and none for the height.
func (l *Landscape) flatBox() Box {
	x, y := l.Scene.Surface.X.Range, l.Scene.Surface.YRange()
	return Box{X: NewScale(x[0], x[1]), Y: NewScale(y[0], y[1]), Half: l.half()}
}

// Rise returns the most by which the height changes along an axis of the plot, in a path's surfaces.
func (l *Landscape) Rise(path, axis int) (rise float64) {
	grid := NewGrid(l.Scene.Surface).Within(9)
	along, across := grid.X, grid.Y
	if axis == 1 {
		along, across = across, along
	}
	for _, surface := range l.surfacesAlong(path, 3) {
		for _, other := range append(slices.Clip(across), surface.point()[1-axis]) {
			heights := surface.profile(axis, along, other)
			rise = max(rise, slices.Max(heights)-slices.Min(heights))
		}
	}
	return rise
}
