// Package shaders holds the GLSL source of every program, and wraps a height
// function into the programs that fill a height field. It makes no GL calls.
package shaders

import (
	_ "embed"
	"fmt"
	"strings"
)

var (
	//go:embed es.glsl
	esPreamble string
	//go:embed array.glsl
	arrayGLSL string
	//go:embed cover.vert
	coverVert string
	//go:embed height.glsl
	heightInputs string
	//go:embed height.frag
	heightFrag string
	//go:embed height.comp
	heightComp string
	//go:embed edge.vert
	edgeVert string
	//go:embed edge.frag
	edgeFrag string
	//go:embed wall.vert
	wallVert string
	//go:embed wall.frag
	wallFrag string
)

// Program is the source of a vertex and a fragment shader, or of a compute shader.
type Program struct {
	Vertex, Fragment, Compute string
}

func drawing(vertex, fragment string) Program { return Program{Vertex: vertex, Fragment: fragment} }

// Versioned begins the vertex and the fragment shader with a version: GLSL ES 3.00 for WebGL 2, or else GLSL 4.10,
// where macOS stops.
func (p Program) Versioned(es bool) Program {
	if p.Compute != "" {
		return p
	}
	preamble := "#version 410 core\n"
	if es {
		preamble = esPreamble
	}
	return drawing(preamble+p.Vertex, preamble+p.Fragment)
}

// ArrayWidth is that of the textures which array.glsl reads.
const ArrayWidth = 1024

// FragmentHeight fills a field by drawing into it. The source defines
// float height(vec2), which may use what height.glsl declares.
func FragmentHeight(height string) Program { return drawing(coverVert, heightInputs+height+heightFrag) }

// ComputeHeight fills a field from the same source as [FragmentHeight], in
// groups of [ComputeGroup] runs.
func ComputeHeight(height string) Program {
	header := fmt.Sprintf("#version 430 core\nlayout(local_size_x = %d) in;\n", ComputeGroup)
	return Program{Compute: header + heightInputs + height + heightComp}
}

// ComputeGroup is the size of a compute work group.
const ComputeGroup = 64

// Edge smooths the outline of a surface that has been drawn.
func Edge() Program { return drawing(arrayGLSL+edgeVert, edgeFrag) }

// Wall draws a parallelogram of one colour, over the sky.
func Wall() Program { return drawing(wallVert, "#define SKY\n"+wallFrag) }

// PlainWall draws the same where the sky is all of the horizon's colour, for far less work.
func PlainWall() Program { return drawing(wallVert, wallFrag) }

// Numbered puts line numbers on source, to go with a compiler's message.
func Numbered(source string) string {
	var numbered strings.Builder
	for i, line := range strings.Split(strings.TrimRight(source, "\n"), "\n") {
		fmt.Fprintf(&numbered, "%4d  %s\n", i+1, line)
	}
	return numbered.String()
}
