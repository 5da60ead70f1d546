package gpu

import (
	"fmt"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
	"errorscape/render"
)

// mostShaders bounds the compiled shaders that a sampler keeps.
const mostShaders = 16

type shaderKey struct {
	source  string
	compute bool
}

// pacedShader is a compiled shader, and what its draws have shown of its speed.
type pacedShader struct {
	*render.HeightShader
	pacer
}

// spell returns a source's shader for a back end. Its errors are for a user who named that back end.
func (s *Sampler) spell(backend source.Backend, src source.Shadable) (source.Shader, error) {
	if backend == source.Compute && !s.driver.Compute {
		return source.Shader{}, fmt.Errorf(
			"--backend %s: compute shaders need OpenGL 4.3, and this driver has %s; use fragment or auto",
			backend, s.driver.Version)
	}
	spelt, err := src.Shader(s.driver.MaxBufferSize)
	if err != nil {
		return spelt, fmt.Errorf("--backend %s: %w; use cpu or auto", backend, err)
	}
	return spelt, nil
}

func (s *Sampler) compiled(key shaderKey) (*pacedShader, error) {
	if shader, ok := s.shaders[key]; ok {
		return shader, nil
	}
	shader, err := render.NewHeightShader(key.source, key.compute)
	if err != nil {
		return nil, err
	}
	if len(s.shaders) == mostShaders {
		s.Release()
	}
	s.shaders[key] = &pacedShader{HeightShader: shader}
	return s.shaders[key], nil
}

// shade computes the heights of a [source.Shadable] source in a shader, and does not verify them.
func (s *Sampler) shade(job parallel.Job, backend source.Backend, r source.Request) ([]float64, error) {
	spelt, err := s.spell(backend, r.Source.(source.Shadable))
	if err != nil {
		return nil, err
	}
	shader, err := s.compiled(shaderKey{spelt.Source, backend == source.Compute})
	if err != nil {
		return nil, err
	}
	heights := make([]float64, r.Points().Len())
	meter := job.Metered(spelt.Chunks * len(heights))
	for values, chunks := range spelt.Batches {
		inputs := render.NewHeightInputs(r.X, r.Y, values)
		runs := chunks * len(heights)
		for first := 0; first < runs && job.Err() == nil; {
			count := min(shader.nextRuns(spelt.Effort), runs-first)
			began := s.now()
			results := shader.Run(inputs, first, count)
			shader.observe(count, spelt.Effort, s.now().Sub(began))
			addWrapping(heights, first, results)
			first += count
			meter.Add(count)
		}
		inputs.Release()
		if job.Err() != nil {
			return nil, job.Err()
		}
	}
	floats.Scale(spelt.Scale, heights)
	source.AddPenalty(job, spelt.Penalty, r.Points(), heights)
	source.RecomputeNonFinite(job, r, heights)
	return heights, render.Finish()
}

// addWrapping adds results to heights from an index on, and goes round at their end. So each height takes its chunks
// in order, and is the same however they were shared among draws.
func addWrapping(heights []float64, first int, results []float32) {
	at := first % len(heights)
	for _, result := range results {
		heights[at] += float64(result)
		at++
		if at == len(heights) {
			at = 0
		}
	}
}
