package contourmap

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
)

// These are the marks of marks.glsl.

func grey(shade, opacity float32) color.NRGBA {
	value := uint8(255*shade + 0.5)
	return color.NRGBA{R: value, G: value, B: value, A: uint8(255*opacity + 0.5)}
}

// cuts covers what lies under the floor and over the ceiling.
func (p *painter) cuts() (list draw.List) {
	rises := p.mesh.rises
	if p.Mesh.Cut[0] {
		beyond := p.mesh.field(func(i int) float32 { return p.projection.lowest - rises[i] })
		list = append(list, p.cut(beyond, false)...)
	}
	if p.Mesh.Cut[1] {
		beyond := p.mesh.field(func(i int) float32 { return rises[i] - p.projection.highest })
		list = append(list, p.cut(beyond, true)...)
	}
	return list
}

// cut marks where a field is positive. Basins keep their colours there.
func (p *painter) cut(beyond []float32, over bool) (list draw.List) {
	ground, stripe := theme.Cut(over)
	switch {
	case p.IsDrawing() && over:
		ground, stripe = grey(1, 1), grey(0, 1)
	case p.IsDrawing():
		ground, stripe = grey(0.3, 1), grey(1, 1)
	}
	var area draw.Path
	edge := line{width: 1.2 * p.LineWidth, within: p.fine, paintAt: plainPaint(grey(0.25, 0.8))}
	p.mesh.trace(beyond, []float32{0}, func(_ int, r ring) {
		p.fine.add(&area, r)
		edge.add(r)
	})
	if area != nil && p.Tint == nil {
		list = append(list, draw.Fill{Shape: area, Paint: ground})
		list = append(list, stroked(p.stripes(area, mgl32.Vec2{22, -22}), stripe, 1.4*p.LineWidth)...)
	}
	return append(list, edge.strokes()...)
}

// hatching stripes where a unit is dead, and draws a line round that.
func (p *painter) hatching() (list draw.List) {
	field := p.Mesh.Field
	if field.Hatching == nil {
		return nil
	}
	onDark, onLight, stripeOpacity := grey(1, 0.62), grey(0.1, 0.62), float32(0.6)
	if p.IsDrawing() {
		onDark, onLight, stripeOpacity = p.Ink, p.Ink, 1
	}
	m, margins := p.mesh, grid[float64]{field.HatchingSize, field.Hatching}
	inside := m.field(func(i int) float32 { return -margins.at(m.shares[i]) })
	stripe := func(side float32, ink color.NRGBA) {
		part := m.field(func(i int) float32 { return min(inside[i], side*(p.brightness(int32(i))-0.5)) })
		stripes := p.stripes(m.areas(part, []float32{0}, p.fine)[0], mgl32.Vec2{13, 13})
		list = append(list, stroked(stripes, theme.Fade(ink, stripeOpacity), 1.2*p.LineWidth)...)
	}
	stripe(-1, onDark)
	stripe(1, onLight)

	border := line{width: 1.6 * p.LineWidth, within: p.fine}
	border.paintAt = func(edge int32, _ color.NRGBA) color.NRGBA {
		if p.brightness(m.corners[edge]) < 0.5 {
			return onDark
		}
		return onLight
	}
	m.trace(inside, []float32{0}, func(_ int, r ring) { border.add(r) })
	return append(list, border.strokes()...)
}

// outline goes round a line drawing and its holes.
func (p *painter) outline() draw.List {
	if !p.IsDrawing() {
		return nil
	}
	return stroked(p.mesh.areas(p.mesh.rises, []float32{belowAll}, p.fine)[0], p.Ink, 2*p.LineWidth)
}
