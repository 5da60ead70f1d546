package axes

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
)

// The measures of a key of swatches, in units.
const (
	swatchSize    = 24
	swatchGap     = 9
	swatchPitch   = 42
	swatchSpacing = 18
	// narrowestSwatch keeps the layout still while a map's words change.
	narrowestSwatch = 115
)

// Swatch is a colour and its meaning.
type Swatch struct {
	// Fills has one, or several side by side.
	Fills []theme.Fill
	// Letter stands on the colour, and Text beside it over Remark. Letter and Remark may be empty.
	Letter, Text, Remark string
}

// Swatches is a key to colours that lie on no scale.
type Swatches []Swatch

func swatchFonts(p pen.Pen) (text, remark draw.Font) {
	return p.Font(draw.Sans, p.Either(tickSize, 13)), p.Font(draw.Sans, p.Either(13, pen.LeastType))
}

// cell returns the room of one swatch with its words.
func (s Swatches) cell(p pen.Pen) mgl32.Vec2 {
	text, remark := swatchFonts(p)
	width := narrowestSwatch * p.Unit
	for _, own := range s {
		words := max(p.Width(text, own.words(p)), p.Width(remark, own.Remark))
		width = max(width, (swatchSize+swatchGap)*p.Unit+words)
	}
	return mgl32.Vec2{width, p.Either(swatchPitch, 46) * p.Unit}
}

// place takes room off a plot's right side if the key is upright, and otherwise off its foot. There it is as wide as
// a colour bar, unless the plot is wide enough for the longest.
func (s Swatches) place(p pen.Pen, plot *draw.Rect, upright bool) draw.Rect {
	cell, spacing := s.cell(p), swatchSpacing*p.Unit
	groups := func(each int) int { return (len(s) + each - 1) / each }
	width := barShare * plot.W()
	rows := groups(max(int((width+spacing)/(cell[0]+spacing)), 1))
	if upright {
		rows = groups(groups(max(int(plot.H()/cell[1]), 1)))
	}
	size := mgl32.Vec2{float32(groups(rows))*(cell[0]+spacing) - spacing, float32(rows) * cell[1]}
	if upright {
		return draw.Around(plot.CutRight(size[0]).Centre(), size)
	}
	if width < longestBar*p.Unit {
		size[0] = max(size[0], width)
	}
	strip := plot.CutBottom(size[1] + spacing)
	strip.CutTop(spacing)
	return draw.Around(strip.Centre(), size)
}

// draw fills an area column by column.
func (s Swatches) draw(p pen.Pen, area draw.Rect) {
	cell := s.cell(p)
	rows := max(int(area.H()/cell[1]+0.5), 1)
	for i, own := range s {
		offset := mgl32.Vec2{float32(i/rows) * (cell[0] + swatchSpacing*p.Unit), (float32(i%rows) + 0.5) * cell[1]}
		own.draw(p, area.Min.Add(offset))
	}
}

// draw takes the middle of the swatch's left side.
func (s Swatch) draw(p pen.Pen, left mgl32.Vec2) {
	u := p.Unit
	square := draw.XYWH(left[0], left[1]-swatchSize*u/2, swatchSize*u, swatchSize*u).Snapped()
	if p.Theme.Patterned {
		p.Hatch(square.Inset(-2*u, -5*u).Snapped(), s.Fills...)
	} else {
		s.drawColours(p, square)
	}

	text, remark := swatchFonts(p)
	words := left.Add(mgl32.Vec2{(swatchSize + swatchGap) * u, 0})
	if s.Remark != "" {
		words[1] -= p.Either(8, 9.5) * u
		p.Label(remark, words.Add(mgl32.Vec2{0, p.Either(17, 20) * u}), draw.Left, p.Theme.Muted, s.Remark)
	}
	p.Label(text, words, draw.Left, p.Theme.Ink, s.words(p))
}

// words has the letter too if that would hide a pattern.
func (s Swatch) words(p pen.Pen) string {
	if p.Theme.Patterned && s.Letter != "" {
		return s.Letter + ": " + s.Text
	}
	return s.Text
}

func (s Swatch) drawColours(p pen.Pen, square draw.Rect) {
	for i, fill := range s.Fills {
		stripe := square
		stripe.CutLeft(square.W() * float32(i) / float32(len(s.Fills)))
		p.Clipped(stripe.Snapped(), func() { p.Fill(square, fill.Colour, 5*p.Unit) })
	}
	if s.Letter != "" {
		font := p.Font(draw.Bold, p.Either(tickSize, 13))
		p.Label(font, square.Centre(), draw.Centre, theme.InkOn(s.Fills[0].Colour), s.Letter)
	}
}
