//go:build !js

package render

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"errorscape/shaders"
)

// HeightShader computes heights from a GLSL height function.
type HeightShader struct {
	program *program
	compute bool
}

// NewHeightShader compiles height as a compute or a fragment shader; see [shaders.FragmentHeight].
func NewHeightShader(height string, compute bool) (*HeightShader, error) {
	source := shaders.FragmentHeight(height)
	if compute {
		source = shaders.ComputeHeight(height)
	}
	p, err := newProgram(source)
	if err != nil {
		return nil, err
	}
	return &HeightShader{p, compute}, nil
}

// Release frees the shader.
func (s *HeightShader) Release() { s.program.release() }

// HeightInputs is a grid and one batch of numbers, in GL memory.
type HeightInputs struct {
	numbers, coordinates floatBuffer
	quads                uint32
	columns, rows        int
}

// NewHeightInputs takes at most [Driver.MaxBufferSize] values.
func NewHeightInputs(x, y []float64, values []float32) *HeightInputs {
	numbers := newFloatBuffer(gl.R32F, values)
	return &HeightInputs{
		numbers:     numbers,
		coordinates: newFloatBuffer(gl.R32F, toFloat32(slices.Concat(x, y))),
		quads:       numbers.view(gl.RGBA32F),
		columns:     len(x),
		rows:        len(y),
	}
}

// Release frees the inputs.
func (in *HeightInputs) Release() {
	gl.DeleteTextures(1, &in.quads)
	in.numbers.release()
	in.coordinates.release()
}

// MostRuns is the most in one draw. OpenGL promises to dispatch only 65,535 work groups.
const MostRuns = 65535 * shaders.ComputeGroup

// Run makes one draw of count runs of the shader, from the first on, and waits for their results. There is a run for
// each sample and chunk, numbered with x varying fastest, then y, then the chunk.
func (s *HeightShader) Run(in *HeightInputs, first, count int) []float32 {
	// Fragments are shaded in small squares, so the field is about square too, and a whole number of them wide.
	const square = 8
	width := square * int(math.Ceil(math.Sqrt(float64(count))/square))
	size := image.Pt(width, (count+width-1)/width)
	field := newFloatTexture(gl.R32F, gl.NEAREST, size, nil)
	defer gl.DeleteTextures(1, &field)

	samples := in.columns * in.rows
	s.program.use()
	s.program.bind("values", 0, gl.TEXTURE_BUFFER, in.numbers.texture)
	s.program.bind("coordinates", 1, gl.TEXTURE_BUFFER, in.coordinates.texture)
	s.program.bind("quads", 2, gl.TEXTURE_BUFFER, in.quads)
	s.program.setInt("columns", in.columns)
	s.program.setInt("samples", samples)
	s.program.setInt("fieldWidth", width)
	s.program.setInt("runs", count)
	s.program.setInt("firstChunk", first/samples)
	s.program.setInt("firstSample", first%samples)
	if s.compute {
		dispatch(field, count)
	} else {
		fillTexture(field, size)
	}

	results := make([]float32, size.X*size.Y)
	gl.BindTexture(gl.TEXTURE_2D, field)
	gl.GetTexImage(gl.TEXTURE_2D, 0, gl.RED, gl.FLOAT, gl.Ptr(results))
	return results[:count]
}

// dispatch runs the compute shader in use so many times.
func dispatch(field uint32, runs int) {
	// llvmpipe does not order a compute write after drawing that is still queued.
	gl.Finish()
	gl.BindImageTexture(0, field, 0, false, 0, gl.WRITE_ONLY, gl.R32F)
	gl.DispatchCompute(uint32((runs+shaders.ComputeGroup-1)/shaders.ComputeGroup), 1, 1)
	gl.MemoryBarrier(gl.TEXTURE_FETCH_BARRIER_BIT | gl.TEXTURE_UPDATE_BARRIER_BIT)
}
