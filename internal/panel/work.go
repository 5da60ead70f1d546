package panel

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/lesson"
	"errorscape/internal/notation"
	"errorscape/internal/typeset"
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
	box    typeset.Box
	result bool
}

const (
	cardPadding = 10
	nameHeight  = 19
	// shrink is the ratio of one size of mathematics to the next.
	shrink = 0.95
)

func (p *Panel) kickerFont() canvas.Font  { return p.font(canvas.Bold, 11) }
func (p *Panel) titleFont() canvas.Font   { return p.font(canvas.Bold, 10+6*p.view.Layout.textScale) }
func (p *Panel) captionFont() canvas.Font { return p.font(canvas.Sans, 7+7*p.view.Layout.textScale) }

// typeset sets the mathematics in the largest size that fits.
func (p *Panel) typeset() (w work) {
	step, area, u := p.step(), p.view.Layout.work, p.view.Layout.unit
	w.title = p.canvas.Wrap(p.titleFont(), step.Title, area.W())
	w.caption = p.canvas.Wrap(p.captionFont(), step.Caption, area.W())
	room := area.H() - p.kickerFont().Leading() -
		float32(len(w.title))*p.titleFont().Leading() - float32(len(w.caption))*p.captionFont().Leading()
	width := area.W() - 2*cardPadding*u

	for size := p.tidySize(width); size > 4; size *= shrink {
		setter := p.setter(size)
		w.sections = []section{{name: "Formula", box: setter.Flow(step.Formula, width)}, {name: "Numbers", box: setter.Flow(step.Numbers, width)}}
		if step.Result != nil {
			w.sections = append(w.sections, section{"Result", setter.Flow(step.Result, width), true})
		}
		spare, widest := room, float32(0)
		for _, s := range w.sections {
			spare, widest = spare-s.height(u), max(widest, s.box.Width)
		}
		w.gap = mgl32.Clamp(spare/float32(len(w.sections)), 5*u, 16*u)
		if spare >= 5*u*float32(len(w.sections)) && widest <= width {
			break
		}
	}
	return w
}

// tidySize is the size to try first. Somewhat smaller type reads better than a sum that runs over two lines.
func (p *Panel) tidySize(width float32) float32 {
	largest := p.view.Layout.largestMath
	for size := largest; size > 0.78*largest; size *= shrink {
		if p.setter(size).Tidy(p.step().Numbers, width) {
			return size
		}
	}
	return largest
}

func (p *Panel) setter(size float32) typeset.Setter {
	return typeset.Setter{
		Canvas: p.canvas, Size: size * p.view.Layout.unit, Style: notation.Style{Digits: 6},
		Ink: p.view.Theme.Ink, Muted: p.view.Theme.Muted,
	}
}

func (s section) height(unit float32) float32 {
	if s.result {
		return s.box.Height() + (nameHeight+14)*unit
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
		c.Paragraph(p.font(canvas.Bold, 10), &name, ink, []string{strings.ToUpper(s.name)})
		s.box.DrawFrom(strip.Min)
	}
}

// position says where the step is in the cycle.
func (p *Panel) position() string {
	phase := p.step().Phase
	if phase == lesson.Setup {
		return phase.Heading()
	}
	first, count := p.view.Lesson.Span(phase)
	return fmt.Sprintf("%s · step %d of %d", phase.Heading(), p.view.Step+1-first, count)
}
