// Package render does all OpenGL drawing: heights, the surface, walls and
// lines, into offscreen targets or a window. It keeps to OpenGL 4.1 core, but
// for the optional compute shader.
//
// Every call needs the context current on the calling thread. Whatever is
// created here holds GL memory until its Release method is called.
package render

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/shaders"
)

// Driver describes the current context.
type Driver struct {
	Renderer, Version string
	// Compute says that compute shaders are available.
	Compute bool
	// Software says that the CPU does the drawing, so that every pixel counts.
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
	software := false
	for _, name := range []string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"} {
		software = software || strings.Contains(strings.ToLower(renderer), name)
	}
	return Driver{
		Renderer: renderer,
		Version:  gl.GoStr(gl.GetString(gl.VERSION)),
		Compute:  10*integer(gl.MAJOR_VERSION)+integer(gl.MINOR_VERSION) >= 43,
		Software: software,
		Samples:  min(8, integer(gl.MAX_SAMPLES)),
		MaxSize:  min(integer(gl.MAX_TEXTURE_SIZE), integer(gl.MAX_RENDERBUFFER_SIZE)),

		MaxBufferSize: integer(gl.MAX_TEXTURE_BUFFER_SIZE),
	}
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

// Renderer holds the programs and meshes that all pictures share.
type Renderer struct {
	relief, wall, line, edge *program
	surfaces                 map[shaders.Finish]*program
	// finest is the whole lattice, once it has been drawn, and fitted the part of it that was last chosen.
	finest, fitted mesh
	quads          mesh
	triangles      []uint32
	outliner       outliner
	// unshifted is a texture of zeros.
	unshifted uint32
	// farthest is a depth texture that hides nothing.
	farthest uint32
}

// NewRenderer compiles the programs.
func NewRenderer() (*Renderer, error) {
	r := &Renderer{surfaces: map[shaders.Finish]*program{}}
	for p, source := range map[**program]shaders.Program{
		&r.relief: shaders.Relief(), &r.wall: shaders.Wall(), &r.line: shaders.Line(),
	} {
		var err error
		if *p, err = newProgram(source); err != nil {
			r.Release()
			return nil, err
		}
	}
	r.unshifted = newFloatTexture(gl.RG32F, gl.NEAREST, image.Pt(1, 1), []float32{0, 0})
	r.farthest = newTexture(gl.NEAREST)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT24, 1, 1, 0, gl.DEPTH_COMPONENT, gl.FLOAT, gl.Ptr([]float32{1}))
	return r, nil
}

// Release frees the renderer.
func (r *Renderer) Release() {
	r.relief.release()
	for _, surface := range r.surfaces {
		surface.release()
	}
	r.wall.release()
	r.line.release()
	r.edge.release()
	r.finest.release()
	r.fitted.release()
	r.quads.release()
	gl.DeleteTextures(1, &r.unshifted)
	gl.DeleteTextures(1, &r.farthest)
}

func premultiplied(c color.NRGBA) mgl32.Vec4 {
	alpha := float32(c.A) / 255
	return mgl32.Vec3{float32(c.R), float32(c.G), float32(c.B)}.Mul(alpha / 255).Vec4(alpha)
}
