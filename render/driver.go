package render

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
)

var errOutOfMemory = errors.New("the graphics driver has too little memory; choose a smaller picture or grid")

// Driver describes a GL context.
type Driver struct {
	Renderer, Version string
	// Compute reports that compute shaders are available.
	Compute bool
	// Software reports that the CPU does the drawing, so that every triangle and pixel counts.
	Software bool
	// Samples is the best multisampling that is worth its memory.
	Samples int
	// MaxSize is the longest side of a target.
	MaxSize int
	// MaxBufferSize is the most numbers in a texture buffer. OpenGL promises only 65,536, and reads zeros beyond it.
	MaxBufferSize int
}

// CurrentDriver asks the current context about itself.
func CurrentDriver() Driver {
	renderer := gl.GoStr(gl.GetString(gl.RENDERER))
	return Driver{
		Renderer:      renderer,
		Version:       gl.GoStr(gl.GetString(gl.VERSION)),
		Compute:       10*integer(gl.MAJOR_VERSION)+integer(gl.MINOR_VERSION) >= 43,
		Software:      isSoftware(renderer),
		Samples:       min(8, integer(gl.MAX_SAMPLES)),
		MaxSize:       min(integer(gl.MAX_TEXTURE_SIZE), integer(gl.MAX_RENDERBUFFER_SIZE)),
		MaxBufferSize: integer(gl.MAX_TEXTURE_BUFFER_SIZE),
	}
}

func isSoftware(renderer string) bool {
	names := []string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"}
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.Contains(strings.ToLower(renderer), name)
	})
}

func integer(name uint32) int {
	var value int32
	gl.GetIntegerv(name, &value)
	return int(value)
}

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
