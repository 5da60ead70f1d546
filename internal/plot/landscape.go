// Package plot works out what a scene shows before any of it is drawn:
// the surface, the paths over it, their place in the plot's box and their pace.
package plot

import (
	"maps"
	"reflect"
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
)

// Landscape is a scene with its paths run and its ranges chosen. Goroutines may share it.
type Landscape struct {
	Scene loaded.Scene
	Paths []Path
	// Living says that parameters off the plane differ along the paths or between
	// them. The surface then follows one path, and passes through its ball.
	Living bool
	// Cut is nil unless the scene has a model.
	Cut *Cut

	// err is why a model has no surface.
	err     error
	surface Surface
	// survey is shared with earlier landscapes of the same surface.
	survey *survey
}

// New works a valid scene out. An earlier landscape, if there is one, may spare it some paths and its survey.
func New(s loaded.Scene, earlier *Landscape) *Landscape { return NewAs(parallel.Now(), s, earlier) }

// NewAs is [New] as a job. Only a model's training reports its progress, or can be cancelled.
func NewAs(job parallel.Job, s loaded.Scene, earlier *Landscape) *Landscape {
	s = s.Suited()
	l := &Landscape{Scene: s, survey: &survey{}}
	if s.HasModel() {
		if err := l.cutModel(job.Metered(0), earlier); err != nil {
			l.Cut, l.Paths, l.err = nil, nil, scene.Invalid(err)
		}
		return l
	}
	if g := s.Files.Grid; s.Surface.Z.Scale == "" {
		l.survey.steep = wantsLog(g.Within(s.Surface.X.Range, s.Surface.Y.Range).Heights)
		s.Surface.Z.Scale = l.HeightScale()
		l.Scene = s
	}
	sameGrid := s.Files.Grid != nil && earlier != nil && earlier.Scene.Files.Grid == s.Files.Grid
	if sameGrid && earlier.Scene.Surface.Z.Scale == s.Surface.Z.Scale {
		l.surface = earlier.surface // whose logarithms may be many
	} else {
		l.surface = newSurface(s)
	}
	if s.Surface.Grid == nil {
		l.Scene.Surface.Grid = countsFor(s.Files.Grid)
	}
	var known []Path
	similar := earlier != nil && earlier.runsLike(l)
	if similar {
		known = earlier.Paths
	}
	l.Paths = paths(job.Cores, s, l.surface, known)
	l.Living = slices.ContainsFunc(l.Paths, func(p Path) bool { return !p.inPlane || !l.surface.sameSlice(p.surface) })
	l.chooseRanges()
	if similar && !l.Living && !earlier.Living && reflect.DeepEqual(l.Scene.Surface, earlier.Scene.Surface) {
		l.survey = earlier.survey
	}
	return l
}

// Err is why a model has no surface, in which case nothing else of the landscape may be used.
func (l *Landscape) Err() error { return l.err }

func (l *Landscape) runsLike(other *Landscape) bool {
	a, b := l.Scene, other.Scene
	return a.Kind() == b.Kind() && a.Files.Grid == b.Files.Grid && reflect.DeepEqual(a.Network, b.Network) && a.Surface.Formula == b.Surface.Formula && maps.Equal(a.Surface.Parameters, b.Surface.Parameters) &&
		a.Surface.Pattern == b.Surface.Pattern && a.Surface.Z.Scale == b.Surface.Z.Scale && l.surface.x == other.surface.x && l.surface.y == other.surface.y
}

// SameSurface reports whether two landscapes, one made from the other, differ only in their paths.
func (l *Landscape) SameSurface(other *Landscape) bool {
	return other != nil && l.survey == other.survey
}

// sameSlice reports whether two surfaces agree in every parameter off their plane.
func (s Surface) sameSlice(other Surface) bool {
	for i, own := range s.params {
		if i != s.x && i != s.y && other.params[i] != own {
			return false
		}
	}
	return true
}

// Showing is the same landscape with the share of one pattern, counting from 1, as its height. 0 is the whole loss.
func (l *Landscape) Showing(pattern int) *Landscape {
	if pattern == l.Scene.Surface.Pattern {
		return l
	}
	s := l.Scene
	s.Surface.Pattern = pattern
	return New(s, nil)
}

// Surface is the one through a path's ball at a step. Without that path, it is through the scene's own parameters.
func (l *Landscape) Surface(path int, step float64) Surface {
	if path >= len(l.Paths) || !l.Paths[path].Steered() {
		return l.surface
	}
	if step == 0 {
		return l.Paths[path].surface
	}
	return l.surface.through(l.Paths[path].Params(step))
}

// moments is surfaces from all over a path's run, while its ball is in the plot. There is always the first.
func (l *Landscape) moments(path, most int) []Surface {
	surfaces := []Surface{l.Surface(path, 0)}
	if !l.Living {
		return surfaces
	}
	// Most happens early, so the steps spread out as the run goes on.
	run, last, box := l.Paths[path], 0, l.plane()
	for i := 1; i < most; i++ {
		share := float64(i) / float64(most-1)
		step := min(max(last+1, int(share*share*float64(run.Steps()))), run.Steps())
		if step > last && box.Covers(run.Points[step]) {
			surfaces = append(surfaces, l.Surface(path, float64(step)))
		}
		last = step
	}
	return surfaces
}

func (l *Landscape) plane() Box {
	x, y := l.Scene.Surface.X.Range, l.Scene.Surface.Y.Range
	return Box{X: NewScale(x[0], x[1]), Y: NewScale(y[0], y[1])}
}

// Rise is the most by which the loss changes along an axis of the plot, in a path's surfaces.
func (l *Landscape) Rise(path, axis int) (rise float64) {
	grid := NewGrid(l.Scene.Surface).Within(9)
	across := [2][]float64{grid.Y, grid.X}[axis]
	for _, surface := range l.moments(path, 3) {
		for _, other := range append(slices.Clip(across), surface.point()[1-axis]) {
			heights := surface.profile(axis, [2][]float64{grid.X, grid.Y}[axis], other)
			rise = max(rise, slices.Max(heights)-slices.Min(heights))
		}
	}
	return rise
}
