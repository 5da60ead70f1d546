package curve

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

func (c *Chart) markFont() draw.Font { return c.pen.Font(draw.Sans, c.pen.Either(wordSize, 14)) }

// drawPlaces draws a thin upright line at each named place of a function of one variable, with its name on top.
func (d *Drawing) drawPlaces() {
	if d.isSection() {
		return
	}
	p, font := d.pen, d.markFont()
	marks := d.Plot.Marks()
	for _, mark := range marks {
		x := d.place(mark.Point).pixel()[0]
		top := mgl32.Vec2{x, d.frame.Min[1] + font.Pitch()}
		p.Line(p.Theme.Axis, 1.2*p.Unit, top, mgl32.Vec2{x, d.frame.Max[1]})
		d.drawPlaceName(p.Shorten(font, mark.Name, d.frame.W()/float32(len(marks))), x)
	}
}

// drawPlaceName centres a name over its line, or else moves it aside or down until it is free.
func (d *Drawing) drawPlaceName(name string, x float32) {
	p, font := d.pen, d.markFont()
	size := mgl32.Vec2{p.Width(font, name), 1.2 * font.CapHeight()}
	inset := 4 * p.Unit
	for row := range 3 {
		for _, align := range []float32{draw.Centre, draw.Left, draw.Right} {
			left := mgl32.Clamp(x-align*size[0], d.frame.Min[0]+inset, d.frame.Max[0]-inset-size[0])
			room := draw.XYWH(left, d.frame.Min[1]+inset+float32(row)*font.Pitch(), size[0], size[1])
			if d.placer.Claim(room) {
				d.ground(room)
				p.Label(font, room.Centre(), draw.Centre, p.Theme.Ink, name)
				return
			}
		}
	}
}
