package typeset

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/teach/notation"
)

// Name sets a symbol as it is, or fits words into some room as [draw.Fonts.Fit] does.
func (s Setter) Name(node notation.Node, room mgl32.Vec2, align float32) Box {
	if !notation.IsWords(node) {
		return s.Set(node)
	}
	font, text := s.Words(node)
	return s.Block(s.Canvas.Fit(font, text, room), align)
}

// Words returns a node as text that can be wrapped and cut, and the font for that.
func (s Setter) Words(node notation.Node) (draw.Font, string) {
	font := draw.Font{Face: draw.Roman, Size: s.Size}
	if mixed, isMixed := node.(notation.Mixed); isMixed {
		return WithMaths(s.Canvas.Fonts, font, mixed.Source), mixed.Source
	}
	return font, s.Style.Inline(node)
}

// Line sets one line of text in a font.
func (s Setter) Line(font draw.Font, text string) Box {
	s.Size = font.Size
	if font.Markup != nil {
		return s.mixed(font.Face, text)
	}
	return s.text(font.Face, text)
}

// Block sets lines that are aligned with each other. The box's baseline is that of the last.
func (s Setter) Block(block draw.Block, align float32) Box {
	var box Box
	for i, text := range block.Lines {
		line := s.Line(block.Font, text)
		box = box.with(line, align*(block.Width-line.Width), float32(i+1-len(block.Lines))*block.Font.Pitch())
	}
	return box
}
