package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// completeSurface gives a scene that says nothing of its surface a plane
// through its own parameters, and a path that starts from them.
func (s *Scene) completeSurface() error {
	network, params, surface := s.Network.shape(), s.Params(), &s.Surface

	second := fmt.Sprintf("W%d[1,1]", len(network.Layers))
	switch {
	case len(network.Layers) > 1:
	case network.Inputs > 1:
		second = "W1[1,2]"
	default:
		second = "b1[1]"
	}
	surface.X.Parameter = cmp.Or(surface.X.Parameter, "W1[1,1]")
	surface.Y.Parameter = cmp.Or(surface.Y.Parameter, second)

	var centre []float64
	for i, axis := range []*Axis{&surface.X, &surface.Y} {
		parameter, err := parseParameter(network, axis.Parameter)
		if err != nil {
			return fmt.Errorf("surface.%c.parameter: %w", "xy"[i], err)
		}
		value := params[network.Index(parameter)]
		centre = append(centre, value)
		if axis.Range == nil {
			axis.Range = []float64{math.Round(value) - 5, math.Round(value) + 5}
		}
	}
	if x, y := s.Plane(); x == y {
		return errors.New("surface.x and surface.y vary the same parameter; name two different ones")
	}
	if surface.Grid == nil {
		surface.Grid = []int{257, 257}
	}
	if s.Paths == nil {
		s.Paths = []Path{{Start: centre}}
	}
	return nil
}
