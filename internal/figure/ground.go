package figure

import (
	"math"
	"slices"

	"errorscape/internal/cores"
	"errorscape/internal/landscape"
	"errorscape/render"
)

// moment decides which surface is drawn.
type moment struct {
	land *landscape.Landscape
	path int
	step float64
}

func newMoment(land *landscape.Landscape, frame Frame) moment {
	if !land.Living {
		return moment{land: land}
	}
	return moment{land, frame.Selected, min(frame.Step, float64(land.Paths[frame.Selected].Steps()))}
}

// sampled is a moment's heights.
type sampled struct {
	moment
	surface landscape.Surface
	grid    landscape.Grid
	// rough says that there are fewer samples than the scene asks for.
	rough bool
}

// ground is the surface that stands in the box.
type ground struct {
	sampled
	// drawn is the surface itself, or the smooth one through a model's samples.
	drawn  landscape.Surface
	shadow landscape.Shadow
	relief *render.Relief
	// downhill is the field of arrows, once it has been shown.
	downhill *render.Lines
	// serial counts the surfaces so far.
	serial int
}

// The multiplications that a surface may take: one that is in motion, and one that the window waits for.
const (
	hurriedBudget = 1e7
	patientBudget = 1.5e8
)

func costly(land *landscape.Landscape) bool {
	side, counts := land.Surface(0, 0).Affordable(patientBudget), land.Scene.Surface.Grid
	return land.Cut != nil || !land.Surface(0, 0).Stored() && side*side < counts[0]*counts[1]
}

// Costly says that the whole grid would hold a window up. Its frames should be hurried, and then refined.
func (f *Figure) Costly() bool { return costly(f.Landscape) }

func (f *Figure) sample(m moment, hurried bool) (s sampled, err error) {
	s = sampled{moment: m, surface: m.land.Surface(m.path, m.step), grid: landscape.NewGrid(m.land.Scene.Surface)}
	if m.land.Cut != nil {
		if finest, whole := m.land.Finest(); whole || hurried {
			s.grid, s.rough = finest, !whole
			return s, f.filler.Check(s.surface)
		}
	} else if side := min(max(s.surface.Affordable(hurriedBudget), 9), 257); hurried && side < max(len(s.grid.X), len(s.grid.Y)) {
		s.grid, s.rough = s.grid.Within(side), true
	}
	if err = f.filler.Fill(cores.Now(), s.surface, &s.grid); err == nil && m.land.Cut != nil {
		m.land.Keep(s.grid)
	}
	return s, err
}

// mostPatched bounds the samples a side of a surface with holes, since its mesh has a vertex for each.
const mostPatched = 513

// raise stands a surface in the box.
func (f *Figure) raise(s sampled) {
	f.ground.release()
	f.ground = ground{sampled: s, serial: f.ground.serial + 1}
	s.surface, s.grid = s.surface.Smoothed(s.grid)
	f.ground.drawn, f.ground.shadow = s.surface, s.surface.Shadow(s.grid)
	torn := f.Prepared.span.Poles == [2]bool{true, true}
	if len(s.grid.Heights) > mostPatched*mostPatched && !f.Scene.HasNetwork() && (torn || slices.ContainsFunc(s.grid.Heights, math.IsNaN)) {
		s.grid = s.grid.Within(mostPatched)
		s.grid.Heights = s.surface.Sample(s.grid)
	}
	*f.Terrain = f.Terrain.Stand(s.grid)
	samples := render.Samples{Size: s.grid.Size(), Levels: f.Terrain.Levels}
	if shadow := f.ground.shadow; shadow.Units != nil {
		samples.Margins, samples.MarginsSize = shadow.Margins.Heights, shadow.Margins.Size()
	}
	if patch, needed := f.Terrain.Cut(s.surface, torn); needed {
		samples.Levels, samples.Shifts, samples.Triangles = patch.Levels, patch.Shifts, patch.Triangles
	}
	f.ground.relief = f.renderer.NewRelief(samples)
}

func (g *ground) release() {
	g.relief.Release()
	g.downhill.Release()
}

func (f *Figure) downhill() *render.Lines {
	if f.ground.downhill == nil {
		f.ground.downhill = render.NewLines(f.Terrain.Downhill(f.ground.drawn))
	}
	return f.ground.downhill
}

// show computes the surface of a frame, unless it stands there already.
func (f *Figure) show(land *landscape.Landscape, frame Frame) error {
	m := newMoment(land, frame)
	if m == f.ground.moment && (frame.Hurried || !f.ground.rough) {
		return nil
	}
	s, err := f.sample(m, frame.Hurried)
	if err == nil {
		f.raise(s)
	}
	return err
}

// Near is the point of the surface last drawn at x and y, or at the nearest sample if no other height is known.
func (f *Figure) Near(x, y float64) landscape.Point { return f.ground.drawn.Near(x, y) }

// Mismatch is what to tell the user of a shader that was wrong, once.
func (f *Figure) Mismatch() (note string, found bool) { return f.filler.Mismatch() }
