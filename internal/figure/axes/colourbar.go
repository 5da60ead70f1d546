package axes

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
)

// The colour bar's measures, in units.
const (
	barThickness                   = 16
	barLabelGap                    = 9
	barNameSize                    = 21
	shortestBar, shortestBarOnPage = 150, 110
	longestBar                     = 480
	// tipLength is how far the mark of a clipped end reaches past the bar.
	tipLength = 15
)

// barShare is how much of the width of its room a level bar takes.
const barShare = 0.85

// ColourBar is the key to a surface's colours.
type ColourBar struct {
	// Rect holds the bar with its name and labels. It is empty until [ColourBar.Placed] gives it room.
	draw.Rect
	Pen     pen.Pen
	Name    Name
	Scale   plot.Scale
	Colours theme.Map
	// Swatches, if there are any, take the place of the scale, for colours that are not heights.
	Swatches Swatches
}

// Placed returns the bar in room that it takes off a plot's right side if it is upright, and otherwise off its foot.
func (b ColourBar) Placed(plot *draw.Rect, upright bool) ColourBar {
	u := b.Pen.Unit
	if b.Swatches != nil {
		b.Rect = b.Swatches.place(b.Pen, plot, upright)
		return b
	}
	if !upright {
		length := min(barShare*plot.W(), longestBar*u)
		strip := plot.CutBottom(b.Pen.Either(62, 54)*u + b.longNameDepth(length))
		strip.CutTop(b.Pen.Either(20, 8) * u)
		b.Rect = draw.Around(strip.Centre(), mgl32.Vec2{length, strip.H()})
		return b
	}
	length := min(0.8*(plot.H()-40*u), 420*u)
	width := b.thickness() + barLabelGap*u + b.Pen.Widest(b.font(), TickTexts(b.Scale))
	if !b.Name.long {
		width = max(width, b.Name.Whole(barNameSize).Width)
	}
	strip := plot.CutRight(width + b.longNameDepth(length))
	strip.CutBottom(40 * u)
	b.Rect = draw.Around(strip.Centre(), mgl32.Vec2{strip.W(), length})
	return b
}

// Along returns the scale centred on the side of a box, and as long as that if it is then legible and not too long.
// A key of swatches stays as it is.
func (b ColourBar) Along(box draw.Rect) ColourBar {
	if b.H() == 0 || b.Swatches != nil {
		return b
	}
	axis, u := 0, b.Pen.Unit
	if b.upright() {
		axis = 1
	}
	own := b.Max[axis] - b.Min[axis]
	length := mgl32.Clamp(box.Max[axis]-box.Min[axis], min(own, shortestBar*u), longestBar*u)
	if b.longNameDepth(length) <= b.longNameDepth(own) {
		b.Min[axis], b.Max[axis] = box.Centre()[axis]-length/2, box.Centre()[axis]+length/2
	}
	return b
}

// Legible reports whether the bar is long enough to be worth drawing.
func (b ColourBar) Legible() bool {
	shortest := b.Pen.Either(shortestBar, shortestBarOnPage) * b.Pen.Unit
	return b.H() > 0 && (b.Swatches != nil || max(b.W(), b.H()) >= shortest)
}

func (b ColourBar) thickness() float32 { return b.Pen.Either(barThickness, 12) * b.Pen.Unit }

func (b ColourBar) upright() bool { return b.H() > b.W() }

func (b ColourBar) font() draw.Font { return b.Pen.Font(draw.Sans, tickSize) }

// longNameDepth is the room that a long name takes beside a bar of a length. A short one stands at the bar's end.
func (b ColourBar) longNameDepth(length float32) float32 {
	if !b.Name.long {
		return 0
	}
	name, _ := b.Name.along(length, longNameLines)
	return name.Height() + 8*b.Pen.Unit
}

// Draw keeps the labels within bounds. Clipped reports whether the surface goes on below the scale, and above it.
func (b ColourBar) Draw(bounds draw.Rect, clipped [2]bool) {
	if b.Swatches != nil {
		b.Swatches.draw(b.Pen, b.Rect)
		return
	}
	area := b.Rect
	if b.Name.long {
		b.drawLongName(&area)
	} else {
		b.drawShortName(&area)
	}
	s := b.stripIn(area, clipped)

	const bands = 32 // as many as the colour map has
	for i := range bands {
		from, to := float32(i)/bands, float32(i+1)/bands
		b.Pen.Gradient(s.at(from), s.at(to), s.across, b.Colours.At(from), b.Colours.At(to))
	}
	for end := range 2 {
		if clipped[end] {
			b.drawTip(s, end)
		}
	}
	b.drawTicks(s, bounds)
}

// drawLongName draws the name along the bar, and takes its room off an area.
func (b ColourBar) drawLongName(area *draw.Rect) {
	p, u := b.Pen, b.Pen.Unit
	length := max(b.W(), b.H())
	name, _ := b.Name.along(length, longNameLines)
	if b.upright() {
		drawTurned(p, name, area.CutRight(name.Height()).Centre(), mgl32.Vec2{0, -1})
		area.CutTop(8 * u)
		return
	}
	strip := area.CutTop(b.longNameDepth(length))
	name.DrawFrom(mgl32.Vec2{strip.Centre()[0] - name.Width/2, strip.Min[1]})
	area.CutLeft(16 * u)
}

// drawShortName draws the name at the bar's end, and takes its room off an area.
func (b ColourBar) drawShortName(area *draw.Rect) {
	u := b.Pen.Unit
	name := b.Name.Whole(barNameSize)
	if b.upright() {
		name.DrawFrom(area.CutTop(32 * u).Min)
		return
	}
	name.DrawFrom(area.CutLeft(name.Width + 14*u).Min)
}

// strip is the coloured part of a bar. Its labelled side runs from low along length. The colours reach across from
// that side, and the labels lie outward of it.
type strip struct {
	low, length, across, outward mgl32.Vec2
}

func (s strip) at(share float32) mgl32.Vec2 { return s.low.Add(s.length.Mul(share)) }

func (b ColourBar) stripIn(area draw.Rect, clipped [2]bool) (s strip) {
	u := b.Pen.Unit
	var bar draw.Rect
	if b.upright() {
		area.CutBottom(6 * u)
		if clipped[1] {
			area.CutTop((tipLength - 3) * u)
		}
		bar = area.CutLeft(b.thickness()).Snapped()
		s = strip{low: bar.Max, length: mgl32.Vec2{0, -bar.H()}, outward: mgl32.Vec2{1, 0}}
	} else {
		area.CutRight(16 * u)
		if clipped[0] {
			area.CutLeft((tipLength - 3) * u)
		}
		bar = area.CutTop(b.thickness()).Snapped()
		s = strip{low: mgl32.Vec2{bar.Min[0], bar.Max[1]}, length: mgl32.Vec2{bar.W(), 0}, outward: mgl32.Vec2{0, 1}}
	}
	s.across = s.outward.Mul(-min(bar.W(), bar.H()))
	return s
}

// drawTip points the low end, 0, or the high end, 1, in the stripes that mark where the surface is cut off.
func (b ColourBar) drawTip(s strip, end int) {
	p, u := b.Pen, b.Pen.Unit
	ground, stripe := theme.Cut(end == 1)
	first := s.at(float32(end))
	second := first.Add(s.across)
	tip := first.Add(s.across.Mul(0.5)).Add(s.length.Normalize().Mul(float32(2*end-1) * tipLength * u))
	reach := tip.Sub(first)
	if s.across[0]*reach[1] < s.across[1]*reach[0] { // so that the corners run clockwise
		first, second = second, first
	}
	p.Polygon(ground, first, second, tip)
	for _, share := range []float32{0.35, 0.68} {
		p.Line(stripe, 1.2*u, first.Add(second.Sub(first).Mul(share)), first.Add(tip.Sub(first).Mul(share)))
	}
	p.Line(p.Theme.Axis, u, first, tip, second)
}

func (b ColourBar) drawTicks(s strip, bounds draw.Rect) {
	p, u := b.Pen, b.Pen.Unit
	font := b.font()
	placer := pen.Placer{Bounds: bounds, Gap: 3 * u}
	for _, tick := range b.Scale.Ticks() {
		at := s.at(float32(b.Scale.Fraction(tick)))
		p.Line(p.Theme.Axis, 1.2*u, at, at.Add(s.outward.Mul(5*u)))
		text := TickText(b.Scale, tick)
		size := mgl32.Vec2{p.Width(font, text), font.CapHeight()}
		label := draw.Beyond(at.Add(s.outward.Mul(barLabelGap*u)), s.outward, size)
		if placer.Claim(label) {
			p.Label(font, label.Centre(), draw.Centre, p.Theme.Muted, text)
		}
	}
}
