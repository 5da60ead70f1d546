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

// The back ends. Auto stands for the first of the others that can do the job.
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

// Filler computes one surface's heights. It needs a current GL context.
type Filler struct {
	// Backend is the one in use, never Auto.
	Backend Backend
	surface landscape.Surface
	shader  *render.HeightShader
	values  []float64
}

// NewFiller prepares a back end. One that is named and cannot do the job is an error.
func NewFiller(surface landscape.Surface, backend Backend) (*Filler, error) {
	driver := render.CurrentDriver()
	source, values, tooLarge := surface.Shader()
	if backend == Auto {
		if backend = Available(driver)[0]; tooLarge != nil {
			backend = CPU
		}
	}
	filler := &Filler{Backend: backend, surface: surface, values: values}
	var err error
	switch {
	case backend == CPU:
	case backend == Compute && !driver.Compute:
		err = errors.New("compute shaders need OpenGL 4.3, and this driver has " + driver.Version + "; use fragment or auto")
	case tooLarge != nil:
		err = fmt.Errorf("%w; use cpu or auto", tooLarge)
	default:
		filler.shader, err = render.NewHeightShader(source, backend == Compute)
	}
	if err != nil {
		return nil, fmt.Errorf("--backend %s: %w", backend, err)
	}
	return filler, nil
}

// Release frees the filler.
func (f *Filler) Release() {
	if f.shader != nil {
		f.shader.Release()
	}
}

// Fill computes a new field at the grid's samples, and gives the grid its heights.
func (f *Filler) Fill(grid *landscape.Grid) *render.Field {
	field := render.NewField(grid.X, grid.Y)
	if f.shader == nil {
		grid.Heights = f.surface.Sample(*grid)
		field.Upload(grid.Heights)
	} else {
		f.shader.Fill(field, f.values)
		grid.Heights = field.Read()
	}
	return field
}

// Fill prepares a back end and uses it once.
func Fill(surface landscape.Surface, grid *landscape.Grid, backend Backend) (*render.Field, error) {
	filler, err := NewFiller(surface, backend)
	if err != nil {
		return nil, err
	}
	defer filler.Release()
	field := filler.Fill(grid)
	if err := render.Finish(); err != nil {
		field.Release()
		return nil, err
	}
	return field, nil
}
