// Package heading sets the words around a plot: its title with the formula and the notes, and its caption.
package heading

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/pen"
	"errorscape/internal/teach/notation"
)

// Words is what a title says. Any of it may be missing.
type Words struct {
	Title    string
	Equation notation.Row
	Notes    []string
}

// Title is some words, set from the top down.
type Title struct {
	draw.Rect
	paragraphs []paragraph
	centred    bool

	// pen, words and width are what it was set from.
	pen   pen.Pen
	words Words
	width float32
}

// paragraph is a part of a title, with the space above it.
type paragraph struct {
	size mgl32.Vec2
	gap  float32
	draw func(corner mgl32.Vec2)
}

// NewTitle sets words within a width, from a corner.
func NewTitle(p pen.Pen, words Words, corner mgl32.Vec2, width float32) Title {
	t := Title{pen: p, words: words, width: width}
	t.paragraphs = []paragraph{wrapped(p, p.FontFor(words.Title, draw.Bold, 22), p.Theme.Ink, words.Title, width)}
	var gap float32
	if words.Equation != nil {
		box := setEquation(p, words, width)
		gap = 6 * p.Unit
		t.paragraphs = append(t.paragraphs, paragraph{size: box.Size(), gap: gap, draw: box.DrawFrom})
	}
	font := p.Font(draw.Sans, 15)
	for _, note := range words.Notes {
		part := wrapped(p, font, p.Theme.Muted, note, width)
		part.gap = gap
		t.paragraphs = append(t.paragraphs, part)
		font = p.Font(draw.Sans, 13.5)
		gap = 4 * p.Unit
	}

	t.Rect = draw.Rect{Min: corner, Max: corner.Add(t.size())}
	return t
}

func (t Title) size() (size mgl32.Vec2) {
	for _, part := range t.paragraphs {
		size = mgl32.Vec2{max(size[0], part.size[0]), size[1] + part.gap + part.size[1]}
	}
	return size
}

// Scaled returns the same lines at another size, from the same corner.
func (t Title) Scaled(scale float32) Title {
	return NewTitle(t.pen.WithUnit(scale*t.pen.Unit), t.words, t.Min, scale*t.width)
}

// Draw draws the title.
func (t Title) Draw() {
	area := t.Rect
	for _, part := range t.paragraphs {
		area.CutTop(part.gap)
		corner := area.CutTop(part.size[1]).Min
		if t.centred {
			corner[0] += (t.W() - part.size[0]) / 2
		}
		part.draw(corner)
	}
}

func wrapped(p pen.Pen, font draw.Font, ink color.NRGBA, text string, width float32) paragraph {
	lines := p.Balance(font, text, width)
	return paragraph{
		size: sizeOf(p, font, lines),
		draw: func(corner mgl32.Vec2) { p.Paragraph(font, &draw.Rect{Min: corner}, ink, lines) },
	}
}

func sizeOf(p pen.Pen, font draw.Font, lines []string) mgl32.Vec2 {
	return mgl32.Vec2{p.Widest(font, lines), float32(len(lines)) * font.Leading()}
}

// setEquation sets the formula as large as fits. One that is too long for that loses its last terms.
func setEquation(p pen.Pen, words Words, width float32) typeset.Box {
	const smallest = 12
	set := func(row notation.Row, size, height float32) (box typeset.Box, fits bool) {
		box = p.Setter(size).Flow([]notation.Row{row}, width)
		return box, box.Width <= width && box.Height() <= height*p.Unit
	}
	largest := float32(25)
	if words.Title != "" {
		largest = 20
	}
	for size := largest; size > smallest; size-- {
		if box, fits := set(words.Equation, size, 125); fits {
			return box
		}
	}
	for pieces := words.Equation.Pieces(); len(pieces) > 1; pieces = pieces[:len(pieces)*3/4] {
		row := slices.Concat(pieces...)
		if len(row) < len(words.Equation) {
			row = append(row, notation.Word(" …"))
		}
		if box, fits := set(row, smallest, 150); fits {
			return box
		}
	}
	return p.Setter(17).Note(p.Shorten(p.Font(draw.Sans, 14), content.Plain(words.Equation), width))
}
