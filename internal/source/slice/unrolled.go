package slice

import (
	"fmt"
	"strings"

	"errorscape/nn"
)

// unrolled has a variable pI for each parameter, and aL_I for input I of layer L.
func (s *Slice) unrolled() layout {
	network := s.Network
	l := layout{stride: network.Inputs + network.Outputs(), group: 1, effort: network.Size()}
	l.rowsOf = func(b block) func([]float32, int) []float32 {
		return func(values []float32, lane int) []float32 {
			return s.appendLane(s.appendLane(values, b.inputs, lane), b.targets, lane)
		}
	}
	var glsl strings.Builder
	for i, origin := range s.Plane.Origin {
		fmt.Fprintf(&glsl, "float p%d = dot(quad(%d).xyz, vec3(1.0, point));\n", i, header+len(l.weights))
		l.weights = append(l.weights, float32(origin), float32(s.Plane.X[i]), float32(s.Plane.Y[i]), 0)
	}
	glsl.WriteString("for (int at = ROWS + first * STRIDE; at < ROWS + end * STRIDE; at += STRIDE) {\n")
	for i := range network.Inputs {
		fmt.Fprintf(&glsl, "float a0_%d = value(at + %d);\n", i, i)
	}
	for layer := range network.Layers {
		for unit := range network.Layers[layer].Units {
			fmt.Fprintf(&glsl, "float a%d_%d = activate%d(", layer+1, unit, layer)
			for i := range network.FanIn(layer) {
				weight := network.Index(nn.Parameter{Layer: layer, Unit: unit, Input: i})
				fmt.Fprintf(&glsl, "p%d * a%d_%d + ", weight, layer, i)
			}
			fmt.Fprintf(&glsl, "p%d);\n", network.Index(nn.Parameter{Layer: layer, Unit: unit, Input: nn.Bias}))
		}
	}
	for i := range network.Outputs() {
		fmt.Fprintf(&glsl, "o[%d] = a%d_%d;\nt[%d] = value(at + %d);\n", i, len(network.Layers), i, i, network.Inputs+i)
	}
	l.body = glsl.String() + "sum += term(o, t);\n}\n"
	return l
}
