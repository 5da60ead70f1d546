package function

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/halftone"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
	"errorscape/internal/teach/notation"
)

// layerValues is what the first units of a hidden layer compute.
type layerValues struct {
	// span is the scale that they share.
	span span
	// values has a coarse probe's for each unit, and maps has them as images if there are two inputs.
	values [][]float32
	maps   []*image.RGBA
}

func (s *Subject) newLayerValues(v view, layer int, values [][]float32) layerValues {
	own := layerValues{values: values}
	var bounded bool
	if own.span, bounded = bounds(s.task.Network.Layers[layer].Activation); !bounded {
		own.span = spanFromZero(values)
	}
	if s.hasOneInput() {
		return own
	}
	colours := newRamp(v.theme.Activation)
	for _, unit := range values {
		painted := colours.paint(v.unitSize, unit, own.span)
		own.maps = append(own.maps, v.shown(painted, v.tile, halftone.Uniform(theme.ValuePattern())))
	}
	return own
}

// spanFromZero covers 0 and all finite values.
func spanFromZero(values [][]float32) span {
	var lo, hi float32
	for _, unit := range values {
		for _, value := range unit {
			if (value < lo || value > hi) && finite(value) {
				lo, hi = min(lo, value), max(hi, value)
			}
		}
	}
	if hi-lo < 1e-30 {
		return span{0, 1}
	}
	return span{float64(lo), float64(hi)}
}

// drawUnits draws a small map or curve for each unit, over the same inputs as the chart.
func (s *Subject) drawUnits(p pen.Pen, e *evaluation, layout unitLayout) {
	for l, group := range layout.groups {
		layer := e.layers[l]
		s.drawCaption(p, group, layer.span)
		for unit, tile := range group.tiles {
			if s.hasOneInput() {
				s.drawUnitCurve(p, e, tile, layer.values[unit], layer.span)
			} else {
				drawSamples(p, tile, layer.maps[unit])
			}
			drawFrame(p, tile, p.Theme.Faint)
			if group.nameLines > 0 {
				drawUnitName(p, tile.Inset((tile.W()-group.cell)/2, 0), s.UnitNames[l][unit], group.nameLines)
			}
		}
	}
	if layout.omitted != "" {
		p.Label(p.Font(draw.Sans, smallSize), layout.omittedAt, draw.Left, p.Theme.Muted, layout.omitted)
	}
}

// drawUnitName writes it under its tile, on at most so many lines.
func drawUnitName(p pen.Pen, tile draw.Rect, name string, mostLines int) {
	font := p.Font(draw.Sans, smallSize)
	lines := p.Wrap(font, name, tile.W())
	if len(lines) > mostLines {
		lines = lines[:mostLines]
		lines[mostLines-1] = p.Shorten(font, lines[mostLines-1]+"…", tile.W())
	}
	for i, line := range lines {
		at := mgl32.Vec2{tile.Centre()[0], tile.Max[1] + (float32(i)+0.65)*nameLine*p.Unit}
		p.Label(font, at, draw.Centre, p.Theme.Muted, line)
	}
}

// drawFrame draws a sharp line just inside a rectangle.
func drawFrame(p pen.Pen, r draw.Rect, paint color.NRGBA) {
	thickness := draw.XYWH(0, 0, p.Unit, p.Unit).Snapped().W()
	top, bottom := r.CutTop(thickness), r.CutBottom(thickness)
	for _, side := range []draw.Rect{top, bottom, r.CutLeft(thickness), r.CutRight(thickness)} {
		p.Fill(side, paint, 0)
	}
}

func (s *Subject) drawUnitCurve(p pen.Pen, e *evaluation, tile draw.Rect, values []float32, over span) {
	p.Fill(tile, p.Theme.Floor, 0)
	inner := tile.Inset(0, 0.12*tile.H())
	at := func(share, value float32) mgl32.Vec2 {
		level := float32((float64(value) - over.lo) / over.length())
		return mgl32.Vec2{inner.Min[0] + share*inner.W(), inner.Max[1] - level*inner.H()}
	}
	width := mgl32.Clamp(tile.H()/30, 1.4*p.Unit, 2.4*p.Unit)
	drawCurve(p, theme.Style{Line: p.Theme.Activation(1)}, width, values[:e.unitSize.X], at)
	for i, x := range s.markedPlaces() {
		if value := values[e.unitSize.X+i]; finite(value) {
			p.Disc(at(float32(e.chart.X.Fraction(x)), value), 1.6*width, p.Theme.Ink)
		}
	}
}

// drawCaption names a layer, and gives the scale of its units.
func (s *Subject) drawCaption(p pen.Pen, group unitGroup, over span) {
	u, at := p.Unit, group.captionAt
	write := func(face draw.Face, paint color.NRGBA, text string) {
		font := p.Font(face, smallSize)
		p.Label(font, at, draw.Left, paint, text)
		at[0] += p.Width(font, text)
	}
	write(draw.Bold, p.Theme.Ink, group.title)
	write(draw.Sans, p.Theme.Muted, group.remark)
	lo, hi := endText(over.lo), endText(over.hi)
	if s.hasOneInput() {
		write(draw.Sans, p.Theme.Muted, ", "+lo+" to "+hi)
		return
	}
	at[0] += 10 * u
	write(draw.Sans, p.Theme.Muted, lo)
	bar := draw.XYWH(at[0]+4*u, at[1]-4*u, 26*u, 8*u).Snapped()
	drawScale(p, bar, p.Theme.Activation)
	drawFrame(p, bar, p.Theme.Faint)
	at[0] = bar.Max[0] + 4*u
	write(draw.Sans, p.Theme.Muted, hi)
}

// endText writes an end of a layer's scale, in at most as much room as widestEnd.
func endText(value float64) string {
	if size := math.Abs(value); size < 0.01 || size >= 995 {
		return notation.Significant(value, 1)
	}
	return notation.Rounded(value, 2)
}

const widestEnd = "−0.000"
