package handout

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"errorscape/internal/teach/notation"
)

// Text writes the handout for a terminal.
func (h Handout) Text(w io.Writer) error {
	limits := notation.Limits{Rows: 12, Columns: 8, Terms: 10}
	return h.write(w, limits, func(out *bufio.Writer) format { return text{out} })
}

type text struct{ out *bufio.Writer }

// nameLine is for a format that cannot draw a rule.
const nameLine = "Name: ________________________________"

func (t text) begin(front frontMatter) {
	fmt.Fprintln(t.out, front.runningTitle())
	if front.asksName {
		fmt.Fprintf(t.out, "\n%s\n\n", nameLine)
	}
	fmt.Fprintf(t.out, "%s\n\n     %s\n", front.introduction, front.layers)
}

func (t text) heading(level int, words string) {
	underline := "="
	if level > 1 {
		underline = "-"
	}
	fmt.Fprintf(t.out, "\n%s\n%s\n", words, strings.Repeat(underline, len(words)))
}

func (t text) step(number int, title, caption string) {
	fmt.Fprintf(t.out, "\n%d. %s\n   %s\n\n", number, title, caption)
}

func (t text) equations(rows []notation.Row, style notation.Style, _ bool) {
	for _, row := range rows {
		for _, line := range style.Lines(row) {
			fmt.Fprintf(t.out, "     %s\n", line)
		}
	}
}

func (t text) room(lines int) { fmt.Fprintln(t.out, strings.Repeat("\n", lines)) }

func (text) end() {}
