// Package handout writes a lesson as a document: text, Markdown, LaTeX, PDF or JSON.
package handout

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
)

// Options say which cycles a handout has, and how it shows them.
type Options struct {
	// Cycles counts those on the handout, and Skipped those before them.
	Skipped, Cycles int
	// Digits is the decimals shown. JSON has them all.
	Digits int
	// Questions leaves a blank for each result. JSON has no such form.
	Questions bool
	// Paper is that of LaTeX and PDF. Its zero value is A4.
	Paper Paper
	// Fonts may be nil, for the built-in ones.
	Fonts *draw.Fonts
}

// The usual and the most [Options.Digits].
const (
	UsualDigits = 6
	MostDigits  = 15
)

// Handout is some cycles of a lesson.
type Handout struct {
	Options
	Lesson *lesson.Lesson
	Sheets []*quantity.Sheet
}

// New works out the lesson of a scene's own network, from where its first path starts.
func New(s loaded.Scene, options Options) (Handout, error) {
	s.Paths = s.Paths[:min(len(s.Paths), 1)]
	l, err := lesson.NewWhole(s)
	if err != nil {
		return Handout{}, err
	}
	sheets, err := l.Sheets(Start(s), options.Skipped, options.Cycles)
	if err != nil {
		return Handout{}, err
	}
	for _, sheet := range sheets {
		sheet.InOrder = true // so that the questions give nothing away, and the answers match them
	}
	if options.Fonts == nil {
		options.Fonts = draw.BuiltinFonts()
	}
	return Handout{Options: options, Lesson: l, Sheets: sheets}, nil
}

// Start is the parameters before a scene's first cycle.
func Start(s loaded.Scene) []float64 {
	if len(s.Paths) > 0 {
		return s.StartOf(s.Paths[0])
	}
	return s.Params()
}

// format is the parts of a document, in the order in which they come.
type format interface {
	begin(front frontMatter)
	// heading has a level of 1 or 2.
	heading(level int, text string)
	step(number int, title, caption string)
	equations(rows []notation.Row, style notation.Style, result bool)
	// room is left blank, for so many lines of handwriting.
	room(lines int)
	end()
}

// pageLimits is how much of a matrix or a sum fits across a typeset page.
func pageLimits() notation.Limits { return notation.Limits{Rows: 10, Columns: 6, Terms: 8} }

// write takes open, which makes a format for a part of the document, because cycles are written in parallel.
func (h Handout) write(w io.Writer, limits notation.Limits, open func(*bufio.Writer) format) error {
	if err := h.checkGivens(limits); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	open(out).begin(h.frontMatter(limits))
	writeCycle := func(i int, part *bufio.Writer) { h.writeCycle(open(part), h.Sheets[i], limits) }
	if err := parallel.Write(out, len(h.Sheets), writeCycle); err != nil {
		return err
	}
	open(out).end()
	return out.Flush()
}

// checkGivens refuses questions that could not be answered, since dots would stand for some of their numbers.
func (h Handout) checkGivens(limits notation.Limits) error {
	network := h.Lesson.Task.Network
	rows, columns := len(h.Sheets[0].Task.Patterns), network.Inputs
	for _, layer := range network.Layers {
		rows = max(rows, layer.Units)
		columns = max(columns, layer.Units)
	}
	if h.Questions && (rows > limits.Rows || columns > limits.Columns) {
		return scene.Invalid(fmt.Errorf("a question sheet in this format has room for %d units a layer and %d patterns",
			limits.Columns, limits.Rows))
	}
	return nil
}

func (h Handout) writeCycle(document format, sheet *quantity.Sheet, limits notation.Limits) {
	if len(h.Sheets) > 1 {
		document.heading(1, fmt.Sprintf("Cycle %d", sheet.Index+1))
	}
	phase, number := lesson.Phase(-1), 0
	for index := range h.Lesson.Plan {
		step := h.step(index, sheet)
		if step.Phase != phase {
			phase = step.Phase
			number = 0
			document.heading(min(len(h.Sheets), 2), phase.Heading())
		}
		number++
		document.step(number, step.Title, strings.TrimSpace(step.Caption+" "+step.Remark))
		document.equations(limits.Elide(step.Formula), notation.Style{Digits: h.Digits}, false)
		document.equations(limits.Elide(step.Numbers), notation.Style{Digits: h.workingDigits()}, false)
		if h.Questions && step.Result != nil {
			document.room(workingLines(step))
		}
		document.equations(limits.Elide(step.Result), notation.Style{Digits: h.Digits, Padded: true}, true)
	}
}

// workingDigits does not round a question's givens to the few decimals that its answers may have.
func (h Handout) workingDigits() int {
	const leastOfGivens = 6
	if h.Questions {
		return max(h.Digits, leastOfGivens)
	}
	return h.Digits
}

func (h Handout) step(index int, sheet *quantity.Sheet) lesson.Step {
	if h.Questions {
		return h.Lesson.Question(index, sheet, sheet == h.Sheets[0])
	}
	return h.Lesson.Answer(index, sheet, h.Digits)
}

// workingLines is the room for working a step out. It follows from the shape of its equations alone.
func workingLines(step lesson.Step) int {
	const most = 5
	lines := max(len(step.Formula)-1, 1)
	for _, result := range step.Result {
		notation.Rewrite(result, func(node notation.Node) notation.Node {
			if matrix, is := node.(notation.Matrix); is {
				lines = max(lines, len(matrix.Cells))
			}
			return node
		})
	}
	return min(lines, most)
}
