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

// broken sets an equation on one line if it fits. If not, each later equals sign starts a line under the first.
func (s Setter) broken(equation notation.Row, width float32) Box {
	if whole := s.Set(equation); whole.Width <= width {
		return whole
	}
	var sides [][]Box
	for i, piece := range equation.Pieces() {
		if i == 0 || i > 1 && piece.Starts(notation.Equals) {
			sides = append(sides, nil)
		}
		sides[len(sides)-1] = append(sides[len(sides)-1], s.Set(piece))
	}
	var page Box
	var first float32
	alignment := sides[0][0].Width
	for i, side := range sides {
		kept := 1
		if i == 0 { // the left side stays with what follows it
			kept = min(2, len(side))
		}
		for _, line := range balanced(side, kept, first, alignment+s.Size, width) {
			page = s.above(page, line.box, line.indent)
		}
		first = alignment
	}
	return page
}

type indented struct {
	box    Box
	indent float32
}

// balanced is [filled] within the least width that takes no more lines, so that no piece is left over alone.
func balanced(pieces []Box, kept int, first, later, width float32) []indented {
	const narrower = 0.96
	lines := filled(pieces, kept, first, later, width, width)
	for limit := narrower * width; len(lines) > 1 && limit > width/2; limit *= narrower {
		tighter := filled(pieces, kept, first, later, limit, width)
		if len(tighter) > len(lines) {
			break
		}
		lines = tighter
	}
	return lines
}

// filled starts a new line for each piece that would pass a limit, except among so many that are kept together.
// The first line and the later ones have their indents, as far as the width allows.
func filled(pieces []Box, kept int, first, later, limit, width float32) (lines []indented) {
	start := func(piece Box, indent float32) indented {
		return indented{piece, max(0, min(indent, width-piece.Width))}
	}
	line := start(pieces[0], first)
	for i, piece := range pieces[1:] {
		if i+1 >= kept && line.indent+line.box.Width+piece.Width > limit {
			lines = append(lines, line)
			line = start(piece, later)
		} else {
			line.box = line.box.then(piece)
		}
	}
	return append(lines, line)
}
