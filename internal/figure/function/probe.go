package function

import (
	"image"
	"math"
	"slices"

	"errorscape/internal/source/slice"
	"errorscape/nn"
)

// probe computes a network at fixed places of a chart: a grid that reaches its edges, row by row from the top, and
// then some more.
//
// It runs a network of two inputs, which go from −1 to 1 across the chart. The held inputs and the chart's ranges are
// folded into the first layer in float64, so that neither the number of inputs nor their size matters to float32.
type probe struct {
	size image.Point
	rows *slice.Rows
}

// newProbe takes further places as their x, in the data's own units.
func (s *Subject) newProbe(chart Chart, size image.Point, more []float64) *probe {
	patterns := make([]nn.Pattern, 0, size.X*size.Y+len(more))
	inputs := make([]float64, 0, 2*cap(patterns))
	add := func(across, up float64) {
		inputs = append(inputs, 2*across-1, 2*up-1)
		patterns = append(patterns, nn.Pattern{Input: inputs[len(inputs)-2:]})
	}
	for row := range size.Y {
		for column := range size.X {
			add(float64(column)/float64(size.X-1), 1-float64(row)/float64(max(size.Y-1, 1)))
		}
	}
	for _, x := range more {
		add(chart.X.Fraction(x), 0)
	}
	network := nn.Network{Inputs: 2, Layers: slices.Clone(s.task.Network.Layers)}
	if s.defersSigmoid() {
		network.Layers[len(network.Layers)-1].Activation = nn.Linear()
	}
	return &probe{size: size, rows: slice.Pack(nn.Task{Network: network, Loss: nn.SSE(), Patterns: patterns})}
}

// defersSigmoid reports whether a probe gives the single output's sum. A boundary is truer if it is interpolated there.
func (s *Subject) defersSigmoid() bool {
	return s.classifies() && s.task.Network.Outputs() == 1 && s.lastActivation().IsSigmoid()
}

// folded returns the parameters of a probe's network.
func (s *Subject) folded(params []float64, chart Chart) []float64 {
	centre := slices.Clone(s.means)
	var halves [2]float64
	for axis, ends := range [2]span{{chart.X.Lo, chart.X.Hi}, {chart.Y.Lo, chart.Y.Hi}} {
		if input := s.inputs[axis]; input != NoInput {
			lo, hi := s.data.Inputs[input].Seen(ends.lo), s.data.Inputs[input].Seen(ends.hi)
			centre[input], halves[axis] = (lo+hi)/2, (hi-lo)/2
		}
	}
	network := s.task.Network
	biases := slices.Clone(network.Biases(params, 0))
	var weights []float64
	for unit, row := range network.Weights(params, 0) {
		weights = append(weights, row[s.inputs[0]]*halves[0], row[max(s.inputs[1], 0)]*halves[1])
		for input, weight := range row {
			biases[unit] += weight * centre[input]
		}
	}
	return slices.Concat(weights, biases, params[len(biases)*(network.Inputs+1):])
}

// outputs returns the first few of the network's, by output and place.
func (p *probe) outputs(folded []float64, count int) [][]float32 {
	kept := make([]int, len(p.rows.Network.Layers))
	kept[len(kept)-1] = count
	return p.rows.Values(folded, kept)[len(kept)-1]
}

// hidden returns the values of so many units of each of the first layers, by layer, unit and place.
func (p *probe) hidden(folded []float64, counts []int) [][][]float32 {
	kept := make([]int, len(p.rows.Network.Layers))
	copy(kept, counts)
	return p.rows.Values(folded, kept)[:len(counts)]
}

func finite(value float32) bool { return math.Abs(float64(value)) <= math.MaxFloat32 }
