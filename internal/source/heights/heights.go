// Package heights forwards to package gpu.
//
// Deprecated: use source.Sampler and package gpu.
package heights

import (
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/source"
	"errorscape/internal/source/gpu"
	"errorscape/render"
)

// Deprecated: use source.Backend.
type Backend source.Backend

// Deprecated: use those of package source.
const (
	Auto     Backend = "auto"
	Compute  Backend = "compute"
	Fragment Backend = "fragment"
	CPU      Backend = "cpu"
)

// Deprecated: use gpu.Backends.
func Available(driver render.Driver) (all []Backend) {
	for _, backend := range gpu.Backends(driver) {
		all = append(all, Backend(backend))
	}
	return all
}

// Deprecated: use plot.Surface.Shades.
func (b Backend) Shades(surface plot.Surface, grid plot.Grid, software bool) bool {
	if software {
		return surface.Shades(source.Backend(b), grid, source.Software)
	}
	return surface.Shades(source.Backend(b), grid, source.Hardware)
}

// Deprecated: use gpu.Sampler.
type Filler struct {
	*gpu.Sampler
	Used Backend
}

// Deprecated: use gpu.NewSampler.
func NewFiller(backend Backend) *Filler {
	return &Filler{Sampler: gpu.NewSampler(source.Backend(backend))}
}

// Deprecated: use plot.Landscape.Sample.
func (f *Filler) Fill(job parallel.Job, surface plot.Surface, grid *plot.Grid) error {
	result, err := f.Sample(job, surface.Request(*grid))
	grid.Heights, f.Used = result.Heights, Backend(result.Backend)
	return err
}

// Deprecated: use source.Sampler.Check.
func (f *Filler) Check(surface plot.Surface) error { return f.Sampler.Check(surface.Source()) }
