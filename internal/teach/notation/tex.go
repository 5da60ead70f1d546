package notation

import (
	"slices"
	"strings"
)

// TeX writes mathematics for LaTeX with amsmath, in the part of it that MathJax and KaTeX share.
type TeX struct {
	Style
	// Name writes a user's words in the middle of a formula. If it is nil, they are left out.
	Name func(words string) string
}

// Math writes a node for use in math mode.
func (t TeX) Math(node Node) string {
	switch node := node.(type) {
	case Word:
		if node == Blank {
			return `\underline{\phantom{00.000000}}`
		}
		return texWord(string(node))
	case Remark:
		if t.Name != nil {
			return `\quad` + t.Name("("+string(node)+")")
		}
	case Verbatim:
		return string(node)
	case Letter:
		return texSymbols(string(node))
	case Operator:
		return " " + texSymbols(string(node)) + " "
	case Number:
		return texNumber(t.Number(node))
	case Percent:
		return texNumber(strings.TrimSuffix(t.Percent(node), "%")) + `\%`
	case Row:
		var row strings.Builder
		for _, part := range node {
			row.WriteString(t.Math(part))
		}
		return row.String()
	case Group:
		inner := t.Math(Row(node))
		if strings.Contains(inner, `\frac`) || strings.Contains(inner, `\begin`) {
			return `\left(` + inner + `\right)`
		}
		return "(" + inner + ")"
	case Script:
		return t.script(node)
	case Fraction:
		return `\frac{` + t.Math(node.Over) + "}{" + t.Math(node.Under) + "}"
	case Root:
		return `\sqrt{` + t.Math(node.Of) + "}"
	case Matrix:
		return t.matrix(node)
	}
	return ""
}

func (t TeX) script(node Script) string {
	text := "{" + t.Math(node.Base) + "}"
	if node.Sub != nil {
		text += "_{" + t.Math(node.Sub) + "}"
	}
	if node.Sup != nil {
		text += "^{" + t.Math(node.Sup) + "}"
	}
	return text
}

// matrix aligns numbers on the right, as the panel does.
func (t TeX) matrix(m Matrix) string {
	t.Style = t.Within(m)
	align := "c"
	if _, isNumber := m.Cells[0][0].(Number); isNumber {
		align = "r"
	}
	var rows []string
	for _, row := range m.Cells {
		var cells []string
		for _, cell := range row {
			cells = append(cells, t.Math(cell))
		}
		rows = append(rows, strings.Join(cells, " & "))
	}
	between := ` \\ `
	if strings.Contains(rows[0], `\frac`) {
		between = ` \\[1.2em] `
		for r := range rows {
			rows[r] = `\displaystyle ` + rows[r]
		}
	}
	columns := strings.Repeat(align, len(m.Cells[0]))
	text := `\left[\begin{array}{` + columns + "}" + strings.Join(rows, between) + `\end{array}\right]`
	if m.Labels == nil || t.Name == nil {
		return text
	}
	labels := slices.Clone(m.Labels)
	for r, label := range labels {
		labels[r] = t.Name(label)
		if m.Cells[r][0] == DotsDown {
			labels[r] = `\vphantom{\vdots}`
		}
	}
	return text + `\begin{array}{l}` + strings.Join(labels, between) + `\end{array}`
}

func texNumber(text string) string {
	if mantissa, exponent, found := strings.Cut(text, "e"); found {
		return "(" + texSymbols(mantissa) + `\cdot 10^{` + texSymbols(exponent) + "})"
	}
	return texSymbols(text)
}

func texWord(word string) string {
	if strings.ContainsFunc(word, isLatin) {
		return `\mathrm{` + texSymbols(word) + "}"
	}
	return texSymbols(word)
}

func texSymbols(text string) string {
	var tex strings.Builder
	for _, r := range text {
		if command, special := TeXSymbol(r); special {
			tex.WriteString(command)
		} else if r == ' ' || Word(r) == thinSpace {
			tex.WriteString(`\,`)
		} else {
			tex.WriteRune(r)
		}
	}
	return tex.String()
}
