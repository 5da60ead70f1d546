// Package heights fills a height field from a surface, on the chosen back end.
package heights

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"errorscape/internal/parallel"
	"errorscape/internal/plot"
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
	shaders map[shaderKey]*pacedShader
	// now is the clock by which draws are timed.
	now func() time.Time
	// mismatch is what to say of the first shader that was wrong, and told that it has been said.
	mismatch string
	told     bool
}

type shaderKey struct {
	source  string
	compute bool
}

const mostShaders = 16

// NewFiller needs a current GL context.
func NewFiller(backend Backend) *Filler {
	return &Filler{
		backend: backend,
		driver:  render.CurrentDriver(),
		shaders: map[shaderKey]*pacedShader{},
		now:     time.Now,
	}
}

// Release frees the filler's shaders.
func (f *Filler) Release() {
	for _, shader := range f.shaders {
		shader.Release()
	}
	clear(f.shaders)
}

// Shades reports whether a back end would try a shader for a grid. Software is a driver that runs it on the CPU.
func (b Backend) Shades(surface plot.Surface, grid plot.Grid, software bool) bool {
	return !surface.Stored() && b != CPU && (b != Auto || surface.SuitsShader(grid, software))
}

// Fill gives a grid the heights at its samples. A back end that is named and cannot do it is an error.
// One whose heights are not float64's gives way to the CPU; see [Filler.Mismatch].
func (f *Filler) Fill(job parallel.Job, surface plot.Surface, grid *plot.Grid) error {
	var candidates []Backend
	if f.backend.Shades(surface, *grid, f.driver.Software) {
		if candidates = []Backend{f.backend}; f.backend == Auto {
			candidates = slices.DeleteFunc(Available(f.driver), func(b Backend) bool { return b == CPU })
		}
	}
	for _, f.Used = range candidates {
		if err := f.Shade(job, f.Used, surface, grid); err != nil && f.backend != Auto || job.Err() != nil {
			return cmp.Or(job.Err(), err)
		} else if err != nil {
			continue
		}
		verdict := surface.Judge(*grid)
		if verdict == plot.Right {
			return nil
		}
		if f.mismatch == "" && (verdict == plot.Wrong || f.backend != Auto) {
			f.mismatch = fmt.Sprintf("The %s shader's heights did not match those in float64, so they were computed another way.", f.Used)
		}
	}
	f.Used, grid.Heights = CPU, surface.SampleAs(job, *grid)
	return job.Err()
}

// Mismatch is what to tell the user of a shader that was wrong. It is said only once.
func (f *Filler) Mismatch() (note string, found bool) {
	found, f.told = f.mismatch != "" && !f.told, f.mismatch != ""
	return f.mismatch, found
}

// Check refuses a back end that is named and could not compute a surface.
func (f *Filler) Check(surface plot.Surface) (err error) {
	if f.backend != Auto && f.backend.Shades(surface, plot.Grid{}, false) {
		_, err = f.spell(f.backend, surface)
	}
	return err
}
