package handout

import (
	"unicode/utf8"

	"errorscape/internal/teach/notation"
)

// alignedLines writes an equation in TeX as lines of an aligned environment. If it is wider than
// so many characters, each equals sign after the first, and any term that would not fit, starts a new line.
func alignedLines(equation notation.Row, tex notation.TeX, width int) (lines []string) {
	pieces := equation.Pieces()
	sizes, total := make([]int, len(pieces)), 0
	for i, piece := range pieces {
		sizes[i] = printedWidth(piece, tex.Style)
		total += sizes[i]
	}
	var line string
	var used, indent int
	breakLine := func(start string, column int) {
		lines = append(lines, line)
		line = start
		used = column
	}
	for i, piece := range pieces {
		size, startsSide := sizes[i], piece.Starts(notation.Equals)
		needed := size
		if endsSide(pieces, i+1) && !startsSide && !endsSide(pieces, i) { // so that the last is not left alone
			needed += sizes[i+1]
		}
		switch {
		case startsSide && indent == 0:
			line += " &"
			indent = used
		case i > 0 && startsSide && total > width:
			breakLine("&", indent)
		case indent > 0 && used+needed > width:
			breakLine(`&\qquad{}`, indent+4)
		}
		line += tex.Math(piece)
		used += size
	}
	return append(lines, line)
}

// endsSide reports whether a piece is the last of its side of the equation.
func endsSide(pieces []notation.Row, i int) bool {
	return i == len(pieces)-1 || i < len(pieces) && pieces[i+1].Starts(notation.Equals)
}

// printedWidth estimates a row's width in characters, with a matrix's widest line and a fraction's wider half.
// Plain text is wider than TeX where there are scripts, so this errs on the safe side.
func printedWidth(row notation.Row, style notation.Style) int {
	flat := notation.Rewrite(row, func(node notation.Node) notation.Node {
		switch node := node.(type) {
		case notation.Matrix:
			return longest(style.Lines(node)...)
		case notation.Fraction:
			return longest(style.Inline(node.Over), style.Inline(node.Under))
		}
		return node
	})
	return utf8.RuneCountInString(style.Inline(flat))
}

func longest(lines ...string) notation.Word {
	var found string
	for _, line := range lines {
		if utf8.RuneCountInString(line) > utf8.RuneCountInString(found) {
			found = line
		}
	}
	return notation.Word(found)
}
