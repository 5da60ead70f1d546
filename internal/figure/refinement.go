package figure

import (
	"errorscape/internal/figure/surface"
	"errorscape/internal/parallel"
	"errorscape/internal/source"
)

// Refinement is the work that replaces a plot's rough surface by finer ones, and at last by the whole grid.
type Refinement struct {
	plot     *Plot
	rough    surface.Samples
	prepared *Prepared
}

// Refinement is needed if the surface last shown was rough.
func (p *Plot) Refinement() (r Refinement, needed bool) {
	return Refinement{plot: p, rough: p.samples, prepared: p.Prepared}, p.samples.Rough
}

// Wanted turns false once the plot has another surface, or another box for it. It is for the figure's goroutine.
func (r Refinement) Wanted() bool {
	return r.plot.samples.SameSurface(r.rough.Moment) && r.plot.Prepared.box == r.prepared.box
}

// Shades reports whether a back end would give any of the work to a shader.
// Software reports that the CPU would run that, and draws the window.
func (r Refinement) Shades(backend source.Backend, software bool) bool {
	device := source.Hardware
	if software {
		device = source.Software
	}
	return r.rough.Surface.Shades(backend, r.rough.Land.Grid(), device)
}

// Run samples in the background. Each function that it delivers shows a finer surface if that is still wanted, and
// must be called on the goroutine that owns the figure. Only the last grid reports its progress.
func (r Refinement) Run(job parallel.Job, sampler source.Sampler, software bool, deliver func(finish func())) error {
	grids := r.rough.FinerGrids(software)
	for i, grid := range grids {
		finer, part := r.rough, job
		finer.Rough = i < len(grids)-1
		if finer.Rough {
			part.Progress = func(float64) {}
		}
		sampled, err := finer.Land.Sample(part, sampler, finer.Surface, grid)
		if err != nil {
			return err
		}
		finer.Grid = sampled
		mesh := r.prepared.buildMesh(finer)
		deliver(func() {
			if r.Wanted() {
				finer.Moment = r.plot.samples.Moment // whose paths may have changed
				r.plot.show(finer, mesh)
			}
		})
	}
	return nil
}

// Complete computes the whole grid of the surface last shown, so that a slow one can have a progress bar of its own.
// The next frame that is not hurried then finds it ready.
func (p *Plot) Complete(job parallel.Job) error {
	_, err := surface.Sample(job, p.sampler, p.samples.Moment, false)
	return err
}
