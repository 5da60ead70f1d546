package shaders

import (
	_ "embed" // for the sources
	"fmt"
)

var (
	//go:embed surface.vert
	surfaceVert string
	//go:embed filter.glsl
	filterGLSL string
	//go:embed ground.glsl
	groundGLSL string
	//go:embed light.glsl
	lightGLSL string
	//go:embed ruling.glsl
	rulingGLSL string
	//go:embed contours.glsl
	contoursGLSL string
	//go:embed marks.glsl
	marksGLSL string
	//go:embed surface.frag
	surfaceFrag string
	//go:embed shading.glsl
	shadingGLSL string
	//go:embed drawing.frag
	drawingFrag string
	//go:embed outline.vert
	outlineVert string
	//go:embed outline.frag
	outlineFrag string
)

// Features chooses what a surface has beside its light, its lines and its contours.
// A software renderer pays for any that is in the shader, used or not.
type Features struct {
	// Tinted takes the colours from an image.
	Tinted bool
	// Hatched stripes the surface where its relief says so.
	Hatched bool
	// Log has contours for heights on a logarithmic scale.
	Log bool
	// Chosen has contours at listed levels alone.
	Chosen bool
	// Cut stripes the surface where it leaves the box.
	Cut bool
	// Interpolates filters the heights in the shader.
	Interpolates bool
	// Discards cuts the mesh off pixel by pixel, for a driver that has no clipping planes.
	Discards bool
	// Close can also draw a picture.CloseMesh, which gives the heights near the eye.
	Close bool
	// Distant draws neither a map nor a picture.CloseMesh, nor any view on the way to a map.
	Distant bool
	// Inked makes a line drawing.
	Inked bool
}

func (f Features) defines() (source string) {
	for _, feature := range []struct {
		name   string
		chosen bool
	}{
		{"TINTED", f.Tinted},
		{"HATCHED", f.Hatched},
		{"LOG", f.Log},
		{"CHOSEN", f.Chosen},
		{"CUT", f.Cut},
		{"INTERPOLATES", f.Interpolates},
		{"DISCARDS", f.Discards},
		{"CLOSE", f.Close},
		{"DISTANT", f.Distant},
		{"INKED", f.Inked},
	} {
		if feature.chosen {
			source += "#define " + feature.name + "\n"
		}
	}
	return source
}

// ShadowSide is the number of texels along each side of the shadows that [Surface] reads. They are soft, and this
// few can be afforded for a surface that changes in every frame.
const ShadowSide = 129

// Surface draws the lit, coloured and ruled mesh.
func Surface(features Features) Program {
	defines := features.defines() + fmt.Sprintf("#define SHADOW_SIDE %d\n", ShadowSide)
	vertex := defines + filterGLSL + surfaceVert
	shared := defines + filterGLSL + groundGLSL + lightGLSL + rulingGLSL + contoursGLSL + marksGLSL + shadingGLSL
	if features.Inked {
		return drawing(vertex, shared+drawingFrag)
	}
	return drawing(vertex, shared+surfaceFrag)
}

// Outline draws the rim and the ridges of a surface from its depths.
func Outline() Program { return drawing(outlineVert, outlineFrag) }
