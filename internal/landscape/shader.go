package landscape

import (
	"fmt"
	"slices"
	"strings"

	"errorscape/nn"
)

// The layers are unrolled, which takes seconds to compile past a few hundred
// weights. And llvmpipe silently ends a shader's loops after 65,535 rounds in all.
const (
	maxShaderParameters = 300
	maxShaderRounds     = 16_000
)

// Shader spells the surface as a GLSL function float height(vec2), which reads
// the network's numbers as value(i). Those are returned beside the source, so
// that the source depends only on the network's shape and holds no text of a user's.
func (s Surface) Shader() (source string, values []float64, err error) {
	if s.formula != nil {
		source, values = s.formula.Shader()
		return source, values, nil
	}
	network := s.task.Network
	if network.Size() > maxShaderParameters {
		return "", nil, fmt.Errorf("a shader takes at most %d parameters, and the network has %d", maxShaderParameters, network.Size())
	}
	if most := maxShaderRounds / (1 + 3*network.Outputs()); len(s.task.Patterns) > most {
		return "", nil, fmt.Errorf("a shader takes at most %d patterns of this network, and the scene has %d", most, len(s.task.Patterns))
	}

	values = append(slices.Clone(s.params), s.task.Scale())
	for _, pattern := range s.task.Patterns {
		values = append(append(values, pattern.Input...), pattern.Target...)
	}

	var glsl strings.Builder
	fmt.Fprintf(&glsl, "const int N = %d;\n", network.Outputs())
	fmt.Fprintf(&glsl, "float term(float o[N], float t[N]) {\n%s\n}\n", s.task.Loss.GLSL)
	for l, layer := range network.Layers {
		fmt.Fprintf(&glsl, "float activate%d(float z) {\n%s\n}\n", l, layer.Activation.GLSL)
	}
	glsl.WriteString("float height(vec2 point) {\n")
	s.writeParameters(&glsl)
	stride := network.Inputs + network.Outputs()
	fmt.Fprintf(&glsl, "float sum = 0.0;\nfor (int at = %d; at < %d; at += %d) {\n", len(s.params)+1, len(values), stride)
	s.writePattern(&glsl)
	fmt.Fprintf(&glsl, "}\nreturn value(%d) * sum;\n}\n", len(s.params))
	return glsl.String(), values, nil
}

func (s Surface) writeParameters(glsl *strings.Builder) {
	for i := range s.params {
		switch i {
		case s.x:
			fmt.Fprintf(glsl, "float p%d = point.x;\n", i)
		case s.y:
			fmt.Fprintf(glsl, "float p%d = point.y;\n", i)
		default:
			fmt.Fprintf(glsl, "float p%d = value(%d);\n", i, i)
		}
	}
}

// writePattern writes one forward pass. The variable aL_I is input I of layer L.
func (s Surface) writePattern(glsl *strings.Builder) {
	network, last := s.task.Network, len(s.task.Network.Layers)-1
	for i := range network.Inputs {
		fmt.Fprintf(glsl, "float a0_%d = value(at + %d);\n", i, i)
	}
	for l, layer := range network.Layers {
		for unit := range layer.Units {
			z := ""
			for i := range network.FanIn(l) {
				z += fmt.Sprintf("p%d * a%d_%d + ", network.Index(nn.Parameter{Layer: l, Unit: unit, Input: i}), l, i)
			}
			z += fmt.Sprintf("p%d", network.Index(nn.Parameter{Layer: l, Unit: unit, Input: nn.Bias}))
			if l < last || !s.task.Loss.SkipsSigmoid {
				z = fmt.Sprintf("activate%d(%s)", l, z)
			}
			fmt.Fprintf(glsl, "float a%d_%d = %s;\n", l+1, unit, z)
		}
	}
	glsl.WriteString("float o[N], t[N];\n")
	for i := range network.Outputs() {
		fmt.Fprintf(glsl, "o[%d] = a%d_%d;\nt[%d] = value(at + %d);\n", i, last+1, i, i, network.Inputs+i)
	}
	glsl.WriteString("sum += term(o, t);\n")
}
