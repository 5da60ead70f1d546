package typeset

import (
	"cmp"

	"errorscape/internal/teach/notation"
)

// Flow lays equations out within a width: side by side while they fit, then on
// new lines. A piece that cannot be broken may make the box wider than that.
func (s Setter) Flow(equations []notation.Row, width float32) Box {
	var page, line Box
	for _, equation := range equations {
		box := s.broken(equation, width)
		switch gap := 1.3 * s.Size; {
		case line.Width == 0:
			line = box
		case line.Width+gap+box.Width <= width:
			line = line.then(space(gap)).then(box)
		default:
			page = s.above(page, line, 0)
			line = box
		}
	}
	return s.above(page, line, 0)
}

// BreaksOnlyAtEquals reports whether [Setter.Flow] would keep each side of the equations on one line.
func (s Setter) BreaksOnlyAtEquals(equations []notation.Row, width float32) bool {
	for _, equation := range equations {
		var left, side float32 // the widths of the first side, and of the current one so far
		for _, piece := range equation.Pieces() {
			if piece.Starts(notation.Equals) {
				left = cmp.Or(left, side)
				side = 0
			}
			side += s.Set(piece).Width
			if left+side > width {
				return false
			}
		}
	}
	return true
}

// above adds a line under a page. The page keeps the baseline of its first line.
func (s Setter) above(page, line Box, indent float32) Box {
	if page.Width == 0 {
		return line
	}
	return page.with(line, indent, page.Descent+0.36*s.Size+line.Ascent)
}

// broken sets an equation on one line if it fits. If not, each later equals
// sign starts a line under the first, and a side that is still too long breaks
// before an operator.
func (s Setter) broken(equation notation.Row, width float32) Box {
	if whole := s.Set(equation); whole.Width <= width {
		return whole
	}
	var page, line Box
	var indent, alignment float32
	for i, piece := range equation.Pieces() {
		box := s.Set(piece)
		startsSide := piece.Starts(notation.Equals)
		if i == 1 {
			alignment = line.Width
		}
		if i > 1 && (startsSide || indent+line.Width+box.Width > width) {
			page = s.above(page, line, indent)
			line = Box{}
			indent = alignment
			if !startsSide {
				indent += s.Size
			}
			indent = max(0, min(indent, width-box.Width))
		}
		line = line.then(box)
	}
	return s.above(page, line, indent)
}
