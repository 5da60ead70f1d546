package figure

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/theme"
)

const (
	barWidth    = 16
	barLabelGap = 9
	barName     = 21
)

func (p *Painter) colourBarWidth() float32 {
	scale, widest := p.figure.Terrain.Z, float32(0)
	for _, tick := range scale.Ticks() {
		widest = max(widest, p.Canvas.Width(p.font(canvas.Sans, tickSize), valueText(scale, tick, 0)))
	}
	return max((barWidth+barLabelGap)*p.layout.Unit+widest, p.axisName(2, barName).Width)
}

func (p *Painter) drawColourBar() {
	c, u, scale, area := p.Canvas, p.layout.Unit, p.figure.Terrain.Z, p.layout.colourBar
	if area.H() < 150*u {
		return
	}
	p.veil(area.Inset(-10*u, -10*u))
	p.axisName(2, barName).DrawFrom(area.CutTop(32 * u).Min)
	area.CutBottom(6 * u)
	bar := area.CutLeft(barWidth * u).Snapped()

	const bands = 32 // as many as the colour map has
	for i := range bands {
		top, bottom := float32(i)/bands, float32(i+1)/bands
		c.Gradient(canvas.XYWH(bar.Min[0], bar.Min[1]+top*bar.H(), bar.W(), bar.H()/bands), theme.Height(1-top), theme.Height(1-bottom))
	}
	for _, tick := range scale.Ticks() {
		y := bar.Max[1] - float32(scale.Fraction(tick))*bar.H()
		c.Fill(canvas.XYWH(bar.Max[0], y-0.6*u, 5*u, 1.2*u).Snapped(), p.theme.Axis, 0)
		c.Label(p.font(canvas.Sans, tickSize), mgl32.Vec2{bar.Max[0] + barLabelGap*u, y}, canvas.Left, p.theme.Muted, valueText(scale, tick, 0))
	}
}
