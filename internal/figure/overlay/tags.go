package overlay

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// tag names what points from one pixel to another.
type tag struct {
	from, to mgl32.Vec2
	colour   color.NRGBA
	text     string
}

// drawTag puts a tag beyond the tip, or else beside it, or else further off. If it can, it keeps within the plot's
// outline at a level of the box.
func (c *Context) drawTag(t tag, level float32) {
	if t.to == t.from {
		return
	}
	u, size := c.Pen.Unit, c.tagSize(t.text)
	heading := t.to.Sub(t.from).Normalize()
	var inside, outside []draw.Rect
	for _, gap := range []float32{9, 23, 37} {
		for _, turn := range []float32{0, 45, -45, 90, -90, 125, -125} {
			direction := mgl32.Rotate2D(mgl32.DegToRad(turn)).Mul2x1(heading)
			card := draw.Around(t.to.Add(direction.Mul(toOutline(size, direction)+gap*u)), size)
			if c.overPlot(card, level) {
				inside = append(inside, card)
			} else {
				outside = append(outside, card)
			}
		}
	}
	c.placeTag(append(inside, outside...), t.colour, t.text)
}

// overPlot reports whether a card is within the plot's outline at a level of the box.
func (c *Context) overPlot(card draw.Rect, level float32) bool {
	half := c.Plot.Box.Half
	for _, x := range []float32{card.Min[0], card.Max[0]} {
		for _, y := range []float32{card.Min[1], card.Max[1]} {
			ray := c.View.Ray(mgl32.Vec2{x, y})
			at := ray.Origin.Add(ray.Direction.Mul((level - ray.Origin[2]) / ray.Direction[2]))
			if !(mgl32.Abs(at[0]) <= half[0] && mgl32.Abs(at[1]) <= half[1]) {
				return false
			}
		}
	}
	return true
}

// placeTag writes on the first of some cards that is free, if any is.
func (c *Context) placeTag(cards []draw.Rect, colour color.NRGBA, text string) {
	for _, card := range cards {
		if c.Placer.Claim(card) {
			c.Pen.Fill(card, c.Pen.Theme.TagGround(), 5*c.Pen.Unit)
			c.Pen.Label(c.tagFont(), card.Centre(), draw.Centre, colour, text)
			return
		}
	}
}

func (c *Context) tagFont() draw.Font { return c.Pen.Font(draw.Bold, 13) }

func (c *Context) tagSize(text string) mgl32.Vec2 {
	return mgl32.Vec2{c.Pen.Width(c.tagFont(), text) + 10*c.Pen.Unit, 19 * c.Pen.Unit}
}

// toOutline is how far a rectangle's outline is from its centre, in a unit direction.
func toOutline(size, direction mgl32.Vec2) float32 {
	return min(size[0]/2/max(mgl32.Abs(direction[0]), 1e-3), size[1]/2/max(mgl32.Abs(direction[1]), 1e-3))
}
