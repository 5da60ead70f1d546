package heights

import (
	"fmt"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/source/slice"
	"errorscape/render"
)

// pacedShader is a compiled shader, and what its draws have shown of its speed.
type pacedShader struct {
	*render.HeightShader
	pacer
}

func (f *Filler) spell(backend Backend, surface plot.Surface) (slice.Shader, error) {
	if backend == Compute && !f.driver.Compute {
		return slice.Shader{}, fmt.Errorf("--backend %s: compute shaders need OpenGL 4.3, and this driver has %s; use fragment or auto", backend, f.driver.Version)
	}
	spelt, err := surface.Shader(f.driver.MaxBufferSize)
	if err != nil {
		return spelt, fmt.Errorf("--backend %s: %w; use cpu or auto", backend, err)
	}
	return spelt, nil
}

func (f *Filler) compiled(key shaderKey) (*pacedShader, error) {
	if f.shaders[key] == nil {
		shader, err := render.NewHeightShader(key.source, key.compute)
		if err != nil {
			return nil, err
		}
		if len(f.shaders) == mostShaders {
			f.Release()
		}
		f.shaders[key] = &pacedShader{HeightShader: shader}
	}
	return f.shaders[key], nil
}

// Shade is [Filler.Fill] by a shader, with no check.
func (f *Filler) Shade(job parallel.Job, backend Backend, surface plot.Surface, grid *plot.Grid) error {
	spelt, err := f.spell(backend, surface)
	if err != nil {
		return err
	}
	shader, err := f.compiled(shaderKey{spelt.Source, backend == Compute})
	if err != nil {
		return err
	}
	heights := make([]float64, len(grid.X)*len(grid.Y))
	done := 0
	for values, chunks := range spelt.Batches {
		inputs := render.NewHeightInputs(grid.X, grid.Y, values)
		for first, runs := 0, chunks*len(heights); first < runs && job.Err() == nil; {
			count := min(shader.nextRuns(spelt.Effort), runs-first)
			began := f.now()
			results := shader.Run(inputs, first, count)
			shader.observe(count, spelt.Effort, f.now().Sub(began))
			addWrapping(heights, first, results)
			first += count
			done += count
			job.Progress(float64(done) / float64(spelt.Chunks*len(heights)))
		}
		inputs.Release()
		if job.Err() != nil {
			return job.Err()
		}
	}
	floats.Scale(spelt.Scale, heights)
	grid.Heights = heights
	surface.Mend(job, *grid)
	return render.Finish()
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
