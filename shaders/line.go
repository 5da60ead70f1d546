package shaders

import _ "embed" // for the sources

var (
	//go:embed probe.glsl
	probeGLSL string
	//go:embed solid.glsl
	solidGLSL string
	//go:embed segment.glsl
	segmentGLSL string
	//go:embed plainline.frag
	plainLineFrag string
	//go:embed line.vert
	lineVert string
	//go:embed line.frag
	lineFrag string
	//go:embed ball.vert
	ballVert string
	//go:embed ball.frag
	ballFrag string
)

func lineVertex() string { return arrayGLSL + probeGLSL + lineVert }

// Line draws smooth, outlined segments, which become lit tubes near the camera.
func Line() Program { return drawing(lineVertex(), probeGLSL+solidGLSL+segmentGLSL+lineFrag) }

// PlainLine draws the same segments in one colour, and gives their pixels the same depths, for far less work.
func PlainLine() Program { return drawing(lineVertex(), segmentGLSL+plainLineFrag) }

// Ball draws lit spheres, and their shadows on what has been drawn.
func Ball() Program { return drawing(arrayGLSL+probeGLSL+ballVert, solidGLSL+ballFrag) }
