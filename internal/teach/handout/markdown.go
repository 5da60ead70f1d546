package handout

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strings"

	"errorscape/internal/draw/theme"
	"errorscape/internal/export/vector"
	"errorscape/internal/teach/notation"
)

// Markdown writes the handout with its mathematics between $$ lines, as GitHub, Jupyter and Pandoc read it.
func (h Handout) Markdown(w io.Writer) error {
	diagram := h.diagram()
	diagram.Background = theme.New(false).Background // since a viewer's may be dark
	var svg bytes.Buffer
	if err := vector.WriteSVG(&svg, diagram, vector.Info{}); err != nil {
		return err
	}
	return h.write(w, pageLimits(), func(out *bufio.Writer) format { return markdown{out, svg.Bytes()} })
}

type markdown struct {
	out *bufio.Writer
	// diagram is an SVG file.
	diagram []byte
}

// escapeMarkdown keeps every character that CommonMark or its usual extensions act on as text.
func escapeMarkdown(words string) string {
	var escaped strings.Builder
	for _, r := range words {
		if strings.ContainsRune("\\`*_{}[]<>#|~^$&@", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return strings.ReplaceAll(strings.ReplaceAll(escaped.String(), "://", `\://`), "www.", `www\.`)
}

func (m markdown) begin(front frontMatter) {
	fmt.Fprintf(m.out, "# %s\n\n", escapeMarkdown(front.runningTitle()))
	if front.asksName {
		fmt.Fprintf(m.out, "%s\n\n", escapeMarkdown(nameLine))
	}
	fmt.Fprintf(m.out, "%s\n\n![%s][network]\n", escapeMarkdown(front.introduction), escapeMarkdown(front.layers))
}

func (m markdown) heading(level int, words string) {
	fmt.Fprintf(m.out, "\n%s %s\n", strings.Repeat("#", level+1), escapeMarkdown(words))
}

func (m markdown) step(number int, title, caption string) {
	title = strings.TrimSpace(title)
	fmt.Fprintf(m.out, "\n**%d. %s**\n\n%s\n", number, escapeMarkdown(title), escapeMarkdown(caption))
}

func (m markdown) equations(rows []notation.Row, style notation.Style, _ bool) {
	if len(rows) == 0 {
		return
	}
	var lines []string
	for _, row := range rows {
		lines = append(lines, alignedLines(row, notation.TeX{Style: style}, 90)...)
	}
	fmt.Fprintf(m.out, "\n$$\n\\begin{aligned} %s \\end{aligned}\n$$\n", strings.Join(lines, ` \\ `))
	for _, row := range rows {
		m.names(row)
	}
}

// names puts users' names under a formula, because no way to escape them inside it holds in every viewer.
func (m markdown) names(equation notation.Row) {
	symbol := notation.TeX{}.Math(equation.Pieces()[0])
	notation.Rewrite(equation, func(node notation.Node) notation.Node {
		switch node := node.(type) {
		case notation.Remark:
			fmt.Fprintf(m.out, "\nHere $%s$ stands for: %s.\n", symbol, escapeMarkdown(string(node)))
		case notation.Matrix:
			if node.Labels != nil {
				fmt.Fprintf(m.out, "\nThe rows of $%s$ are: %s.\n", symbol, escapeMarkdown(rowNames(node)))
			}
		}
		return node
	})
}

func rowNames(matrix notation.Matrix) string {
	labels := slices.Clone(matrix.Labels)
	for row, cells := range matrix.Cells {
		if cells[0] == notation.DotsDown {
			labels[row] = "…"
		}
	}
	return strings.Join(labels, "; ")
}

func (m markdown) room(lines int) { fmt.Fprintf(m.out, "%s", strings.Repeat("\n&nbsp;\n", lines)) }

// end holds the diagram, so that the handout is one file and its text is easy to edit.
func (m markdown) end() {
	fmt.Fprintf(m.out, "\n[network]: data:image/svg+xml;base64,%s\n", base64.StdEncoding.EncodeToString(m.diagram))
}
