package figure

import (
	"slices"

	"errorscape/internal/cores"
	"errorscape/internal/heights"
	"errorscape/internal/landscape"
)

// Refinement is the work that replaces a rough surface by finer ones, and at last by the whole grid.
type Refinement struct {
	figure *Figure
	from   sampled
}

// Fill gives a grid a surface's heights.
type Fill func(job cores.Job, surface landscape.Surface, grid *landscape.Grid) error

// Refinement is needed if the surface last drawn was rough.
func (f *Figure) Refinement() (r Refinement, needed bool) {
	return Refinement{f, f.ground.sampled}, f.ground.rough
}

// Wanted is false once the figure has another surface.
func (r Refinement) Wanted() bool {
	now := r.figure.ground.moment
	return now.land.SameSurface(r.from.land) && now.path == r.from.path && now.step == r.from.step
}

// Shades reports whether a back end would give any of the work to a shader.
func (r Refinement) Shades(backend heights.Backend) bool {
	return backend.Shades(r.from.surface, landscape.NewGrid(r.from.land.Scene.Surface), r.figure.Driver.Software)
}

// grids has sides that grow fourfold, so that all before the last take a fifteenth of its time.
func (r Refinement) grids() (grids []landscape.Grid) {
	whole := landscape.NewGrid(r.from.land.Scene.Surface)
	grids = append(grids, whole)
	for side := (max(len(whole.X), len(whole.Y))-1)/4 + 1; r.from.land.Cut != nil && side > len(r.from.grid.X); side = (side-1)/4 + 1 {
		grids = append(grids, whole.Within(side))
	}
	slices.Reverse(grids)
	return grids
}

// Run is for another goroutine. It delivers functions, each of which stands a finer surface in the box if that is still wanted.
func (r Refinement) Run(job cores.Job, fill Fill, deliver func(finish func())) error {
	grids := r.grids()
	for i, grid := range grids {
		s, part := r.from, job
		if s.rough = i < len(grids)-1; s.rough {
			part.Progress = func(float64) {}
		}
		if err := fill(part, s.surface, &grid); err != nil {
			return err
		}
		deliver(func() {
			if s.grid = grid; s.land.Cut != nil {
				s.land.Keep(grid)
			}
			if r.Wanted() {
				s.moment = r.figure.ground.moment
				r.figure.raise(s)
			}
		})
	}
	return nil
}

// Complete computes a model's whole grid on the calling thread, and reports the share that is done.
func (f *Figure) Complete(progress func(done float64)) error {
	grid := landscape.NewGrid(f.Landscape.Scene.Surface)
	err := f.filler.Fill(cores.Watched(progress), f.ground.surface, &grid)
	if err == nil {
		f.Landscape.Keep(grid)
	}
	return err
}
