package render

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"errorscape/render/internal/gl"
	"errorscape/shaders"
)

var errOutOfMemory = errors.New("the graphics driver has too little memory; choose a smaller picture or grid")

// Driver describes a GL context.
type Driver struct {
	Renderer, Version string
	// Compute reports that compute shaders are available.
	Compute bool
	// Software reports that the CPU does the drawing, so that every triangle and pixel counts.
	Software bool
	// FiltersFloats and Clips report linear filtering of float textures and gl_ClipDistance, which WebGL may lack.
	FiltersFloats, Clips bool
	// Samples is the best multisampling that is worth its memory.
	Samples int
	// MaxSize is the longest side of a target.
	MaxSize int
	// MaxBufferSize is the most numbers in a texture buffer. OpenGL promises only 65,536, and reads zeros beyond it.
	MaxBufferSize int
}

// CurrentDriver asks the current context about itself.
func CurrentDriver() Driver {
	renderer := gl.GetString(gl.RENDERER)
	d := Driver{
		Renderer:      renderer,
		Version:       gl.GetString(gl.VERSION),
		Software:      isSoftware(renderer),
		Samples:       min(8, integer(gl.MAX_SAMPLES)),
		MaxSize:       min(integer(gl.MAX_TEXTURE_SIZE), integer(gl.MAX_RENDERBUFFER_SIZE)),
		FiltersFloats: gl.Enabled(gl.FloatFiltering),
		Clips:         gl.Enabled(gl.ClipDistances),
	}
	if !gl.ES {
		d.Compute = 10*integer(gl.MAJOR_VERSION)+integer(gl.MINOR_VERSION) >= 43
		d.MaxBufferSize = integer(gl.MAX_TEXTURE_BUFFER_SIZE)
	}
	return d
}

// adapt sets the features of a surface's shader that depend on the driver.
func (d Driver) adapt(features *shaders.Features) {
	features.Interpolates = d.floatFilter() == gl.NEAREST
	features.Discards = !d.Clips
}

// floatFilter is that of a texture of heights. Where it is NEAREST the shader interpolates them: a graphics card's own
// filter has weights of 8 bits, which would put steps into a magnified contour.
func (d Driver) floatFilter() int32 {
	if d.Software && d.FiltersFloats {
		return gl.LINEAR
	}
	return gl.NEAREST
}

func isSoftware(renderer string) bool {
	names := []string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"}
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.Contains(strings.ToLower(renderer), name)
	})
}

func integer(name uint32) int { return int(gl.GetInteger(name)) }

// Finish waits until all drawing is done, and reports any OpenGL error since the last call.
func Finish() error {
	gl.Finish()
	switch code := gl.GetError(); code {
	case gl.NO_ERROR:
		return nil
	case gl.OUT_OF_MEMORY:
		return errOutOfMemory
	default:
		return fmt.Errorf("OpenGL error 0x%04x", code)
	}
}
