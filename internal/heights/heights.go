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

// Fill computes a new field at the grid's samples, gives the grid its heights,
// and says which back end did it. One that is named and cannot is an error.
// It needs a current GL context.
func Fill(surface landscape.Surface, grid *landscape.Grid, backend Backend) (field *render.Field, used Backend, err error) {
	candidates := []Backend{backend}
	if backend == Auto {
		candidates = Available(render.CurrentDriver())
	}
	field = render.NewField(grid.X, grid.Y)
	for _, used = range candidates {
		var filler *Filler
		if filler, err = NewFiller(surface, used); err != nil {
			continue
		}
		filler.Fill(field, grid)
		filler.Release()
		if err = render.Finish(); err == nil && (backend != Auto || used == CPU || surface.Confirms(*grid)) {
			return field, used, nil
		}
	}
	field.Release()
	return nil, used, fmt.Errorf("--backend %s: %w", backend, err)
}

// Filler is one back end, made ready for one surface.
type Filler struct {
	surface landscape.Surface
	shader  *render.HeightShader
	values  []float64
}

// NewFiller takes any back end but Auto.
func NewFiller(surface landscape.Surface, backend Backend) (*Filler, error) {
	if backend == CPU {
		return &Filler{surface: surface}, nil
	}
	if driver := render.CurrentDriver(); backend == Compute && !driver.Compute {
		return nil, errors.New("compute shaders need OpenGL 4.3, and this driver has " + driver.Version + "; use fragment or auto")
	}
	source, values, err := surface.Shader()
	if err != nil {
		return nil, fmt.Errorf("%w; use cpu or auto", err)
	}
	shader, err := render.NewHeightShader(source, backend == Compute)
	if err != nil {
		return nil, err
	}
	return &Filler{surface, shader, values}, nil
}

// Release frees the filler.
func (f *Filler) Release() {
	if f.shader != nil {
		f.shader.Release()
	}
}

// Fill puts the heights into a field and into the grid that it was made for.
func (f *Filler) Fill(field *render.Field, grid *landscape.Grid) {
	if f.shader == nil {
		grid.Heights = f.surface.Sample(*grid)
		field.Upload(grid.Heights)
	} else {
		f.shader.Fill(field, f.values)
		grid.Heights = field.Read()
	}
}
