package figure

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/plot"
)

// DrawReadout marks a pixel, and shows beside it the point of the surface that is there.
func (p *Painter) DrawReadout(pixel mgl32.Vec2, point plot.Point) {
	c, u, font := p.Canvas, p.layout.Unit, p.font(canvas.Sans, legendText)
	c.Disc(pixel, 4.5*u, theme.PathOutline())
	c.Disc(pixel, 3.2*u, theme.Highlight())

	var texts [3]string
	var names [3]typeset.Box
	var nameWidth, textWidth float32
	for axis, value := range point.Values() {
		texts[axis] = valueText(scales(p.figure.Terrain)[axis], value, legendDigits)
		names[axis] = p.fittedName(axis, legendNames*u, mgl32.Vec2{0.35 * p.layout.Figure.W()}, canvas.Left)
		nameWidth, textWidth = max(nameWidth, names[axis].Width), max(textWidth, c.Width(font, texts[axis]))
	}
	size := mgl32.Vec2{nameWidth + textWidth + 34*u, (3*legendRowHeight + 10) * u}
	corner := pixel.Add(mgl32.Vec2{16 * u, 16 * u})
	for i, limit := range [2]float32{p.layout.Figure.Max[0], p.layout.Figure.Max[1] - p.layout.FigureControls.H() - p.layout.Drawer.H()} {
		if corner[i]+size[i] > limit {
			corner[i] -= size[i] + 32*u
		}
	}
	card := canvas.Rect{Min: corner, Max: corner.Add(size)}.Snapped()
	c.Card(card, p.theme.Raised, p.theme.Rule, 7*u, u)
	card = card.Inset(legendPadding*u, 5*u)
	for axis, text := range texts {
		middle := card.CutTop(legendRowHeight * u).Centre()[1]
		names[axis].Draw(mgl32.Vec2{card.Min[0], middle + font.CapHeight()/2})
		c.Label(font, mgl32.Vec2{card.Max[0], middle}, canvas.Right, p.theme.Ink, text)
	}
}
