package plot

import (
	"slices"

	"errorscape/internal/source"
)

// ParamsAt returns all the parameters at a point of the surface, in a new slice. It is nil if the source has none.
func (s Surface) ParamsAt(x, y float64) []float64 {
	if s.differentiable() {
		params := slices.Clone(s.objective.Params)
		params[s.objective.X], params[s.objective.Y] = x, y
		return params
	}
	if projection, ok := s.source.(source.Projection); ok {
		return projection.Plane().At(x, y)
	}
	return nil
}

// OwnParams returns those that the source itself has, apart from any path.
func (s Surface) OwnParams() []float64 {
	if projection, ok := s.source.(source.Projection); ok {
		centre := projection.Plane().Centre
		return s.ParamsAt(centre.X, centre.Y)
	}
	return s.objective.Params
}

// Weights returns all the parameters at a step, as [source.Track.Weights] does. The path must be a network's.
func (p Path) Weights(step float64) (params []float64, at float64) {
	if p.HasHistory() {
		return p.Params(step), step
	}
	return p.track.Weights(step)
}
