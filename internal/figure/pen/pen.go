// Package pen has what every part of a figure draws with: a canvas with its theme and unit, the marks that stand for
// paths, and the placing of labels so that none touches another.
package pen

import (
	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
)

// Pen is a canvas, and the colours and the scale in which to draw on it.
type Pen struct {
	*draw.Canvas
	Theme theme.Theme
	// Unit is the size in pixels of one pixel of a 1280×720 picture. A figure's measures are in units,
	// so that its composition is the same at every size.
	Unit float32
	// TypeUnit is 0 on a slide. On a page it takes the place of Unit for type, which no part may then scale.
	TypeUnit float32
	// LeastUnit is 0 but on a small screen. There a part leaves things out, rather than take a smaller unit than this.
	LeastUnit float32
}

// WithUnit returns the same pen at another scale.
func (p Pen) WithUnit(unit float32) Pen {
	p.Unit = unit
	return p
}

// Font returns a face at a size in units.
func (p Pen) Font(face draw.Face, size float32) draw.Font {
	return draw.Font{Face: face, Size: p.typeSize(size)}
}

// FontFor is [Pen.Font] for an author's text, whose $…$ it sets as mathematics.
func (p Pen) FontFor(text string, face draw.Face, size float32) draw.Font {
	return typeset.WithMaths(p.Fonts, p.Font(face, size), text)
}

// Setter sets mathematics at a size in units.
func (p Pen) Setter(size float32) typeset.Setter {
	return typeset.Setter{Canvas: p.Canvas, Size: p.typeSize(size), Ink: p.Theme.Ink, Muted: p.Theme.Muted}
}

// Widest returns the width of the longest of some texts.
func (p Pen) Widest(font draw.Font, texts []string) (width float32) {
	for _, text := range texts {
		width = max(width, p.Width(font, text))
	}
	return width
}

// Rule draws a sharp line one unit thick, to the right from a corner.
func (p Pen) Rule(x, y, length float32) {
	p.Fill(draw.XYWH(x, y, length, p.Unit).Snapped(), p.Theme.Rule, 0)
}

// Ground draws a card on which words stay legible with the surface behind them. Its edge has an opacity.
func (p Pen) Ground(r draw.Rect, edge float32) {
	u := p.Unit
	p.Card(r.Snapped(), theme.Fade(p.Theme.Background, 0.96), theme.Fade(p.Theme.Ink, 0.16*edge), 9*u, u)
}
