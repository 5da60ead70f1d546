package typeset

import (
	"image/color"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/teach/notation/mathtext"
)

// WithMaths returns a font in which an author's text, and any line of it, has its $…$ set as mathematics.
func WithMaths(fonts *draw.Fonts, font draw.Font, text string) draw.Font {
	if mathtext.IsLiteral(text) {
		return font
	}
	em := newInline(Setter{Canvas: &draw.Canvas{Fonts: fonts}, Size: 1}, font.Face)
	middle := draw.Font{Face: font.Face, Size: 1}.CapHeight() / 2 // on which a line is centred in its room
	var reach float32
	parts, _ := mathtext.Read(text)
	for _, part := range parts {
		formula := em.set(part.Formula)
		reach = max(reach, formula.Ascent-middle, formula.Descent+middle)
	}
	const between = 0.06 // ems
	font.Markup = dollars{pitch: 2*reach + between}
	return font
}

// dollars is the [draw.Markup] of package mathtext.
type dollars struct{ pitch float32 }

func (d dollars) Pitch() float32 { return d.pitch }

func (dollars) Spans(text string) (spans []draw.Span) {
	parts, _ := mathtext.Read(text)
	for _, part := range parts {
		if part.Pieces != nil {
			spans = append(spans, draw.Span{Words: mathtext.Escape(part.Plain()), Pieces: part.Pieces})
			continue
		}
		for i, words := range strings.Split(part.Words, "$") {
			if dollar := mathtext.Escape("$"); i > 0 {
				spans = append(spans, draw.Span{Words: dollar, Pieces: []string{dollar}})
			}
			spans = append(spans, draw.Span{Words: words})
		}
	}
	return spans
}

func (dollars) Width(f *draw.Fonts, font draw.Font, text string) float32 {
	return Setter{Canvas: &draw.Canvas{Fonts: f}, Size: font.Size}.mixed(font.Face, text).Width
}

func (dollars) Draw(c *draw.Canvas, font draw.Font, at mgl32.Vec2, paint color.NRGBA, text string) {
	Setter{Canvas: c, Size: font.Size, Ink: paint}.mixed(font.Face, text).Draw(at)
}

// mixed sets words in a face, with the formulas among them at a size that matches.
func (s Setter) mixed(face draw.Face, text string) Box {
	const rightToLeftMark = "\u200f"
	parts, _ := mathtext.Read(text)
	var allWords string
	for _, part := range parts {
		allWords += part.Words
	}
	var mark string
	if len(parts) > 1 && draw.RightToLeft(allWords) {
		slices.Reverse(parts)
		mark = rightToLeftMark
	}
	line := s.text(face, "")
	for _, part := range parts {
		if part.Formula == nil {
			line = line.then(s.text(face, mark+part.Words))
		} else {
			line = line.then(newInline(s, face).set(part.Formula))
		}
	}
	return line
}
