package locator

import (
	"image/color"
	"iter"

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
	// overhang is how far a contour is traced on either side, and dashedOverhang a line of x or of y.
	overhang       = 46
	dashedOverhang = 300
)

// label is a level pill on a line, as a bead is on a string.
type label struct {
	anchor
	draw.Rect
	name       typeset.Box
	text       string
	paint, ink color.NRGBA
}

func (own label) opacity() float32 { return max(2*own.strength-1, 0) }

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

// drawLine traces the label's own line on either side, so that there is no doubt which it names.
func (l *labeller) drawLine(own label) {
	ink := l.Colours.InkAt(own.at[2]/plot.BoxHeight, 0.72)
	// A map's values are ticks, and in a patterned theme dashes mean a path.
	dashed := own.axis != heightAxis && l.View.Parallel < 0.5 && !l.Pen.Theme.Patterned
	for _, way := range []float32{-1, 1} {
		if dashed {
			l.drawDashes(own, way, ink)
		} else {
			l.drawStub(own, way, ink)
		}
	}
}

// drawStub stops short of whatever is in its way.
func (l *labeller) drawStub(own label, way float32, ink color.NRGBA) {
	opacity := float32(0.55)
	for p := range l.pieces(own, way, overhang) {
		if opacity = min(opacity, p.opacity); opacity <= 0 {
			return
		}
		l.Pen.Line(theme.Fade(ink, opacity), 1.4*l.Pen.Unit, l.outside(own.Rect, p.from, p.to), p.to)
	}
}

// drawDashes is for a line of x or of y, which then cannot be taken for a contour. It passes under what is in its way.
func (l *labeller) drawDashes(own label, way float32, ink color.NRGBA) {
	for p := range l.pieces(own, way, dashedOverhang) {
		from := l.outside(own.Rect, p.from.Add(p.to).Mul(0.5), p.to)
		if opacity := min(1.2*p.opacity, 0.6); opacity > faintest {
			l.Pen.Line(theme.Fade(ink, opacity), 1.3*l.Pen.Unit, from, p.to)
		}
	}
}

// piece is a short part of a line, in pixels. It fades with its distance from a label, and where it is not clear.
type piece struct {
	from, to mgl32.Vec2
	opacity  float32
}

// pieces yields those of a label's line, one way from it and to so many units beyond it.
func (l *labeller) pieces(own label, way, reach float32) iter.Seq[piece] {
	const widestLabel, pieceLength = 190, 12 // units
	u := l.Pen.Unit
	wanted := pieceLength * u
	scale := pixelsPerUnit(l.View, l.View.Depth(own.at))
	return func(yield func(piece) bool) {
		from, fromPixel := own.sample, own.Centre()
		length := wanted / scale
		for range int(widestLabel/2+reach) / pieceLength {
			to := l.ground.follow(own.line, from, way*length)
			toPixel, inFront := l.View.Project(to.at)
			beyond := own.Gap(dot(toPixel))
			if !inFront || !l.ground.drawn(to) || to == from || beyond > reach*u {
				return
			}
			// The next piece makes up for how this one was foreshortened or stretched.
			length = min(length*wanted/max(toPixel.Sub(fromPixel).Len(), u), 4*wanted/scale)
			opacity := min(l.openness(to, toPixel), ramp(beyond, reach*u, 0))
			if beyond > 0 && !yield(piece{fromPixel, toPixel, opacity}) {
				return
			}
			from, fromPixel = to, toPixel
		}
	}
}

// openness falls from 1 to 0 as a point of a line goes behind a hill, or nears a trail or a card.
func (l *labeller) openness(point sample, pixel mgl32.Vec2) float32 {
	u := l.Pen.Unit
	margin := 10 * u
	free := ramp(l.Placer.Clearance(dot(pixel)), 0, margin)
	if free == 0 {
		return 0
	}
	seen := ramp(l.ground.clearance(l.View, point.at, 8*u, lineProbes), 0, 8*u)
	offTrails := ramp(l.trails.Gap(draw.Around(pixel, mgl32.Vec2{margin, margin}), margin), 0, margin)
	return min(free, seen, offTrails)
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
