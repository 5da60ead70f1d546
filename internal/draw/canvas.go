package draw

import (
	"image"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/polyline"
)

// Canvas records a display list. Only one goroutine may use it at a time.
type Canvas struct {
	*Fonts
	list List
}

// NewCanvas starts an empty list.
func NewCanvas(fonts *Fonts) *Canvas { return &Canvas{Fonts: fonts} }

// List returns all that has been recorded. Later drawing leaves it as it is.
func (c *Canvas) List() List { return slices.Clip(c.list) }

// Reset starts a new list.
func (c *Canvas) Reset() { c.list = nil }

// Append paints another list.
func (c *Canvas) Append(list List) { c.list = append(c.list, list...) }

func (c *Canvas) add(op Op) { c.list = append(c.list, op) }

// nested returns what paint draws, as a list of its own.
func (c *Canvas) nested(paint func()) List {
	outer := c.list
	c.list = nil
	paint()
	inner := c.list
	c.list = outer
	return inner
}

// Clipped keeps what paint draws inside r.
func (c *Canvas) Clipped(r Rect, paint func()) { c.add(Clip{Rect: r, List: c.nested(paint)}) }

// Turned has paint draw around (0, 0), and then moves that to a point and turns it to read along a unit direction.
func (c *Canvas) Turned(at, direction mgl32.Vec2, paint func()) {
	c.add(Transform{Motion: Motion{Origin: at, Direction: direction}, List: c.nested(paint)})
}

// Faded gives what paint draws an opacity from 0 to 1. At 0 it does not call paint.
func (c *Canvas) Faded(opacity float32, paint func()) {
	switch {
	case opacity >= 1:
		paint()
	case opacity > 0:
		c.add(Fade{Opacity: opacity, List: c.nested(paint)})
	}
}

// Image stretches pixels over a rectangle. They must not change afterwards.
func (c *Canvas) Image(r Rect, pixels *image.RGBA) { c.add(Image{Rect: r, Pixels: pixels}) }

// Fill paints a rectangle with corners of a radius.
func (c *Canvas) Fill(r Rect, paint color.NRGBA, radius float32) {
	c.add(Fill{Shape: RoundedRect{r, radius}, Paint: paint})
}

// edgeInset moves an edge inwards, so that one of a pixel's width lies just inside its shape.
const edgeInset = 0.5

// Card paints a rounded rectangle with an edge.
func (c *Canvas) Card(r Rect, paint, edge color.NRGBA, radius, edgeWidth float32) {
	c.Fill(r, paint, radius)
	c.add(Stroke{Shape: RoundedRect{r.Inset(edgeInset, edgeInset), radius}, Paint: edge, Width: edgeWidth})
}

// Disc paints a circle.
func (c *Canvas) Disc(centre mgl32.Vec2, radius float32, paint color.NRGBA) {
	c.add(Fill{Shape: Disc{centre, radius}, Paint: paint})
}

// Ring strokes the edge of a circle.
func (c *Canvas) Ring(centre mgl32.Vec2, radius, width float32, paint color.NRGBA) {
	c.add(Stroke{Shape: Disc{centre, radius - edgeInset}, Paint: paint, Width: width})
}

// Gradient paints a level or upright band that changes colour from one point to
// another, and reaches across from the line between them.
func (c *Canvas) Gradient(from, to, across mgl32.Vec2, first, last color.NRGBA) {
	c.add(LinearGradient{Rect: Bounds(from, to.Add(across)), From: from, To: to, First: first, Last: last})
}

// Blend paints a disc whose colour runs from that of its rim to that of a circle inside it. Its edge is not smoothed.
func (c *Canvas) Blend(outer, inner Circle) { c.add(RadialGradient{Outer: outer, Inner: inner}) }

// Line strokes an open line through the points.
func (c *Canvas) Line(paint color.NRGBA, width float32, points ...mgl32.Vec2) {
	c.add(Stroke{Shape: Polyline(slices.Clone(points)), Paint: paint, Width: width})
}

// Jagged strokes a line that may turn back on itself, where Line would grow spikes.
// It leaves out the points that would not show.
func (c *Canvas) Jagged(paint color.NRGBA, width float32, points ...mgl32.Vec2) {
	c.Dashed(paint, width, nil, points...)
}

// Dashed is [Canvas.Jagged] with dashes that have round caps, if it has any.
func (c *Canvas) Dashed(paint color.NRGBA, width float32, dashes []float32, points ...mgl32.Vec2) {
	const tolerance = 0.1 // pixels
	kept := Polyline(polyline.Within(points, tolerance))
	c.add(Stroke{Shape: kept, Paint: paint, Width: width, RoundJoins: true, RoundCaps: dashes != nil, Dashes: dashes})
}

// Polygon paints a convex shape.
func (c *Canvas) Polygon(paint color.NRGBA, points ...mgl32.Vec2) {
	c.add(Fill{Shape: Polygon(slices.Clone(points)), Paint: paint})
}

// Arrowhead paints a triangle with its tip at a point, along a unit direction.
func (c *Canvas) Arrowhead(tip, direction mgl32.Vec2, length float32, paint color.NRGBA) {
	base := tip.Sub(direction.Mul(length))
	side := mgl32.Vec2{-direction[1], direction[0]}.Mul(0.45 * length)
	c.Polygon(paint, tip, base.Add(side), base.Sub(side))
}

// Text draws one line from the left end of its baseline. Only a font's markup gives a character a special meaning.
func (c *Canvas) Text(font Font, at mgl32.Vec2, paint color.NRGBA, text string) {
	if text == "" {
		return
	}
	if font.Markup != nil {
		font.Markup.Draw(c, font, at, paint, text)
		return
	}
	line := c.Shape(font, text)
	c.noteMissing(line.missing)
	c.add(Text{Line: line, At: at, Paint: paint})
}

// Alignments for [Canvas.Label]: the share of a line's width that lies to the left of its point.
const (
	Left   = 0
	Centre = 0.5
	Right  = 1
)

// Label draws one line with its capitals centred on a point's height, and aligned to the point.
func (c *Canvas) Label(font Font, at mgl32.Vec2, align float32, paint color.NRGBA, text string) {
	c.Text(font, mgl32.Vec2{at[0] - align*c.Width(font, text), at[1] + font.CapHeight()/2}, paint, text)
}

// Paragraph draws lines from the top of area, and takes their room off it.
// Lines that run from right to left begin under each other, at the right end of the widest.
func (c *Canvas) Paragraph(font Font, area *Rect, paint color.NRGBA, lines []string) {
	x := area.Min[0]
	var align float32 = Left
	if len(lines) > 1 && RightToLeft(lines[0]) {
		x += c.widest(font, lines)
		align = Right
	}
	for _, line := range lines {
		strip := area.CutTop(font.Leading())
		c.Label(font, mgl32.Vec2{x, strip.Centre()[1]}, align, paint, line)
	}
}

// DrawBlock draws a block with its middle at a point's height, and aligned to the point.
func (c *Canvas) DrawBlock(b Block, at mgl32.Vec2, align float32, paint color.NRGBA) {
	for i, line := range b.Lines {
		below := (float32(i) - float32(len(b.Lines)-1)/2) * b.Font.Pitch()
		c.Label(b.Font, at.Add(mgl32.Vec2{0, below}), align, paint, line)
	}
}
