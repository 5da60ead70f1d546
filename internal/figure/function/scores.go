package function

import (
	"image/color"
	"math"

	"errorscape/internal/draw"
	"errorscape/internal/figure/pen"
	"errorscape/internal/teach/notation"
)

// The widths of the table's columns, in units.
const setColumn, lossColumn, accuracyColumn = 80, 88, 76

func (s *Subject) scoresWidth() float32 {
	width := float32(lossColumn)
	if s.classifies() {
		width += accuracyColumn
	}
	if s.namesRows() {
		width += setColumn
	}
	return width
}

// namesRows is false of a table that has only the training points' scores.
func (s *Subject) namesRows() bool { return s.scoreRows() > 2 }

// scoreRows counts the table's heading too.
func (s *Subject) scoreRows() int {
	rows := 2 + min(s.test.count, 1)
	if !s.Penalty.IsZero() {
		rows++
	}
	return rows
}

// drawScores sets a table with a row for the training points, and one each for any penalty and any test points.
func (s *Subject) drawScores(p pen.Pen, area draw.Rect, e *evaluation) {
	u := p.Unit
	heading := area.CutTop((keyRow + 2) * u)
	heading.CutBottom(2 * u)
	p.Rule(heading.Min[0], heading.Max[1]-u, heading.W())
	s.drawColumns(p, &heading, p.Font(draw.Sans, smallSize), p.Theme.Muted, "Loss", "Accuracy")

	line := func(name string, of set, result score, hollow bool) {
		row, about := area.CutTop(keyRow*u), ""
		if of.estimated() {
			about = "≈"
		}
		loss, accuracy := about+lossText(result.loss), about+accuracyText(result)
		s.drawColumns(p, &row, p.Font(draw.Bold, keySize), p.Theme.Ink, loss, accuracy)
		if s.test.count > 0 {
			mark{paint: p.Theme.Muted, hollow: hollow}.draw(p, row.CutLeft(10*u).Centre(), 4*u)
			row.CutLeft(5 * u)
		}
		if s.namesRows() {
			p.Label(p.Font(draw.Sans, keySize), leftMiddle(row), draw.Left, p.Theme.Ink, name)
		}
	}
	line("Training", s.training, e.training, false)
	if !s.Penalty.IsZero() {
		row, font := area.CutTop(keyRow*u), p.Font(draw.Sans, keySize)
		s.drawColumns(p, &row, font, p.Theme.Ink, "+"+lossText(s.Penalty.Of(e.params)), "")
		row.CutLeft(float32(15*min(s.test.count, 1)) * u)
		p.Label(font, leftMiddle(row), draw.Left, p.Theme.Ink, "Penalty")
	}
	if s.test.count > 0 {
		line("Test", s.test, e.test, true)
	}
}

// drawColumns takes the room of a loss off the right of a row, and that of an accuracy if there are classes.
func (s *Subject) drawColumns(p pen.Pen, row *draw.Rect, font draw.Font, ink color.NRGBA, loss, accuracy string) {
	if s.classifies() {
		p.Label(font, rightMiddle(row.CutRight(accuracyColumn*p.Unit)), draw.Right, ink, accuracy)
	}
	p.Label(font, rightMiddle(row.CutRight(lossColumn*p.Unit)), draw.Right, ink, loss)
}

// lossText has four digits, with trailing zeros, so that a loss that changes stays in place.
func lossText(loss float64) string {
	loss = notation.Round(loss, 4)
	if !(loss >= 1e-3 && loss < 1e5) {
		return notation.Significant(loss, 3)
	}
	return notation.Fixed(loss, min(max(3-int(math.Floor(math.Log10(loss))), 0), 5))
}

// accuracyText says 100% only if no point is wrong.
func accuracyText(result score) string {
	switch {
	case math.IsNaN(result.loss):
		return "–"
	case result.accuracy > 1-1e-9:
		return "100%"
	}
	return notation.Fixed(min(100*result.accuracy, 99.9), 1) + "%"
}
