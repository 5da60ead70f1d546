package handout

import (
	"bufio"
	_ "embed"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/notation/mathtext"
)

//go:embed preamble.tex
var preamble string

// LaTeX writes the handout as a whole document for pdflatex.
func (h Handout) LaTeX(w io.Writer) error {
	diagram, err := latexPicture(h.diagram())
	if err != nil {
		return err
	}
	return h.write(w, pageLimits(), func(out *bufio.Writer) format { return latex{out, h.Paper, diagram} })
}

type latex struct {
	out   *bufio.Writer
	paper Paper
	// diagram is a picture environment.
	diagram string
}

// escapeLaTeX keeps any words as text. It also parts the pairs, such as -- and <<, that TeX would join.
func escapeLaTeX(words string) string {
	var escaped strings.Builder
	for _, r := range norm.NFC.String(words) {
		symbol, isSymbol := notation.TeXSymbol(r)
		sub := slices.Index([]rune("₀₁₂₃₄₅₆₇₈₉"), r)
		sup := slices.Index([]rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾"), r)
		switch {
		case strings.ContainsRune(`%&_$#{}`, r):
			escaped.WriteString(`\` + string(r))
		case strings.ContainsRune("\\~^<>`[]", r):
			fmt.Fprintf(&escaped, `\symbol{%d}{}`, r)
		case r == '-' || r == ',' || r == '\'':
			escaped.WriteString(string(r) + "{}")
		case isSymbol:
			escaped.WriteString("$" + symbol + "$")
		case sub >= 0:
			fmt.Fprintf(&escaped, `\textsubscript{%d}`, sub)
		case sup >= 0:
			fmt.Fprintf(&escaped, `\textsuperscript{%c}`, "0123456789()"[sup])
		case r == '“' || r == '”' || r == '½' || r <= unicode.MaxASCII:
			escaped.WriteRune(r)
		default:
			fmt.Fprintf(&escaped, `\uni{%c}{%04X}`, r, r)
		}
	}
	return strings.ReplaceAll(escaped.String(), ",{} ", ", ")
}

func (l latex) begin(front frontMatter) {
	front.title = front.typedTitle
	fmt.Fprintf(l.out, "\\documentclass[10pt,%spaper]{article}\n%s\n", PaperNames()[l.paper], preamble)
	fmt.Fprintf(l.out, "\\footer{%s}\n", mathtext.LaTeX(front.runningTitle(), escapeLaTeX))
	fmt.Fprintf(l.out, "\\begin{document}\n\\heading{%s}\n", mathtext.LaTeX(front.title, escapeLaTeX))
	if front.edition != "" {
		var name string
		if front.asksName {
			name = `\nameline`
		}
		fmt.Fprintf(l.out, "\\edition{%s}{%s}\n", escapeLaTeX(front.edition), name)
	}
	fmt.Fprintln(l.out, escapeLaTeX(front.introduction))
	fmt.Fprintf(l.out, "\n\\diagram{%s}{%%\n%s}\n", escapeLaTeX(front.layers), l.diagram)
}

func (l latex) heading(level int, words string) {
	fmt.Fprintf(l.out, "\n\\opening\\%ssection*{%s}\n", strings.Repeat("sub", level-1), escapeLaTeX(words))
}

func (l latex) step(number int, title, caption string) {
	fmt.Fprintf(l.out, "\n\\step{%d. %s}{%s}\n", number, escapeLaTeX(title), escapeLaTeX(caption))
}

func (l latex) equations(rows []notation.Row, style notation.Style, result bool) {
	tex := notation.TeX{Style: style, Name: func(words string) string { return `\name{` + escapeLaTeX(words) + "}" }}
	command := "working"
	if result {
		command = "result"
	}
	for _, row := range rows {
		fmt.Fprintf(l.out, "\\%s{%s}\n", command, strings.Join(alignedLines(row, tex, 80), " \\\\\n  "))
	}
	if len(rows) > 0 {
		fmt.Fprintln(l.out, `\par`)
	}
}

func (l latex) room(lines int) { fmt.Fprintf(l.out, "\\room{%d}\n", lines) }

func (l latex) end() { fmt.Fprintln(l.out, "\n\\end{document}") }
