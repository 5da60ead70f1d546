package notation

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Lines writes a node as plain text. A matrix takes a line for each row.
func (s Style) Lines(n Node) []string {
	lines := s.block(n).lines
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return lines
}

// Inline writes a node that holds no matrix.
func (s Style) Inline(n Node) string { return strings.Join(s.block(n).lines, " ") }

// block is lines of equal width. Its neighbours line up with the one at index main.
type block struct {
	lines []string
	main  int
}

func single(text string) block { return block{lines: []string{text}} }

func (s Style) block(n Node) block {
	switch n := n.(type) {
	case Word:
		return single(string(n))
	case Remark:
		return single("  (" + string(n) + ")")
	case Letter:
		return single(string(n))
	case Operator:
		return single(" " + string(n) + " ")
	case Number:
		return single(s.Number(n))
	case Percent:
		return single(s.Percent(n))
	case Row:
		joined := single("")
		for _, part := range n {
			joined = beside(joined, s.block(part))
		}
		return joined
	case Group:
		return s.block(Row{Word("("), Row(n), Word(")")})
	case Script:
		sub := s.script(n.Sub, "_", lowered)
		sup := s.script(n.Sup, "^", raised)
		return beside(s.block(n.Base), single(sub+sup))
	case Fraction:
		return single(s.operand(n.Over) + "/" + s.operand(n.Under))
	case Root:
		return single("√(" + s.Inline(n.Of) + ")")
	case Matrix:
		return s.Within(n).matrix(n)
	case Mixed:
		return single(n.Plain)
	case Prose:
		return single(string(n))
	case Space:
		if n > 0 {
			return single(" ")
		}
	case Accent:
		return single(s.Inline(n.Base) + string(n.Mark))
	case Fenced:
		return s.block(Row{n.Open, n.Inner, n.Close})
	}
	return single("")
}

// operand brackets a node that has operators at its top level.
func (s Style) operand(n Node) string {
	if row, ok := n.(Row); ok && slices.ContainsFunc(row, isOperator) {
		return "(" + s.Inline(n) + ")"
	}
	return s.Inline(n)
}

// script uses raised or lowered characters if they all exist, and else the mark.
func (s Style) script(n Node, mark string, shift func(rune) rune) string {
	if n == nil {
		return ""
	}
	text := s.Inline(n)
	if !strings.ContainsFunc(text, func(r rune) bool { return shift(r) < 0 }) {
		return strings.Map(shift, text)
	}
	if _, isWord := n.(Word); isWord {
		return mark + text
	}
	return mark + "(" + text + ")"
}

// lowered returns a character's subscript form, or −1.
func lowered(r rune) rune {
	switch {
	case r >= '0' && r <= '9':
		return '₀' + r - '0'
	case r == ',', r == '…':
		return r
	}
	return -1
}

// raised returns a character's superscript form, or −1.
func raised(r rune) rune {
	if i := strings.IndexRune("0123456789()T", r); i >= 0 {
		return [...]rune{'⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁽', '⁾', 'ᵀ'}[i]
	}
	return -1
}

func (s Style) matrix(m Matrix) block {
	rows := make([]string, len(m.Cells))
	for column := range m.Cells[0] {
		cells, widest := make([]string, len(rows)), 0
		for r := range rows {
			cells[r] = s.Inline(m.Cells[r][column])
			widest = max(widest, width(cells[r]))
		}
		for r, cell := range cells {
			rows[r] += strings.Repeat(" ", 1+widest-width(cell)) + cell + " "
		}
	}
	for r := range rows {
		left, right := "⎢", "⎥"
		switch {
		case len(rows) == 1:
			left, right = "[", "]"
		case r == 0:
			left, right = "⎡", "⎤"
		case r == len(rows)-1:
			left, right = "⎣", "⎦"
		}
		rows[r] = left + rows[r] + right
		if m.Labels != nil {
			rows[r] += "  " + m.Labels[r]
		}
	}
	return block{rows, (len(rows) - 1) / 2}
}

// beside may reuse the left block.
func beside(left, right block) block {
	if len(left.lines) == 1 && len(right.lines) == 1 {
		left.lines[0] += right.lines[0]
		return left
	}
	main := max(left.main, right.main)
	lines := make([]string, main+max(len(left.lines)-left.main, len(right.lines)-right.main))
	for _, part := range []block{left, right} {
		widest := 0
		for _, line := range part.lines {
			widest = max(widest, width(line))
		}
		for i := range lines {
			line := ""
			if own := i - main + part.main; own >= 0 && own < len(part.lines) {
				line = part.lines[own]
			}
			lines[i] += line + strings.Repeat(" ", widest-width(line))
		}
	}
	return block{lines, main}
}

func width(text string) int { return utf8.RuneCountInString(text) }
