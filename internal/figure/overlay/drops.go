package overlay

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
)

// dropLines ties the balls and their trails, which keep their true heights, to a surface that they leave.
// Each line ends on the surface. A ball that jumps has none, since it is not at any height of its own.
func (p Paths) dropLines(balls []ball) (lines [][2]mgl32.Vec4) {
	for _, b := range balls {
		if _, waiting := p.Plot.Exits(b.path, p.Step); !b.jumping && !waiting {
			lines = p.appendDropLine(lines, b.position)
		}
	}
	for _, path := range p.Order {
		crowded := len(p.Plot.Paths) > 3 && (path != p.Selected || p.Plot.IsRace())
		leavesSurface := p.Plot.Land.Moving || p.Plot.Paths[path].Projected
		if crowded || !leavesSurface {
			continue
		}
		for _, step := range p.Plot.Trails[path].Milestones {
			position, inside := p.terrain().Position(p.Plot.Paths[path], float64(step))
			if inside && float64(step) < p.Step {
				lines = p.appendDropLine(lines, position)
			}
		}
	}
	return lines
}

func (p Paths) appendDropLine(lines [][2]mgl32.Vec4, position mgl32.Vec3) [][2]mgl32.Vec4 {
	foot := p.terrain().Foot(position)
	from, fromSeen := p.View.Project(position)
	to, toSeen := p.View.Project(foot)
	longEnough := from.Sub(to).Len() >= 5*p.Pen.Unit*p.trailGrowth(foot) // and not NaN, as over a hole
	if !fromSeen || !toSeen || !longEnough || foot[2] == p.terrain().Ceiling() {
		return lines
	}
	return append(lines, [2]mgl32.Vec4{position.Vec4(0), foot.Vec4(0)})
}

// dropCache keeps the last frame's drop lines, so that a renderer sees that they are the same.
type dropCache struct{ lines, feet *picture.Lines }

// dropRibbons returns one for all the lines, and one of a dot where each meets the surface in plain sight.
func (p Paths) dropRibbons(lines [][2]mgl32.Vec4) []picture.Ribbon {
	if lines == nil {
		return nil
	}
	cache := &p.cache().drops
	if cache.lines == nil || !slices.Equal(cache.lines.Segments, lines) {
		*cache = dropCache{lines: &picture.Lines{Segments: lines}, feet: &picture.Lines{}}
		for _, line := range lines {
			cache.feet.Segments = append(cache.feet.Segments, [2]mgl32.Vec4{line[1], line[1]})
		}
	}
	u, style := p.Pen.Unit, p.Pen.Theme.Plain()
	thread := picture.Ribbon{Until: 1, Core: style.Line, Outline: style.Casing, OutlineWidth: 0.8 * u}
	dots := thread
	thread.Lines = cache.lines
	thread.Core = theme.Fade(thread.Core, 0.85)
	thread.Outline = theme.Fade(thread.Outline, 0.4)
	thread.Width = 2.8 * u
	thread.HiddenOpacity = hiddenOpacity
	dots.Lines = cache.feet
	dots.Width = 5 * u
	dots.Growth = p.tubeGrowth()
	return []picture.Ribbon{thread, dots}
}
