package network

import (
	"math"
	"slices"

	"errorscape/internal/source"
	"errorscape/nn"
)

// Record implements [source.Inspectable].
func (s *Source) Record() nn.Record { return s.shown.Record(s.objective.Params) }

// Gates implements [source.Inspectable]. A unit may be listed for both axes.
func (s *Source) Gates() []nn.Parameter {
	network := s.shown.Network
	parameters := network.Parameters()
	return slices.Concat(gates(network, parameters[s.objective.X]), gates(network, parameters[s.objective.Y]))
}

// gates lists the units that can die, and that all of a parameter's effect has to pass through.
func gates(network nn.Network, p nn.Parameter) (units []nn.Parameter) {
	if p.Layer > 0 && p.Input != nn.Bias {
		units = append(units, nn.Parameter{Layer: p.Layer - 1, Unit: p.Input})
	}
	units = append(units, nn.Parameter{Layer: p.Layer, Unit: p.Unit})
	for l := p.Layer + 1; l < len(network.Layers); l++ {
		if network.Layers[l].Units == 1 {
			units = append(units, nn.Parameter{Layer: l})
		}
	}
	return slices.DeleteFunc(units, func(unit nn.Parameter) bool {
		return !network.Layers[unit.Layer].Activation.Dies
	})
}

// Margins implements [source.Inspectable].
func (s *Source) Margins(gate nn.Parameter, points source.Points) []float64 {
	evaluator := nn.NewEvaluator(s.shown)
	params := slices.Clone(s.objective.Params)
	margins := make([]float64, points.Len())
	for i := range margins {
		params[s.objective.X], params[s.objective.Y] = points.At(i)
		margins[i] = math.Inf(-1)
		for _, pattern := range s.shown.Patterns {
			margins[i] = max(margins[i], evaluator.Forward(params, pattern)[gate.Layer].Z[gate.Unit])
		}
	}
	return margins
}
