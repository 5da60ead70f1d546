package shaders

import (
	"fmt"
	"slices"
	"strings"
)

// uniform is one name of a declaration. Its length is "[n]" for an array, and else empty.
type uniform struct{ kind, name, length string }

// WithFlatUniforms has the vertex shader read the fragment shader's float uniforms, and pass them on as flat inputs.
// llvmpipe of Mesa 22.3 gathers each number of such a uniform pixel by pixel, which was a third of the surface's
// instructions, where it broadcasts a flat input. A declaration must have a line to itself.
func (p Program) WithFlatUniforms() Program {
	var inVertex []uniform
	for line := range strings.Lines(p.Vertex) {
		inVertex = append(inVertex, floatUniforms(line)...)
	}
	var fragment, outputs, assignments strings.Builder
	for line := range strings.Lines(p.Fragment) {
		declared := floatUniforms(line)
		if declared == nil {
			fragment.WriteString(line)
		}
		for _, u := range declared {
			if !slices.Contains(inVertex, u) {
				fmt.Fprintf(&outputs, "uniform %s %s%s;\n", u.kind, u.name, u.length)
			}
			fmt.Fprintf(&outputs, "flat out %s flat_%s%s;\n", u.kind, u.name, u.length)
			fmt.Fprintf(&assignments, "flat_%[1]s = %[1]s;\n", u.name)
			fmt.Fprintf(&fragment, "flat in %s flat_%s%s;\n#define %[2]s flat_%[2]s\n", u.kind, u.name, u.length)
		}
	}
	const start = "void main() {"
	vertex := strings.Replace(p.Vertex, start, outputs.String()+start+assignments.String(), 1)
	return drawing(vertex, fragment.String())
}

// floatUniforms returns the floats and vectors that a line declares, unless they would take too many inputs.
func floatUniforms(line string) (declared []uniform) {
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" ,;\r\n", r) })
	if len(words) < 3 || words[0] != "uniform" || words[1] != "float" && !strings.HasPrefix(words[1], "vec") {
		return nil
	}
	for _, word := range words[2:] {
		name, _, _ := strings.Cut(word, "[")
		length := word[len(name):]
		if length != "" && length != "[2]" {
			return nil
		}
		declared = append(declared, uniform{words[1], name, length})
	}
	return declared
}
