package figure

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

const (
	barThickness = 16
	barLabelGap  = 9
	barName      = 21
)

// colourScale is that of the height, or of the final loss if a map of that is shown.
func (p *Painter) colourScale() plot.Scale {
	if basins := p.figure.basins.shown; basins != nil {
		return basins.Scale
	}
	return p.figure.Terrain.Z
}

// final stands before the height's name when the colours are not the height.
const final = "final"

func (p *Painter) finalWidth() float32 {
	if p.figure.basins.shown == nil {
		return 0
	}
	return p.Canvas.Width(p.font(canvas.Sans, tickSize), final)
}

// cutColourBar takes the colour bar's room off the plot's right side, or off its foot.
func (p *Painter) cutColourBar(plot *canvas.Rect, upright bool) canvas.Rect {
	u, scale, widest := p.layout.Unit, p.colourScale(), float32(0)
	if !p.shows(scene.PartColourBar) {
		return canvas.Rect{}
	}
	if !upright {
		length := min(0.85*plot.W(), 480*u)
		strip := plot.CutBottom(62*u + p.barNameWidth(length))
		strip.CutTop(20 * u)
		return canvas.Around(strip.Centre(), mgl32.Vec2{length, strip.H()})
	}
	for _, tick := range scale.Ticks() {
		widest = max(widest, p.Canvas.Width(p.font(canvas.Sans, tickSize), valueText(scale, tick, 0)))
	}
	width, length := max((barThickness+barLabelGap)*u+widest, p.finalWidth()), min(0.8*(plot.H()-40*u), 420*u)
	if !p.isLong(2) {
		width = max(width, p.axisName(2, barName).Width)
	}
	strip := plot.CutRight(width + p.barNameWidth(length))
	strip.CutBottom(40 * u)
	return canvas.Around(strip.Centre(), mgl32.Vec2{strip.W(), length})
}

func (p *Painter) drawColourBar() {
	c, u, scale, area := p.Canvas, p.layout.Unit, p.colourScale(), p.layout.colourBar
	if max(area.W(), area.H()) < 150*u {
		return
	}
	p.veil(area.Inset(-10*u, -10*u))
	upright := area.H() > area.W()
	p.drawBarName(&area, upright)
	// The bar runs from low along length, and its labels are outward from there.
	var bar canvas.Rect
	var low, length, outward mgl32.Vec2
	if upright {
		area.CutBottom(6 * u)
		if p.cutEnds()[1] {
			area.CutTop((cutTip - 3) * u)
		}
		bar = area.CutLeft(barThickness * u).Snapped()
		low, length, outward = bar.Max, mgl32.Vec2{0, -bar.H()}, mgl32.Vec2{1, 0}
	} else {
		area.CutRight(16 * u)
		if p.cutEnds()[0] {
			area.CutLeft((cutTip - 3) * u)
		}
		bar = area.CutTop(barThickness * u).Snapped()
		low, length, outward = mgl32.Vec2{bar.Min[0], bar.Max[1]}, mgl32.Vec2{bar.W(), 0}, mgl32.Vec2{0, 1}
	}

	const bands = 32 // as many as the colour map has
	back, colours := outward.Mul(-min(bar.W(), bar.H())), theme.MapNamed(p.figure.Scene.Picture.Colours)
	for i := range bands {
		from, to := float32(i)/bands, float32(i+1)/bands
		c.Gradient(low.Add(length.Mul(from)), low.Add(length.Mul(to)), back, colours.At(from), colours.At(to))
	}
	p.drawCutTips(low, length, back)
	font, room := p.font(canvas.Sans, tickSize), labeller{bounds: p.layout.Figure, gap: 3 * u}
	for _, tick := range scale.Ticks() {
		at, text := low.Add(length.Mul(float32(scale.Fraction(tick)))), valueText(scale, tick, 0)
		c.Line(p.theme.Axis, 1.2*u, at, at.Add(outward.Mul(5*u)))
		if label, _ := beyond(at.Add(outward.Mul(barLabelGap*u)), outward, mgl32.Vec2{c.Width(font, text), font.CapHeight()}); room.claim(label) {
			c.Label(font, label.Centre(), canvas.Centre, p.theme.Muted, text)
		}
	}
}
