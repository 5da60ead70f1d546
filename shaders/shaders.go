// Package shaders holds the GLSL source of every program, and wraps a height
// function into the programs that fill a height field. It makes no GL calls.
package shaders

import (
	_ "embed"
	"fmt"
	"strings"
)

var (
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

// drawing adds the version. macOS stops at OpenGL 4.1, so all but the compute shader keep to it.
func drawing(vertex, fragment string) Program {
	const version = "#version 410 core\n"
	return Program{Vertex: version + vertex, Fragment: version + fragment}
}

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
func Edge() Program { return drawing(edgeVert, edgeFrag) }

// Wall draws a parallelogram of one colour.
func Wall() Program { return drawing(wallVert, wallFrag) }

// Numbered puts line numbers on source, to go with a compiler's message.
func Numbered(source string) string {
	var numbered strings.Builder
	for i, line := range strings.Split(strings.TrimRight(source, "\n"), "\n") {
		fmt.Fprintf(&numbered, "%4d  %s\n", i+1, line)
	}
	return numbered.String()
}
