package plot

import (
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
)

// Deprecated: use Landscape.Progressive.
type Cut struct{ l *Landscape }

// Deprecated: use Landscape.FixPlane.
func (c *Cut) Fixed(m scene.Model) scene.Model { return c.l.FixPlane(m) }

// Deprecated: use HeightRange.
func (l *Landscape) Survey() (Span, error) { return l.HeightRange() }

// Deprecated: use CoarseSurface.
func (l *Landscape) Outline(path int, step float64) Surface { return l.CoarseSurface(path, step) }

// Deprecated: use PlaneCentre.
func (l *Landscape) Centre() Point { centre, _ := l.PlaneCentre(); return centre }

// Deprecated: use Sample.
func (l *Landscape) Keep(grid Grid) { l.recent.add(l.surface.Request(grid), grid.Heights) }

// Deprecated: use Heights.
func (s Surface) SampleAs(job parallel.Job, grid Grid) []float64 {
	heights, _ := s.Heights(job, grid)
	return heights
}

// Deprecated: use Shades.
func (s Surface) IsFormula() bool { return source.PropertiesOf(s.source).Singular }

// Deprecated: use DeadUnitMask.
type Shadow = DeadUnitMask

// Deprecated: use DeadUnitMask.
func (s Surface) Shadow(grid Grid) Shadow { return s.DeadUnitMask(grid) }

// Deprecated: use Outcome.
type Fate = Outcome

// Deprecated: use Outcome.
func (p Path) Fate(step int) Outcome { return p.Outcome(step) }

// Deprecated: use Outcome.
func (b *Box) Fate(path Path, step float64) Outcome { return b.Outcome(path, step) }

// Deprecated: use HasHistory.
func (p Path) Steered() bool { return p.HasHistory() }

// Deprecated: use Terrain.
func (b *Box) Stand(grid Grid) Terrain { return b.Terrain(grid) }

// Deprecated: use Clips.
func (b *Box) Cuts(span Span) [2]bool { return b.Clips(span) }

// Deprecated: use ClipsLevels.
func (b *Box) CutsLevels(levels []float32) [2]bool { return b.ClipsLevels(levels) }
