package typeset

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/teach/notation"
)

// Name sets a symbol as it is, or fits words into some room as [draw.Fonts.Fit] does.
func (s Setter) Name(node notation.Node, room mgl32.Vec2, align float32) Box {
	words, isWords := node.(notation.Word)
	if !isWords {
		return s.Set(node)
	}
	return s.Block(s.Canvas.Fit(draw.Font{Face: draw.Roman, Size: s.Size}, string(words), room), align)
}

// Block sets lines that are aligned with each other. The box's baseline is that of the last.
func (s Setter) Block(block draw.Block, align float32) Box {
	s.Size = block.Font.Size
	var box Box
	for i, text := range block.Lines {
		line := s.text(block.Font.Face, text)
		box = box.with(line, align*(block.Width-line.Width), float32(i+1-len(block.Lines))*block.Font.Pitch())
	}
	return box
}
