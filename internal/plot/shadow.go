package plot

import (
	"math"
	"slices"

	"errorscape/nn"
)

// Shadow is the part of a surface where a ReLU unit is off for every pattern, and so
// cuts one of the plane's parameters off from the loss.
type Shadow struct {
	// Margins has, at each sample, the unit's largest sum. It is off where that is not above 0.
	Margins Grid
	// Units is those that are off somewhere, but not everywhere. If there are none, there is no shadow.
	Units []nn.Parameter
	// X and Y are a point well inside.
	X, Y float64
}

// gates is the ReLU units that all of a parameter's effect has to pass.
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
	return slices.DeleteFunc(units, func(unit nn.Parameter) bool { return network.Layers[unit.Layer].Activation.Name != nn.ReLU().Name })
}

// Shadow finds the surface's shadow over a grid's ranges.
func (s Surface) Shadow(grid Grid) (shadow Shadow) {
	if s.function != nil {
		return shadow
	}
	parameters := s.task.Network.Parameters()
	shadow.Margins = grid.Within(max(9, min(49, s.Affordable(2e6))))
	for _, unit := range slices.Concat(gates(s.task.Network, parameters[s.x]), gates(s.task.Network, parameters[s.y])) {
		if slices.Contains(shadow.Units, unit) {
			continue
		}
		margins := s.margins(shadow.Margins, unit)
		if !(slices.Min(margins) < 0 && slices.Max(margins) > 0) {
			continue
		}
		for i, earlier := range shadow.Margins.Heights {
			margins[i] = min(margins[i], earlier)
		}
		shadow.Margins.Heights, shadow.Units = margins, append(shadow.Units, unit)
	}
	if shadow.Units != nil {
		shadow.X, shadow.Y = shadow.Margins.amidNegatives()
	}
	return shadow
}

func (s Surface) margins(grid Grid, unit nn.Parameter) (margins []float64) {
	evaluator, params := nn.NewEvaluator(s.task), slices.Clone(s.params)
	for _, params[s.y] = range grid.Y {
		for _, params[s.x] = range grid.X {
			margin := math.Inf(-1)
			for _, pattern := range s.task.Patterns {
				margin = max(margin, evaluator.Forward(params, pattern)[unit.Layer].Z[unit.Unit])
			}
			margins = append(margins, margin)
		}
	}
	return margins
}

// amidNegatives is the sample below 0 that is nearest to the middle of them all.
func (g Grid) amidNegatives() (x, y float64) {
	var cells [][2]float64
	var middle [2]float64
	for i, height := range g.Heights {
		if height < 0 {
			cell := [2]float64{float64(i % len(g.X)), float64(i / len(g.X))}
			cells, middle = append(cells, cell), [2]float64{middle[0] + cell[0], middle[1] + cell[1]}
		}
	}
	nearest := math.Inf(1)
	for _, cell := range cells {
		if distance := math.Hypot(cell[0]-middle[0]/float64(len(cells)), cell[1]-middle[1]/float64(len(cells))); distance < nearest {
			nearest, x, y = distance, g.X[int(cell[0])], g.Y[int(cell[1])]
		}
	}
	return x, y
}
