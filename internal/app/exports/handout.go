package exports

import (
	"fmt"
	"strconv"
	"strings"

	"errorscape/internal/app/drawer"
	"errorscape/internal/app/ui"
	"errorscape/internal/export"
	"errorscape/internal/teach/handout"
)

// handoutItems declares the row of a handout's choices, as far as a format has a use for them.
func (c *Controls) handoutItems(w *ui.Widgets, format export.Format) []drawer.Item {
	if format.RawNumbers {
		return nil
	}
	ask := func(questions bool) func() { return func() { c.handout.Questions = questions } }
	digits := field(w, 36, ui.Text{
		Name: "digits", Value: strconv.Itoa(c.handout.Digits), Tip: "How many decimals are shown",
		Enter: c.enterDigits,
	})
	items := []drawer.Item{
		drawer.Heading(w, labelWidth, "Sheet"),
		drawer.Choice(w, "answers", "Worked", "Every step, with its result", !c.handout.Questions, ask(false)),
		drawer.Choice(w, "questions", "Questions", "A sheet with no result in it", c.handout.Questions, ask(true)),
		rule(w),
		drawer.Together(drawer.Label(w, "Decimals"), digits),
	}
	if !format.Paged {
		return items
	}
	items = append(items, rule(w))
	for i, name := range handout.PaperNames() {
		paper, label := handout.Paper(i), strings.ToUpper(name[:1])+name[1:]
		on, choose := c.handout.Paper == paper, func() { c.handout.Paper = paper }
		items = append(items, drawer.Choice(w, "paper/"+name, label, "The size of the paper", on, choose))
	}
	return items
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
