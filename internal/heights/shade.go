package heights

import (
	"fmt"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/cores"
	"errorscape/internal/landscape"
	"errorscape/internal/slice"
	"errorscape/render"
	"errorscape/shaders"
)

// The multiplications in one draw. It keeps a window's frames coming, and a desktop GPU's watchdog quiet.
const softwareEffort, hardwareEffort = 2e8, 1e10

// mostResults bounds the memory for a draw's chunks.
const mostResults = 1 << 22

func (f *Filler) spell(backend Backend, surface landscape.Surface) (slice.Shader, error) {
	if backend == Compute && !f.driver.Compute {
		return slice.Shader{}, fmt.Errorf("--backend %s: compute shaders need OpenGL 4.3, and this driver has %s; use fragment or auto", backend, f.driver.Version)
	}
	spelt, err := surface.Shader()
	if err != nil {
		return spelt, fmt.Errorf("--backend %s: %w; use cpu or auto", backend, err)
	}
	return spelt, nil
}

func (f *Filler) compiled(key shaderKey) (*render.HeightShader, error) {
	if f.shaders[key] == nil {
		shader, err := render.NewHeightShader(key.source, key.compute)
		if err != nil {
			return nil, err
		}
		if len(f.shaders) == mostShaders {
			f.Release()
		}
		f.shaders[key] = shader
	}
	return f.shaders[key], nil
}

// Shade is [Filler.Fill] by a shader, with no check. Each draw takes some rows of the grid and some chunks of the patterns.
func (f *Filler) Shade(job cores.Job, backend Backend, surface landscape.Surface, grid *landscape.Grid) error {
	spelt, err := f.spell(backend, surface)
	if err != nil {
		return err
	}
	shader, err := f.compiled(shaderKey{spelt.Source, backend == Compute})
	if err != nil {
		return err
	}
	effort, columns := hardwareEffort, len(grid.X)
	if f.driver.Software {
		effort = softwareEffort
	}
	affordable := int(min(effort/spelt.Effort, mostResults)) / columns // rows of one chunk
	rows := min(max(affordable, shaders.ComputeGroup), len(grid.Y), f.driver.MaxSize)
	done, heights := 0, make([]float64, columns*len(grid.Y))
	for values, chunks := range spelt.Batches(max(min(affordable, f.driver.MaxSize)/rows, 1)) {
		for first := 0; first < len(grid.Y); first += rows {
			if job.Err() != nil {
				return job.Err()
			}
			band := grid.Y[first:min(first+rows, len(grid.Y))]
			shader.Add(heights[first*columns:], grid.X, band, values, chunks)
			done += chunks * len(band)
			job.Progress(float64(done) / float64(spelt.Chunks*len(grid.Y)))
		}
	}
	floats.Scale(spelt.Scale, heights)
	grid.Heights = heights
	surface.Mend(job, *grid)
	return render.Finish()
}
