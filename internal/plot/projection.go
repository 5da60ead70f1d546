package plot

import (
	"errorscape/internal/scene"
	"errorscape/internal/source"
)

func (l *Landscape) projection() (source.Projection, bool) {
	projection, ok := l.surface.source.(source.Projection)
	return projection, ok
}

// PlaneCentre returns where a model's own weights are, if the plane was chosen around some.
func (l *Landscape) PlaneCentre() (Point, bool) {
	if projection, ok := l.projection(); ok {
		return projection.Plane().Centre, true
	}
	return Point{}, false
}

// Report returns what a user should hear of the weights at the plane's centre, if there are any.
func (l *Landscape) Report() []string {
	if projection, ok := l.projection(); ok {
		return projection.Report(l.Scene.Scene)
	}
	return nil
}

// ChoosesPlane reports whether the plane depends on the path with an index.
func (l *Landscape) ChoosesPlane(path int) bool {
	projection, ok := l.projection()
	return ok && projection.DependsOn(l.Scene.Paths[path])
}

// CanFixPlane reports whether a scene file has room for what [Landscape.FixPlane] writes.
func (l *Landscape) CanFixPlane() bool {
	projection, ok := l.projection()
	return ok && len(projection.Plane().Origin) <= scene.MostFixed
}

// FixPlane returns a scene's model with this landscape's plane written into it, so that it stays whatever the paths.
func (l *Landscape) FixPlane(m scene.Model) scene.Model {
	if projection, ok := l.projection(); ok {
		return projection.Fixed(m)
	}
	return m
}
