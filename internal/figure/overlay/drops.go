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

// dropRibbon returns one ribbon for all the lines, or none.
func (p Paths) dropRibbon(lines [][2]mgl32.Vec4) []picture.Ribbon {
	if lines == nil {
		return nil
	}
	cache := p.cache()
	if cache.drops == nil || !slices.Equal(cache.drops.Segments, lines) {
		cache.drops = &picture.Lines{Segments: lines}
	}
	return []picture.Ribbon{{
		Lines:         cache.drops,
		Until:         1,
		Core:          theme.Highlight(),
		Outline:       theme.PathOutline(),
		Width:         3 * p.Pen.Unit,
		OutlineWidth:  0.9 * p.Pen.Unit,
		HiddenOpacity: 0.9,
	}}
}

// dropFeet returns a dot for where each line meets the surface in plain sight.
func (p Paths) dropFeet(lines [][2]mgl32.Vec4) (dots []picture.Ball) {
	for _, line := range lines {
		dot := p.dot(line[1].Vec3(), 2.8*p.Pen.Unit, theme.Highlight())
		dot.Lit = 0
		dot.HiddenOpacity = 0
		dots = append(dots, dot)
	}
	return dots
}
