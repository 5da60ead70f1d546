package panel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
)

// work is a step's text and mathematics, set to fit the panel.
type work struct {
	title, caption []string
	sections       []section
	// gap is the space between sections.
	gap float32
}

type section struct {
	name   string
	rows   []notation.Row
	box    typeset.Box
	result bool
}

const (
	cardPadding = 10
	nameHeight  = 17
	// shrink is the ratio of one size of mathematics to the next.
	shrink = 0.95
)

func (p *Panel) kickerFont() draw.Font  { return p.font(draw.Bold, 11) }
func (p *Panel) titleFont() draw.Font   { return p.font(draw.Bold, 10+6*p.view.Layout.textScale) }
func (p *Panel) captionFont() draw.Font { return p.font(draw.Sans, 7+7*p.view.Layout.textScale) }

// typeset sets the mathematics in the largest size that fits. Rather than
// shrink past reading, it leaves out more and more of a large matrix.
func (p *Panel) typeset() (w work) {
	area := p.view.Layout.work
	w.title = p.canvas.Wrap(p.titleFont(), p.step.Title, area.W())
	// The remark's room is kept while it is held back, so that nothing moves when it comes.
	w.caption = p.canvas.Wrap(p.captionFont(), p.step.Caption+" "+p.step.Remark, area.W())
	if len(w.caption) > 2 && p.step.Remark != "" {
		w.caption = p.canvas.Wrap(p.captionFont(), p.step.Remark, area.W())
	}
	if question := p.canvas.Wrap(p.captionFont(), p.step.Caption, area.W()); p.view.Asking {
		lines := make([]string, max(len(question), len(w.caption)))
		if copy(lines, w.caption); p.view.Held {
			clear(lines)
			copy(lines, question)
		}
		w.caption = lines
	}
	room := area.H() - p.kickerFont().Leading() -
		float32(len(w.title))*p.titleFont().Leading() - float32(len(w.caption))*p.captionFont().Leading()

	for _, try := range []struct {
		limits   notation.Limits
		smallest float32
	}{
		{notation.Limits{Rows: 8, Columns: 6, Terms: 8}, 17},
		{notation.Limits{Rows: 5, Columns: 5, Terms: 6}, 16},
		{notation.Limits{Rows: 4, Columns: 4, Terms: 5}, 13},
		{notation.Limits{Rows: 3, Columns: 3, Terms: 3}, 4},
	} {
		w.sections = slices.DeleteFunc([]section{
			{name: "Formula", rows: try.limits.Elide(p.step.Formula)},
			{name: "Numbers", rows: try.limits.Elide(p.step.Numbers)},
			{name: "Result", rows: try.limits.Elide(p.step.Result), result: true},
		}, func(s section) bool { return s.rows == nil })
		if p.fit(&w, room, try.smallest*min(1, p.view.Layout.textScale)) {
			break
		}
	}
	return w
}

func (p *Panel) fit(w *work, room, smallest float32) bool {
	u := p.view.Layout.unit
	width := p.view.Layout.work.W() - 2*cardPadding*u
	for size := p.tidySize(w.sections, width); size >= smallest; size *= shrink {
		setter := p.setter(size)
		setter.Behind = p.behindNumber
		spare, widest := room, float32(0)
		for i := range w.sections {
			s := &w.sections[i]
			s.box = setter.Flow(s.rows, width)
			spare, widest = spare-s.height(u), max(widest, s.box.Width)
			if s.result && p.view.Held {
				question := setter.Flow(questions(s.rows), width)
				s.box = question.Padded(s.box.Height())
			}
		}
		w.gap = mgl32.Clamp(spare/float32(len(w.sections)), 4*u, 16*u)
		if spare >= 4*u*float32(len(w.sections)) && widest <= width {
			return true
		}
	}
	return false
}

// questions asks for each equation's left side.
func questions(equations []notation.Row) (asked []notation.Row) {
	for _, equation := range equations {
		asked = append(asked, notation.Row{equation.Pieces()[0], notation.Equals, notation.Word("?")})
	}
	return asked
}

// tidySize is the size to try first. Somewhat smaller type reads better than a sum that runs over two lines.
func (p *Panel) tidySize(sections []section, width float32) float32 {
	largest := p.view.Layout.largestMath
	for size := largest; size > 0.78*largest; size *= shrink {
		if !slices.ContainsFunc(sections, func(s section) bool { return !p.setter(size).Tidy(s.rows, width) }) {
			return size
		}
	}
	return largest
}

func (s section) height(unit float32) float32 {
	if s.result {
		return s.box.Height() + (nameHeight+13)*unit
	}
	return s.box.Height() + nameHeight*unit
}

func (p *Panel) drawWork() {
	c, colours, area, u := p.canvas, p.view.Theme, p.view.Layout.work, p.view.Layout.unit
	c.Paragraph(p.kickerFont(), &area, colours.Accent, []string{strings.ToUpper(p.position())})
	c.Paragraph(p.titleFont(), &area, colours.Ink, p.work.title)
	c.Paragraph(p.captionFont(), &area, colours.Muted, p.work.caption)
	for _, s := range p.work.sections {
		area.CutTop(p.work.gap)
		strip, ink := area.CutTop(s.height(u)), colours.Muted
		if s.result {
			c.Fill(strip.Snapped(), colours.Tint, 8*u)
			strip.CutTop(6 * u)
			ink = colours.Accent
		}
		strip.CutLeft(cardPadding * u)
		name := strip.CutTop(nameHeight * u)
		c.Paragraph(p.font(draw.Bold, 10), &name, ink, []string{strings.ToUpper(s.name)})
		s.box.DrawFrom(strip.Min)
	}
}

// position says where the step is in the cycle.
func (p *Panel) position() string {
	phase := p.step.Phase
	if phase == lesson.Setup {
		return phase.Heading()
	}
	first, count := p.view.Lesson.Span(phase)
	return fmt.Sprintf("%s · step %d of %d", phase.Heading(), p.view.Step+1-first, count)
}
