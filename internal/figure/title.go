package figure

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// paragraph is a part of the title, with the space above it.
type paragraph struct {
	size mgl32.Vec2
	gap  float32
	draw func(corner mgl32.Vec2)
}

// titleParts is the title, the formula and then each note.
func (p *Painter) titleParts(width float32) (parts []paragraph) {
	u := p.layout.Unit
	words := func(font canvas.Font, ink color.NRGBA, gap float32, text string) {
		lines, part := p.Canvas.Balance(font, text, width), paragraph{gap: gap * u}
		for _, line := range lines {
			part.size = mgl32.Vec2{max(part.size[0], p.Canvas.Width(font, line)), part.size[1] + font.Leading()}
		}
		part.draw = func(corner mgl32.Vec2) { p.Canvas.Paragraph(font, &canvas.Rect{Min: corner}, ink, lines) }
		parts = append(parts, part)
	}
	gap := float32(0)
	if p.shows(scene.PartTitle) {
		words(p.font(canvas.Bold, 22), p.theme.Ink, 0, p.figure.Scene.Title)
	}
	if p.view.equation != nil && p.shows(scene.PartTitle) {
		box := p.equation(width)
		parts, gap = append(parts, paragraph{box.Size(), 6 * u, box.DrawFrom}), 6
	}
	size := float32(15)
	for _, note := range p.notes {
		words(p.font(canvas.Sans, size), p.theme.Muted, gap, note)
		size, gap = 13.5, 4
	}
	return parts
}

// equation sets the formula as large as fits. One that is too long for that loses its last terms.
func (p *Painter) equation(width float32) (box typeset.Box) {
	row, size := p.view.equation, float32(25)
	if p.figure.Scene.Title != "" {
		size = 20
	}
	fits := func(row notation.Row, size, height float32) bool {
		box = p.setter(size).Flow([]notation.Row{row}, width)
		return box.Width <= width && box.Height() <= height*p.layout.Unit
	}
	for ; size > 12; size-- {
		if fits(row, size, 125) {
			return box
		}
	}
	for pieces := row.Pieces(); len(pieces) > 1; pieces = pieces[:len(pieces)*3/4] {
		if row = flattened(pieces); len(row) < len(p.view.equation) {
			row = append(row, notation.Word(" …"))
		}
		if fits(row, size, 150) {
			return box
		}
	}
	return p.setter(17).Note(p.Canvas.Shorten(p.font(canvas.Sans, 14), notation.Style{}.Inline(p.view.equation), width))
}

func flattened(pieces []notation.Row) (row notation.Row) {
	for _, piece := range pieces {
		row = append(row, piece...)
	}
	return row
}

// equationOf is a formula as it was understood.
func equationOf(v *view) notation.Row {
	if !v.Scene.HasFormula() {
		return nil
	}
	return append(notation.Row{v.names[2], notation.Equals}, v.Scene.Formula().Notation()...)
}

func (p *Painter) titleSize(width float32) (size mgl32.Vec2) {
	for _, part := range p.titleParts(width) {
		size = mgl32.Vec2{max(size[0], part.size[0]), size[1] + part.gap + part.size[1]}
	}
	return size
}

func (p *Painter) drawTitle() {
	area := p.layout.title
	for _, part := range p.titleParts(p.layout.titleWidth) {
		area.CutTop(part.gap)
		part.draw(area.CutTop(part.size[1]).Min)
	}
}
