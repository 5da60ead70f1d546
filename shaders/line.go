package shaders

import _ "embed" // for the sources

var (
	//go:embed probe.glsl
	probeGLSL string
	//go:embed solid.glsl
	solidGLSL string
	//go:embed line.vert
	lineVert string
	//go:embed line.frag
	lineFrag string
	//go:embed ball.vert
	ballVert string
	//go:embed ball.frag
	ballFrag string
)

// Line draws smooth, outlined segments, which become lit tubes near the camera.
func Line() Program { return drawing(probeGLSL+lineVert, solidGLSL+lineFrag) }

// Ball draws lit spheres, and their shadows on what has been drawn.
func Ball() Program { return drawing(probeGLSL+ballVert, solidGLSL+ballFrag) }
