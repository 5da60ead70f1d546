package overlay

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
	"errorscape/internal/picture"
)

// A ball's radius in units: from afar, and the bound that it keeps under however near it is.
const (
	ballRadius  = 10.5
	LargestBall = 20
)

// ball is where a path has got to. Its pen.Ball is on screen.
type ball struct {
	pen.Ball
	path int
	// position is the true point, on which the ball rests. It, centre and size, the radius, are in the box's units.
	position, centre mgl32.Vec3
	size             float32
	// contact is the pixel of the true point.
	contact         mgl32.Vec2
	hidden, jumping bool
	// halo is how far its colour reaches beyond its radius, so that it shows around the balls that lie on it.
	halo float32
}

// balls is in the order of drawing, with the hidden ones first.
func (p Paths) balls() []ball {
	var hidden, open []ball
	for _, path := range p.Order {
		b, shown := p.ball(path)
		switch {
		case shown && b.hidden:
			hidden = append(hidden, b)
		case shown:
			open = p.stacked(open, b)
		}
	}
	p.addHalos(hidden)
	p.addHalos(open)
	all := slices.Concat(hidden, open)
	if p.Pen.Theme.Patterned { // in which one more ring says as much as six
		for i := range all {
			all[i].halo = min(all[i].halo, 2.8*p.Pen.Unit)
		}
	}
	return all
}

// ball is smaller while it waits where its path left the plot.
func (p Paths) ball(path int) (b ball, shown bool) {
	position, placed := p.Plot.BallPosition(path, p.Step)
	if !placed || p.overHole(path, position) {
		return ball{}, false
	}
	scale := p.scale(position)
	radius := ballRadius * p.Pen.Unit * p.growth(mostBallGrowth, mostCrowdBallGrowth).At(scale)
	if _, waiting := p.Plot.Exits(path, p.Step); waiting {
		radius *= 0.8
	}
	b = ball{path: path, position: position, size: radius / scale}
	b.jumping = p.Plot.Box.Jumps(p.Plot.Paths[path], p.Step)
	b.centre = position.Add(p.upright(b).Mul(b.size * p.solidity()))
	spot := p.spot(b.centre)
	b.Ball = p.Plot.Ball(path, spot.At, radius)
	b.contact, _ = p.View.Project(position)
	b.hidden = spot.Hidden && p.spot(position).Hidden   // in a narrow valley its centre may be inside the wall
	return b, spot.Shown && p.inPicture(b.At, 3*radius) // which its shadow may still reach
}

// upright returns the direction from a ball's true point to its centre. It turns evenly during a jump.
func (p Paths) upright(b ball) mgl32.Vec3 {
	if !b.jumping {
		return p.groundNormal(b.position, b.size)
	}
	whole, share := math.Modf(p.Step)
	from, _ := p.Plot.Box.Position(p.Plot.Paths[b.path], whole)
	to, _ := p.Plot.Box.Position(p.Plot.Paths[b.path], whole+1)
	leaving, landing := p.groundNormal(from, b.size), p.groundNormal(to, b.size)
	return leaving.Add(landing.Sub(leaving).Mul(float32(share))).Normalize()
}

// groundNormal is that of the ground over a radius, so that a ball does not jerk in a valley narrower than itself.
func (c *Context) groundNormal(position mgl32.Vec3, radius float32) mgl32.Vec3 {
	normal := mgl32.Vec3{0, 0, radius}
	for axis := range 2 {
		var aside mgl32.Vec3
		aside[axis] = radius / 2
		fall := c.terrain().Foot(position.Sub(aside))[2] - c.terrain().Foot(position.Add(aside))[2]
		if !math.IsNaN(float64(fall)) {
			normal[axis] = fall
		}
	}
	return normal.Normalize()
}

// stacked puts a ball over the others, but under those that are wholly in front of it.
func (p Paths) stacked(balls []ball, b ball) []ball {
	if p.solidity() == 0 {
		return append(balls, b)
	}
	at := slices.IndexFunc(balls, func(other ball) bool {
		overlaps := other.At.Sub(b.At).Len() < other.Radius+b.Radius
		return overlaps && p.View.Depth(other.centre)+other.size < p.View.Depth(b.centre)-b.size
	})
	if at < 0 {
		at = len(balls)
	}
	return slices.Insert(balls, at, b)
}

// spheres returns the balls' solid parts. The outlines of the halos come first, so that they join into one.
func (p Paths) spheres(balls []ball) (spheres []picture.Ball) {
	u := p.Pen.Unit
	disc := func(b ball, radius float32, paint color.NRGBA) picture.Ball {
		sphere := picture.Ball{Centre: b.centre, Radius: radius, Core: paint, Outline: paint}
		if p.solidity() > 0 {
			sphere.Hiding = picture.HiddenInPart
		}
		return sphere
	}
	for _, b := range balls {
		if !b.hidden && b.halo > 0 {
			spheres = append(spheres, disc(b, b.Radius+b.halo, theme.PathOutline()))
		}
	}
	for _, b := range balls {
		if !b.hidden && b.halo > 0 {
			shell := disc(b, b.Radius+b.halo-1.2*u, p.style(b.path).Fill)
			shell.Lit = 0.7 * p.lighting()
			if p.Pen.Theme.Patterned { // whose shells are all white
				shell.Radius += 1.2 * u
				shell.Outline, shell.OutlineWidth = theme.PathOutline(), 0.9*u
			}
			spheres = append(spheres, shell)
		}
		sphere := disc(b, b.Radius, p.style(b.path).Fill)
		sphere.Outline = theme.PathOutline()
		sphere.OutlineWidth = 1.25 * u
		sphere.Lit = p.lighting() * min(0.5+0.2*b.Radius/(ballRadius*u), 1) // a small one keeps more of its colour
		if !b.hidden {
			sphere.HiddenOpacity = 0.85
		}
		partlySeen := b.hidden && p.solidity() > 0 // over the hill that hides its centre
		if b.halo < u && (!b.hidden || partlySeen) {
			spheres = append(spheres, sphere)
		}
	}
	return spheres
}

// shadows has one under each ball. It fades as the ball rises from the ground, and balls in a heap share theirs.
func (p Paths) shadows(balls []ball) (shadows []picture.Shadow) {
	cast := p.cast()
	if cast == nil {
		return nil
	}
	for _, b := range balls {
		foot := cast(b.position)
		altitude := mgl32.Abs(b.position[2]-foot[2]) / b.size
		heaped := min(b.halo/p.Pen.Unit, 1)
		opacity := 0.8 * p.shadowOpacity() * (1 - heaped) * (0.4 + 0.6/(1+altitude*altitude))
		if !(opacity > 0) { // as where the shadow falls off the surface
			continue
		}
		centre := foot.Add(p.groundNormal(foot, b.size).Mul(b.size))
		radius := min(b.size*p.scale(centre), LargestBall*p.Pen.Unit)
		shadows = append(shadows, picture.Shadow{Centre: centre, Radius: radius, Opacity: opacity})
	}
	return shadows
}

// drawBalls draws what is flat of the balls: their numbers, their badges, and the rings of the hidden ones.
func (p Paths) drawBalls(balls []ball) {
	for i, b := range balls {
		switch {
		case coverOf(balls, i) != i, !p.inPicture(b.At, -b.Radius/2):
		case b.hidden:
			covering := func(over ball) bool { return over.hidden && over.At.Sub(b.At).Len() < b.Radius }
			if !slices.ContainsFunc(balls[i+1:], covering) {
				b.Radius = min(0.9*b.Radius, 12*p.Pen.Unit)
				p.Pen.HiddenBall(b.Ball)
			}
		default:
			p.Pen.BallNumber(b.Ball, theme.PathOutline())
		}
	}
	p.drawHeapTags(balls)
	for _, b := range balls {
		if p.Plot.Paths[b.path].Failed(int(p.Step)) {
			corner := 0.7*b.Radius + 2.6*p.Pen.Unit
			drawCross(p.Pen, b.At.Add(mgl32.Vec2{corner, -corner}))
		}
	}
}

// drawCross draws the badge of a path that has diverged.
func drawCross(p pen.Pen, at mgl32.Vec2) {
	u := p.Unit
	p.Disc(at, 6*u, theme.PathOutline())
	for _, arm := range []mgl32.Vec2{{2.6 * u, 2.6 * u}, {2.6 * u, -2.6 * u}} {
		p.Line(theme.Highlight(), 1.6*u, at.Sub(arm), at.Add(arm))
	}
}
