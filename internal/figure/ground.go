package figure

import (
	"image"
	"math"
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/render"
)

// moment decides which surface is drawn.
type moment struct {
	land *plot.Landscape
	path int
	step float64
}

func newMoment(land *plot.Landscape, frame Frame) moment {
	if !land.Living {
		return moment{land: land}
	}
	return moment{land, frame.Selected, min(frame.Step, float64(land.Paths[frame.Selected].Steps()))}
}

// sampled is a moment's heights.
type sampled struct {
	moment
	surface plot.Surface
	grid    plot.Grid
	// rough says that there are fewer samples than the scene asks for.
	rough bool
}

// ground is the surface that stands in the box.
type ground struct {
	standing
	relief, draftRelief *render.Relief
	// downhill is the field of arrows, once it has been shown.
	downhill *render.Lines
	// serial counts the surfaces so far.
	serial int
}

// The multiplications that a surface may take: one that is in motion, and one that the window waits for.
const (
	hurriedBudget = 1e7
	patientBudget = 3e7
	// patientSide bounds its samples too, since each has to be handed to the renderer.
	patientSide = 400
)

func costly(land *plot.Landscape) bool {
	surface, size := land.Surface(0, 0), land.Grid().Size()
	side := min(surface.Affordable(patientBudget), patientSide)
	return land.Cut != nil || surface.SlowToCompile() || side*side < size.X*size.Y
}

// Costly says that the whole grid would hold a window up. Its frames should be hurried, and then refined.
func (f *Figure) Costly() bool { return costly(f.Landscape) }

func (f *Figure) sample(m moment, hurried bool) (s sampled, err error) {
	s = sampled{moment: m, surface: m.land.Surface(m.path, m.step), grid: m.land.Grid()}
	if m.land.Cut != nil {
		if finest, whole := m.land.Finest(); whole || hurried {
			s.grid, s.rough = finest, !whole
			return s, f.filler.Check(s.surface)
		}
	} else if side := min(max(s.surface.Affordable(hurriedBudget), 9), 257); hurried && side < max(len(s.grid.X), len(s.grid.Y)) {
		s.grid, s.rough = s.grid.Within(side), true
	}
	if hurried && s.surface.SlowToCompile() {
		s.grid.Heights, s.rough = s.surface.Sample(s.grid), true
		return s, f.filler.Check(s.surface)
	}
	if err = f.filler.Fill(parallel.Now(), s.surface, &s.grid); err == nil && m.land.Cut != nil {
		m.land.Keep(s.grid)
	}
	return s, err
}

// mostPatched is the samples a side of a surface with holes that has too many for its mesh to have a vertex for each.
const mostPatched = 513

// standing is a surface that is ready to be drawn in a box. Making one needs no GL.
type standing struct {
	sampled
	// drawn is the surface itself, or the smooth one through a model's samples.
	drawn   plot.Surface
	shadow  plot.Shadow
	terrain plot.Terrain
	samples render.Samples
	// draft is nil unless the samples have holes, and are too many for a software renderer in motion.
	draft *render.Samples
}

func (p *Prepared) stand(s sampled) standing {
	surface, grid := s.surface.Smoothed(s.grid, p.box.Z.Log)
	torn := p.span.Poles == [2]bool{true, true}
	patched := !p.scene.HasNetwork() && (torn || slices.ContainsFunc(grid.Heights, math.IsNaN))
	resampled := func(side int) plot.Grid {
		coarser := grid.Within(side)
		coarser.Heights = surface.Sample(coarser)
		return coarser
	}
	if patched && !grid.Meshable() {
		grid = resampled(mostPatched)
	}
	stood := standing{sampled: s, drawn: surface, shadow: surface.Shadow(grid), terrain: p.box.Stand(grid)}
	stood.samples = samplesOf(&stood.terrain, surface, torn)
	if patched { // whose rims may reach further than its samples
		stood.terrain.Cut = p.box.CutsLevels(stood.samples.Levels)
	}
	if stood.shadow.Units != nil {
		stood.samples.Margins, stood.samples.MarginsSize = stood.shadow.Margins.Heights, stood.shadow.Margins.Size()
	}
	if s.land.Refined() && !s.rough {
		stood.samples.Cells = grid.Size().Sub(image.Pt(1, 1))
		if patched {
			coarse := p.box.Stand(resampled(scene.DefaultGrid))
			stood.draft = new(samplesOf(&coarse, surface, torn))
		}
	}
	return stood
}

func samplesOf(t *plot.Terrain, surface plot.Surface, torn bool) render.Samples {
	samples := render.Samples{Size: t.Grid.Size(), Levels: t.Levels, Cells: t.MeshCells()}
	if patch, needed := t.Patch(surface, torn); needed {
		samples.Levels, samples.Shifts, samples.Triangles = patch.Levels, patch.Shifts, patch.Triangles
		t.Rimmed = patch.Levels
	}
	return samples
}

func (f *Figure) raise(s standing) {
	f.ground.release()
	f.ground = ground{standing: s, relief: f.renderer.NewRelief(s.samples), serial: f.ground.serial + 1}
	*f.Terrain = s.terrain
}

// relief is the ground's, or for a draft, a coarser one if there is one.
func (f *Figure) relief(draft bool) *render.Relief {
	g := &f.ground
	if !draft || g.draft == nil {
		return g.relief
	}
	if g.draftRelief == nil {
		g.draftRelief = f.renderer.NewRelief(*g.draft)
	}
	return g.draftRelief
}

func (g *ground) release() {
	g.relief.Release()
	g.draftRelief.Release()
	g.downhill.Release()
}

func (f *Figure) downhill() *render.Lines {
	if f.ground.downhill == nil {
		f.ground.downhill = render.NewLines(f.Terrain.Downhill(f.ground.drawn))
	}
	return f.ground.downhill
}

// show computes the surface of a frame, unless it stands there already.
func (f *Figure) show(land *plot.Landscape, frame Frame) error {
	m := newMoment(land, frame)
	if m == f.ground.moment && (frame.Hurried || !f.ground.rough) {
		return nil
	}
	s, err := f.sample(m, frame.Hurried)
	if err == nil {
		f.raise(f.Prepared.stand(s))
	}
	return err
}

// Near is the point of the surface last drawn at x and y, or at the nearest sample if no other height is known.
func (f *Figure) Near(x, y float64) plot.Point { return f.ground.drawn.Near(x, y) }

// Mismatch is what to tell the user of a shader that was wrong, once.
func (f *Figure) Mismatch() (note string, found bool) { return f.filler.Mismatch() }
