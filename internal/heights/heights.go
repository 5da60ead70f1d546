// Package heights fills a height field from a surface, on the chosen back end.
package heights

import (
	"errors"
	"fmt"

	"errorscape/internal/landscape"
	"errorscape/render"
)

// Backend is what computes the heights.
type Backend string

// The back ends. Auto stands for the first of the others that gets the heights right.
const (
	Auto     Backend = "auto"
	Compute  Backend = "compute"
	Fragment Backend = "fragment"
	CPU      Backend = "cpu"
)

// Available lists the back ends that a driver offers, best first.
func Available(driver render.Driver) []Backend {
	if driver.Compute {
		return []Backend{Compute, Fragment, CPU}
	}
	return []Backend{Fragment, CPU}
}

// Filler computes fields on a back end. It keeps the shaders that it has compiled,
// which serve again for any numbers in a network or a formula of the same shape.
type Filler struct {
	// Used is the back end that filled the last field.
	Used Backend

	backend Backend
	driver  render.Driver
	shaders map[shaderKey]*render.HeightShader
}

type shaderKey struct {
	source  string
	compute bool
}

const mostShaders = 16

// NewFiller needs a current GL context.
func NewFiller(backend Backend) *Filler {
	return &Filler{backend: backend, driver: render.CurrentDriver(), shaders: map[shaderKey]*render.HeightShader{}}
}

// Release frees the filler's shaders.
func (f *Filler) Release() {
	for _, shader := range f.shaders {
		shader.Release()
	}
	clear(f.shaders)
}

// Fill gives a grid the heights at its samples. A back end that is named and cannot do it is an error.
func (f *Filler) Fill(surface landscape.Surface, grid *landscape.Grid) (err error) {
	candidates := []Backend{f.backend}
	if f.backend == Auto && surface.SlowToCompile() {
		candidates = []Backend{CPU}
	} else if f.backend == Auto {
		candidates = Available(f.driver)
	}
	for _, f.Used = range candidates {
		if f.Used == CPU {
			grid.Heights = surface.Sample(*grid)
			return nil
		}
		if err = f.shade(surface, grid); err == nil && (f.backend != Auto || surface.Confirms(*grid)) {
			return nil
		}
	}
	return fmt.Errorf("--backend %s: %w", f.backend, err)
}

func (f *Filler) shade(surface landscape.Surface, grid *landscape.Grid) error {
	if f.Used == Compute && !f.driver.Compute {
		return errors.New("compute shaders need OpenGL 4.3, and this driver has " + f.driver.Version + "; use fragment or auto")
	}
	source, values, err := surface.Shader()
	if err != nil {
		return fmt.Errorf("%w; use cpu or auto", err)
	}
	key := shaderKey{source, f.Used == Compute}
	if f.shaders[key] == nil {
		shader, err := render.NewHeightShader(key.source, key.compute)
		if err != nil {
			return err
		}
		if len(f.shaders) == mostShaders {
			f.Release()
		}
		f.shaders[key] = shader
	}
	grid.Heights = f.shaders[key].Heights(grid.X, grid.Y, values)
	surface.Mend(*grid)
	return render.Finish()
}
