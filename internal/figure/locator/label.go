package locator

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
)

// A label's measures, in units.
const (
	labelHeight  = 22
	labelPadding = 7
	valueSize    = 13.5
	nameSize     = 16.5
	widestName   = 110
	// overhang is how far its line is traced on either side.
	overhang = 46
)

// label is a level pill on a line, as a bead is on a string.
type label struct {
	anchor
	draw.Rect
	name       typeset.Box
	text       string
	paint, ink color.NRGBA
}

func (l *labeller) opacity(own label) float32 {
	if !l.Fading && own.strength > 0.5 {
		return 1
	}
	return max(2*own.strength-1, 0)
}

// newLabel has the ground's colour, dark enough for white words, and hides the lines that cross it. A contour's label
// is edged like the line, as if that parted around it.
func (l *labeller) newLabel(a anchor) label {
	p, u := l.Pen, l.Pen.Unit
	own := label{anchor: a, text: numberText(a.value), ink: theme.Highlight()}
	level := mgl32.Clamp(a.at[2]/plot.BoxHeight, 0, 1)
	shade := 0.45 + 0.3*level
	if a.axis == heightAxis {
		shade = 0.1 + 0.55*level
	}
	own.paint = theme.Mix(l.Colours.At(level), theme.PathOutline(), shade)
	if p.Theme.Patterned {
		own.paint, own.ink = p.Theme.Background, p.Theme.Ink
	}
	if l.Axes {
		own.name = l.name(a.axis, own.ink)
		own.text = " = " + own.text
	}
	width := own.name.Width + p.Width(p.Font(draw.Sans, valueSize), own.text) + 2*labelPadding*u
	pixel, _ := l.View.Project(a.at)
	// The digits are in the middle, and a name's scripts may need more room over and under them.
	middle := p.Font(draw.Sans, valueSize).CapHeight() / 2
	height := max(labelHeight*u, 2*(own.name.Ascent-middle)+5*u, 2*(own.name.Descent+middle)+u)
	own.Rect = draw.Around(pixel, mgl32.Vec2{width, height})
	return own
}

// name cuts long words short.
func (l *labeller) name(axis int, ink color.NRGBA) typeset.Box {
	p, name := l.Pen, l.Plot.AxisNames[axis]
	setter := p.Setter(nameSize)
	setter.Ink = ink
	if !notation.IsWords(name) {
		return setter.Set(name)
	}
	font, text := p.Setter(0.92 * nameSize).Words(name)
	return setter.Line(font, p.Shorten(font, text, widestName*p.Unit))
}

func (l *labeller) drawLabel(own label) {
	p, u := l.Pen, l.Pen.Unit
	font := p.Font(draw.Sans, valueSize)
	// Text stands on a whole pixel, and the pill goes with it.
	baseline := mgl32.Round(own.Centre()[1]+font.CapHeight()/2-0.6*u, 0)
	pill := own.Moved(mgl32.Vec2{0, baseline - font.CapHeight()/2 + 0.6*u - own.Centre()[1]})
	if own.axis == heightAxis {
		p.Card(pill, own.paint, theme.Fade(own.ink, 0.6), labelHeight/2*u, 1.2*u)
	} else {
		p.Fill(pill, own.paint, 5*u)
	}
	start := mgl32.Vec2{pill.Min[0] + labelPadding*u, baseline}
	own.name.Draw(start)
	p.Text(font, start.Add(mgl32.Vec2{own.name.Width, 0}), own.ink, own.text)
}

// drawLine traces the label's own line for a short way on either side, so that there is no doubt which it names.
func (l *labeller) drawLine(own label) {
	ink := l.Colours.InkAt(own.at[2]/plot.BoxHeight, 0.72)
	for _, way := range []float32{-1, 1} {
		l.drawHalfLine(own, way, ink)
	}
}

func (l *labeller) drawHalfLine(own label, way float32, ink color.NRGBA) {
	const pieces, piece = 14, 10 // units long
	u := l.Pen.Unit
	scale := pixelsPerUnit(l.View, l.View.Depth(own.at))
	from, fromPixel := own.sample, own.Centre()
	length, opacity := piece*u/scale, float32(0.7)
	for range pieces {
		to := l.ground.follow(own.line, from, way*length)
		toPixel, inFront := l.View.Project(to.at)
		if !inFront || !l.ground.drawn(to) || to == from {
			return
		}
		// The next piece makes up for how this one was foreshortened or stretched.
		length = min(length*piece*u/max(toPixel.Sub(fromPixel).Len(), u), 4*piece*u/scale)
		if beyond := own.Gap(dot(toPixel)); beyond > 0 {
			seen := ramp(l.ground.clearance(l.View, to.at, 8*u, lineProbes), 0, 8*u)
			tip := draw.Around(toPixel, mgl32.Vec2{piece * u, piece * u})
			free := ramp(min(l.trails.Gap(tip, piece*u), l.Placer.Clearance(dot(toPixel))), 0, piece*u)
			opacity = min(opacity, seen, free, ramp(beyond, overhang*u, 0))
			if opacity <= 0 {
				return
			}
			l.Pen.Line(theme.Fade(ink, opacity), 1.6*u, l.outside(own.Rect, fromPixel, toPixel), toPixel)
		}
		from, fromPixel = to, toPixel
	}
}

// outside returns where a piece that ends beyond a label comes out from under it.
func (l *labeller) outside(pill draw.Rect, from, to mgl32.Vec2) mgl32.Vec2 {
	if !pill.Contains(from) {
		return from
	}
	heading := to.Sub(from).Normalize()
	_, leave := pill.Crossing(from, heading)
	return from.Add(heading.Mul(max(leave-2*l.Pen.Unit, 0)))
}
