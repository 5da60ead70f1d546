package handout

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"errorscape/internal/teach/notation"
)

// Markdown writes the handout with its mathematics between $$ lines, as GitHub, Jupyter and Pandoc read it.
func (h Handout) Markdown(w io.Writer) error {
	return h.write(w, notation.Limits{Rows: 10, Columns: 6, Terms: 8}, func(out *bufio.Writer) format { return markdown{out} })
}

type markdown struct{ out *bufio.Writer }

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

func (m markdown) begin(title, introduction string) {
	fmt.Fprintf(m.out, "# %s\n\n%s\n", escapeMarkdown(title), escapeMarkdown(introduction))
}

func (m markdown) heading(level int, words string) {
	fmt.Fprintf(m.out, "\n%s %s\n", strings.Repeat("#", level+1), escapeMarkdown(words))
}

func (m markdown) step(number int, title, caption string) {
	fmt.Fprintf(m.out, "\n**%d. %s**\n\n%s\n", number, escapeMarkdown(strings.TrimSpace(title)), escapeMarkdown(caption))
}

// equations puts users' names under the formula, because no way to escape them inside it holds in every viewer.
func (m markdown) equations(rows []notation.Row, style notation.Style, _ bool) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(m.out, "\n$$\n\\begin{aligned} %s \\end{aligned}\n$$\n", strings.Join(aligned(rows, notation.TeX{Style: style}, 90), ` \\ `))
	for _, row := range rows {
		symbol := notation.TeX{}.Math(row.Pieces()[0])
		notation.Rewrite(row, func(node notation.Node) notation.Node {
			if remark, isRemark := node.(notation.Remark); isRemark {
				fmt.Fprintf(m.out, "\nHere $%s$ stands for: %s.\n", symbol, escapeMarkdown(string(remark)))
			} else if matrix, _ := node.(notation.Matrix); matrix.Labels != nil {
				labels := slices.Clone(matrix.Labels)
				if gap := slices.IndexFunc(matrix.Cells, func(cells []notation.Node) bool { return cells[0] == notation.DotsDown }); gap >= 0 {
					labels[gap] = "…"
				}
				fmt.Fprintf(m.out, "\nThe rows of $%s$ are: %s.\n", symbol, escapeMarkdown(strings.Join(labels, "; ")))
			}
			return node
		})
	}
}

func (markdown) end() {}
