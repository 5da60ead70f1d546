package overlay

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
)

// wholePlotScale is about how many units a unit of the box has in a view of the whole plot. Closer, solids grow.
const wholePlotScale = 280

// How much a ball and a trail grow at most, so that neither hides the small steps that a close view is for.
const (
	mostBallGrowth  = LargestBall / ballRadius
	mostTrailGrowth = 2.3
	// In a crowd they grow less, so that zigzags stay apart and the balls do not hide how the paths arrive.
	mostCrowdBallGrowth  = 1.05
	mostCrowdTrailGrowth = 1.1
)

// AddTo gives a surface the trails, dots, balls and shadows of the paths, whose [Paths.Draw] returned some targets.
func (p Paths) AddTo(s *picture.Surface, drawn Targets) {
	seen := p.seenTrails()
	s.Ribbons = append(s.Ribbons, p.groundRibbons(seen)...)
	s.Ribbons = append(s.Ribbons, p.dropRibbons(p.dropLines(drawn.balls))...)
	s.Ribbons = append(s.Ribbons, p.trailRibbons(seen)...)
	s.Shadows = p.shadows(drawn.balls)
	for i, path := range p.Order {
		if !p.Pen.Theme.Patterned { // whose steps have symbols
			s.Balls = append(s.Balls, p.stepDots(path, seen[i].landings)...)
		}
	}
	s.Balls = append(s.Balls, drawn.startDots...)
	s.Balls = append(s.Balls, p.spheres(drawn.balls)...)
}

// solidity is 1 for balls and trails with body, and falls to 0 as the plot turns into a map.
func (p Paths) solidity() float32 {
	if !p.Solid {
		return 0
	}
	return 1 - p.View.Parallel
}

// lighting is how far solids are shaded. A patterned theme's are nearly white, so that their numbers stay clear.
func (p Paths) lighting() float32 {
	if p.Pen.Theme.Patterned {
		return 0.3 * p.solidity()
	}
	return p.solidity()
}

// shadowOpacity is 1 where shadows are at full strength.
func (p Paths) shadowOpacity() float32 {
	if !p.Shadows || p.Pen.Theme.Patterned { // in which they would be blots
		return 0
	}
	return p.solidity()
}

// growth is that of a solid which may grow by one factor, or in a crowd by another.
func (p Paths) growth(most, inCrowd float32) picture.Growth {
	if p.crowded() {
		most = inCrowd
	}
	return picture.Growth{From: wholePlotScale * p.Pen.Unit, Most: 1 + (most-1)*p.solidity()}
}

// nearness runs from 0 to 1 as a solid at the camera's target grows from one factor to another.
func (p Paths) nearness(from, to float32) float32 {
	const inCrowd = 1.4
	return ramp(p.growth(mostTrailGrowth, inCrowd).At(p.scale(p.View.Target)), from, to)
}

// ramp is 0 up to one value, and 1 from a greater one.
func ramp(value, zero, one float32) float32 { return mgl32.Clamp((value-zero)/(one-zero), 0, 1) }

// tubeGrowth is that of a trail.
func (p Paths) tubeGrowth() picture.Growth { return p.growth(mostTrailGrowth, mostCrowdTrailGrowth) }

// trailPaint brightens a path's colour as the camera nears, since a valley is dark and a tube is partly in shade.
func (p Paths) trailPaint(path int) color.NRGBA {
	return theme.Mix(p.style(path).Line, theme.BrightPath(p.Plot.Number(path)-1), p.closeness())
}

// closeness is 0 where the paths look as in a view of the whole plot, and 1 where they look as up close.
func (p Paths) closeness() float32 { return p.nearness(1.15, 1.3) }

// trailGrowth returns the factor by which a trail and its dots have grown at a position.
func (p Paths) trailGrowth(position mgl32.Vec3) float32 {
	return p.tubeGrowth().At(p.scale(position))
}

// dot returns a bead on a trail, whose radius is given as seen from afar.
func (p Paths) dot(position mgl32.Vec3, radius float32, paint color.NRGBA) picture.Ball {
	return picture.Ball{
		Centre:       position,
		Radius:       radius * p.trailGrowth(position),
		OutlineWidth: min(0.25*radius, p.Pen.Unit),
		Core:         paint,
		Outline:      theme.PathOutline(),
		Lit:          p.lighting(),
		Hiding:       picture.HiddenWhole,
	}
}
