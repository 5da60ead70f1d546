package figure

import (
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/source/heights"
)

// Refinement is the work that replaces a rough surface by finer ones, and at last by the whole grid.
type Refinement struct {
	figure   *Figure
	from     sampled
	prepared *Prepared
}

// Fill gives a grid a surface's heights.
type Fill func(job parallel.Job, surface plot.Surface, grid *plot.Grid) error

// Refinement is needed if the surface last drawn was rough.
func (f *Figure) Refinement() (r Refinement, needed bool) {
	return Refinement{f, f.ground.sampled, f.Prepared}, f.ground.rough
}

// Wanted is false once the figure has another surface, or another box for it.
func (r Refinement) Wanted() bool {
	now := r.figure.ground.moment
	return now.land.SameSurface(r.from.land) && now.path == r.from.path && now.step == r.from.step && r.figure.Prepared.box == r.prepared.box
}

// Shades reports whether a back end would give any of the work to a shader.
func (r Refinement) Shades(backend heights.Backend) bool {
	return backend.Shades(r.from.surface, r.from.land.Grid(), r.figure.Driver.Software)
}

// mostOnScreen is the samples a side that a software renderer takes in without holding the window up.
const mostOnScreen = 769

// grids has sides that grow fourfold, so that all before the last take a fifteenth of its time.
func (r Refinement) grids() (grids []plot.Grid) {
	whole := r.from.land.Grid()
	if r.from.land.Cut == nil && r.figure.Driver.Software && !whole.Meshable() {
		whole = whole.Within(mostOnScreen)
	}
	grids = append(grids, whole)
	for side := (max(len(whole.X), len(whole.Y))-1)/4 + 1; r.from.land.Cut != nil && side > len(r.from.grid.X); side = (side-1)/4 + 1 {
		grids = append(grids, whole.Within(side))
	}
	slices.Reverse(grids)
	return grids
}

// Run is for another goroutine. It delivers functions, each of which stands a finer surface in the box if that is still wanted.
func (r Refinement) Run(job parallel.Job, fill Fill, deliver func(finish func())) error {
	grids := r.grids()
	for i, grid := range grids {
		s, part := r.from, job
		if s.rough = i < len(grids)-1; s.rough {
			part.Progress = func(float64) {}
		}
		if err := fill(part, s.surface, &grid); err != nil {
			return err
		}
		s.grid = grid
		stood := r.prepared.stand(s)
		deliver(func() {
			if s.land.Cut != nil {
				s.land.Keep(grid)
			}
			if r.Wanted() {
				stood.moment = r.figure.ground.moment
				r.figure.raise(stood)
			}
		})
	}
	return nil
}

// Complete computes a model's whole grid on the calling thread, and reports the share that is done.
func (f *Figure) Complete(progress func(done float64)) error {
	grid := plot.NewGrid(f.Landscape.Scene.Surface)
	err := f.filler.Fill(parallel.Watched(progress), f.ground.surface, &grid)
	if err == nil {
		f.Landscape.Keep(grid)
	}
	return err
}
