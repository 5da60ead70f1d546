package figure

import (
	"slices"

	"errorscape/internal/figure/surface"
	"errorscape/internal/parallel"
	"errorscape/internal/source"
)

// Refinement is the work that replaces a plot's rough surface by finer ones, and at last by the whole grid.
type Refinement struct {
	plot     *Plot
	rough    surface.Samples
	prepared *PreparedPlot
}

// Refinement is that of the first plot whose surface was last shown rough. It is needed if there is one.
func (f *Figure) Refinement() (r Refinement, needed bool) {
	for _, p := range f.Plots {
		if p.samples.Rough {
			return Refinement{plot: p, rough: p.samples, prepared: p.Prepared}, true
		}
	}
	return Refinement{}, false
}

// lendMeshes gives a refined surface to the other plots that have it rough.
func (f *Figure) lendMeshes(finest *Plot) {
	for _, p := range f.Plots {
		if p != finest && p.samples.Rough {
			p.borrowFrom(finest, p.samples.Moment)
		}
	}
}

// Wanted turns false once the plot has another surface, or another box for it. It is for the figure's goroutine.
func (r Refinement) Wanted() bool {
	return slices.Contains(r.plot.figure.Plots, r.plot) &&
		r.plot.samples.SameSurface(r.rough.Moment) && r.plot.Prepared.box == r.prepared.box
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
				r.plot.figure.lendMeshes(r.plot)
			}
		})
	}
	return nil
}

// Complete computes the whole grid of the surface last shown, so that a slow one can have a progress bar of its own.
// The next frame that is not hurried then finds it ready.
func (p *Plot) Complete(job parallel.Job) error {
	_, err := surface.Sample(job, p.figure.sampler, p.samples.Moment, surface.Patient)
	return err
}
