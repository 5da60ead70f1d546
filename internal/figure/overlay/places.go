package overlay

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/source"
)

// DrawDeadUnitLabel names the hatched part of the surface, if there is one. It moves up to clear the balls.
func DrawDeadUnitLabel(c *Context, paths Targets) {
	const text = "ReLU off"
	mask := c.Mesh.DeadUnits
	if mask.Units == nil {
		return
	}
	spot := c.spot(c.onSurface(mask.X, mask.Y))
	if !spot.Shown || spot.Hidden {
		return
	}
	p := c.Pen
	font := p.Font(draw.Bold, 13)
	size := mgl32.Vec2{p.Width(font, text) + font.Size, 1.65 * font.Size}
	card := draw.Around(spot.At, size)
	for _, b := range paths.balls {
		if card.Inset(-b.Radius, -b.Radius).Contains(b.At) {
			card = draw.Around(mgl32.Vec2{spot.At[0], b.At[1] - b.Radius - size[1]/2}, size)
		}
	}
	p.Fill(card, theme.Fade(p.Theme.Background, 0.92), 0.4*font.Size)
	p.Label(font, card.Centre(), draw.Centre, p.Theme.Ink, text)
}

// DrawMarks marks the plot's named places, such as the weights through which the plane was laid.
func DrawMarks(c *Context) {
	for _, mark := range c.Plot.Marks() {
		drawMark(c, mark)
	}
}

func drawMark(c *Context, mark source.Mark) {
	box, u := &c.Plot.Box, c.Pen.Unit
	position := box.Place(mark.Point)
	spot := c.spot(position)
	if !(position[2] <= box.Ceiling() && position[2] >= box.Floor()) || !spot.Shown {
		return
	}
	rise := 3 * u
	if c.endsAt(position) { // whose ball marks the place
		rise = 22 * u
	} else {
		c.Pen.Mark(spot, 7*u, theme.Highlight())
	}
	name := mark.Name
	if spot.Hidden {
		name += ", behind"
	}
	from, to := spot.At.Add(mgl32.Vec2{0, u}), spot.At.Sub(mgl32.Vec2{0, rise})
	c.drawTag(tag{from, to, c.Pen.Theme.Plain().Line, name}, position[2])
	c.Placer.Take(draw.Around(spot.At, mgl32.Vec2{14 * u, 14 * u}))
}

// endsAt reports whether a path that is shown ends at a position in the box, as far as the eye can tell.
func (c *Context) endsAt(position mgl32.Vec3) bool {
	const near = 0.02
	for i, path := range c.Plot.Paths {
		if !c.Plot.Hidden(i) && c.Plot.Box.Place(path.Points[path.Steps()]).Sub(position).Len() < near {
			return true
		}
	}
	return false
}
