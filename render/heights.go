package render

import (
	"image"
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

// Add adds to heights the shader's result for each of so many chunks, at every pair of x and y, with x varying fastest.
func (s *HeightShader) Add(heights, x, y []float64, values []float32, chunks int) {
	size := image.Pt(len(x), len(y)*chunks)
	field := newFloatTexture(gl.R32F, gl.NEAREST, size, nil)
	defer gl.DeleteTextures(1, &field)
	numbers, coordinates := newFloatBuffer(gl.R32F, values), newFloatBuffer(gl.R32F, convert[float32](slices.Concat(x, y)))
	defer numbers.release()
	defer coordinates.release()
	quads := numbers.view(gl.RGBA32F)
	defer gl.DeleteTextures(1, &quads)
	s.program.use()
	s.program.setTexture("values", 0, gl.TEXTURE_BUFFER, numbers.texture)
	s.program.setTexture("coordinates", 1, gl.TEXTURE_BUFFER, coordinates.texture)
	s.program.setTexture("quads", 2, gl.TEXTURE_BUFFER, quads)
	s.program.setInt("columns", len(x))
	s.program.setInt("rows", len(y))
	if s.compute {
		dispatch(field, size)
	} else {
		fillTexture(field, size)
	}
	results := make([]float32, size.X*size.Y)
	gl.BindTexture(gl.TEXTURE_2D, field)
	gl.GetTexImage(gl.TEXTURE_2D, 0, gl.RED, gl.FLOAT, gl.Ptr(results))
	for chunk := range slices.Chunk(results, len(x)*len(y)) {
		for i, result := range chunk {
			heights[i] += float64(result)
		}
	}
}

// dispatch runs the compute shader in use once for each texel.
func dispatch(field uint32, size image.Point) {
	// llvmpipe does not order a compute write after drawing that is still queued.
	gl.Finish()
	groups := func(samples int) uint32 { return uint32((samples + shaders.ComputeGroup - 1) / shaders.ComputeGroup) }
	gl.BindImageTexture(0, field, 0, false, 0, gl.WRITE_ONLY, gl.R32F)
	gl.DispatchCompute(groups(size.X), groups(size.Y), 1)
	gl.MemoryBarrier(gl.TEXTURE_FETCH_BARRIER_BIT | gl.TEXTURE_UPDATE_BARRIER_BIT)
}
