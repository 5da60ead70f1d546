package overlay

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/scene"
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

// DrawCentre marks the weights through which the plane was laid, if there are such and no path ends there.
func DrawCentre(c *Context) {
	centre, found := c.Plot.Land.PlaneCentre()
	endsThere := func(path scene.Path) bool { return path.Start == nil && !path.Hidden }
	if !found || slices.ContainsFunc(c.Plot.Land.Scene.Paths, endsThere) {
		return
	}
	box, u := &c.Plot.Box, c.Pen.Unit
	position := box.Place(centre)
	spot := c.spot(position)
	if !box.Covers(centre) || position[2] > box.Ceiling() || position[2] < box.Floor() || !spot.Shown {
		return
	}
	c.Pen.Mark(spot, 7*u, theme.Highlight())
	name := "the model"
	if spot.Hidden {
		name += ", behind"
	}
	c.drawTag(tag{spot.At.Add(mgl32.Vec2{0, u}), spot.At.Sub(mgl32.Vec2{0, 3 * u}), theme.Highlight(), name})
}

// tag names what points from one pixel to another.
type tag struct {
	from, to mgl32.Vec2
	colour   color.NRGBA
	text     string
}

// drawTag puts a tag beyond the tip, or else beside it, or else further off.
func (c *Context) drawTag(t tag) {
	if t.to == t.from {
		return
	}
	u, size := c.Pen.Unit, c.tagSize(t.text)
	heading := t.to.Sub(t.from).Normalize()
	for _, gap := range []float32{9, 23, 37} {
		for _, turn := range []float32{0, 45, -45, 90, -90, 125, -125} {
			direction := mgl32.Rotate2D(mgl32.DegToRad(turn)).Mul2x1(heading)
			place := draw.Around(t.to.Add(direction.Mul(toOutline(size, direction)+gap*u)), size)
			if c.Placer.Claim(place) {
				c.fillTag(place, t.colour, t.text)
				return
			}
		}
	}
}

func (c *Context) tagFont() draw.Font { return c.Pen.Font(draw.Bold, 12) }

func (c *Context) tagSize(text string) mgl32.Vec2 {
	return mgl32.Vec2{c.Pen.Width(c.tagFont(), text) + 10*c.Pen.Unit, 18 * c.Pen.Unit}
}

func (c *Context) fillTag(place draw.Rect, colour color.NRGBA, text string) {
	c.Pen.Fill(place, theme.Fade(theme.PathOutline(), 0.85), 5*c.Pen.Unit)
	c.Pen.Label(c.tagFont(), place.Centre(), draw.Centre, colour, text)
}

// toOutline is how far a rectangle's outline is from its centre, in a unit direction.
func toOutline(size, direction mgl32.Vec2) float32 {
	return min(size[0]/2/max(mgl32.Abs(direction[0]), 1e-3), size[1]/2/max(mgl32.Abs(direction[1]), 1e-3))
}
