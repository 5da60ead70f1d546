package exports

import (
	"fmt"
	"strconv"
	"strings"

	"errorscape/internal/app/drawer"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/export"
	"errorscape/internal/teach/handout"
)

// drawHandout declares the row of a handout's choices, as far as a format has a use for them.
func (c *Controls) drawHandout(w *ui.Widgets, row draw.Rect, format export.Format) {
	if format.RawNumbers {
		return
	}
	drawer.RowLabel(w, &row, labelWidth, "Sheet")
	ask := func(questions bool) func() { return func() { c.handout.Questions = questions } }
	w.Choice("answers", &row, "Worked", "Every step, with its result", !c.handout.Questions, ask(false))
	w.Choice("questions", &row, "Questions", "A sheet with no result in it", c.handout.Questions, ask(true))
	drawRule(w, &row)
	w.Labelled(&row, "Decimals")
	drawField(w, &row, 36, ui.Text{
		Name: "digits", Value: strconv.Itoa(c.handout.Digits), Tip: "How many decimals are shown",
		Enter: c.enterDigits,
	})
	if !format.Paged {
		return
	}
	drawRule(w, &row)
	for i, name := range handout.PaperNames() {
		paper, label := handout.Paper(i), strings.ToUpper(name[:1])+name[1:]
		choose := func() { c.handout.Paper = paper }
		w.Choice("paper/"+name, &row, label, "The size of the paper", c.handout.Paper == paper, choose)
	}
}

func (c *Controls) enterDigits(text string) (accepted bool) {
	digits, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || digits < 0 || digits > handout.MostDigits {
		c.Notices.Show(fmt.Sprintf("digits: expected a whole number from 0 to %d", handout.MostDigits))
		return false
	}
	c.handout.Digits = digits
	return true
}
