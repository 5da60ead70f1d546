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

// calculation is a step's text and mathematics, set to fit the panel.
type calculation struct {
	positionFont, titleFont, captionFont draw.Font
	title, caption                       []string
	sections                             []section
	// gap is the space between sections.
	gap float32
}

type section struct {
	name     string
	rows     []notation.Row
	box      typeset.Box
	isResult bool
}

// Lengths are in the layout's units.
const (
	sectionPadding    = 10
	sectionNameHeight = 17
	minSectionGap     = 4
	maxSectionGap     = 16
	// shrink is the ratio of one size of mathematics to the next.
	shrink = 0.95
	// mostFactors is how many a chain through two hidden layers has.
	mostFactors = 7
	// mostRouteLines has room for two further routes' products, and their sum with the first.
	mostRouteLines = 3
)

// setCalculation sets the mathematics in the largest size that fits. Rather than
// shrink past reading, it leaves out more and more of a large matrix or a long sum.
func setCalculation(p *page) calculation {
	area, scale := p.Layout.calculation, p.Layout.textScale
	c := calculation{
		positionFont: p.font(draw.Bold, 11),
		titleFont:    p.font(draw.Bold, 10+6*scale),
		captionFont:  p.font(draw.Sans, 7+7*scale),
	}
	c.title = p.canvas.Wrap(c.titleFont, p.step.Title, area.W())
	c.caption = wrapCaption(p, c.captionFont)
	room := area.H() - c.positionFont.Leading()
	room -= float32(len(c.title)) * c.titleFont.Leading()
	room -= float32(len(c.caption)) * c.captionFont.Leading()

	for _, attempt := range []struct {
		limits  notation.Limits
		minSize float32
	}{
		{notation.Limits{Rows: 8, Columns: 6, Terms: 8}, 17},
		{notation.Limits{Rows: 5, Columns: 5, Terms: 6}, 16},
		{notation.Limits{Rows: 4, Columns: 4, Terms: 5}, 13},
		{notation.Limits{Rows: 3, Columns: 3, Terms: 3}, 4},
	} {
		c.sections = sectionsOf(p.step, attempt.limits)
		if c.fit(p, room, attempt.minSize*min(1, scale)) {
			break
		}
	}
	return c
}

// wrapCaption returns the step's caption and its remark on the result, or the remark alone if both would be long.
// While a class is asked, there are as many lines before the answer as after it, so that nothing moves when it comes.
func wrapCaption(p *page, font draw.Font) []string {
	wrap := func(text string) []string { return p.canvas.Wrap(font, text, p.Layout.calculation.W()) }
	answered := wrap(p.step.Caption + " " + p.step.Remark)
	if len(answered) > 2 && p.step.Remark != "" {
		answered = wrap(p.step.Remark)
	}
	if !p.Asking {
		return answered
	}
	question := wrap(p.step.Caption)
	lines := make([]string, max(len(question), len(answered)))
	if p.Held {
		copy(lines, question)
	} else {
		copy(lines, answered)
	}
	return lines
}

func sectionsOf(step lesson.Step, limits notation.Limits) []section {
	result := section{name: "Result", rows: limits.Elide(step.Result), isResult: true}
	if step.Focus.Part == lesson.OneRoute { // whose numbers carry its formula on, as one equation
		formula := notation.ElideProducts(step.Formula, mostFactors)[0]
		product := slices.Concat(formula, slices.Concat(step.Numbers[0].Pieces()[1:]...))
		return []section{{name: "Product", rows: []notation.Row{product}}, result}
	}
	if step.Focus.Part == lesson.AllRoutes && len(step.Numbers) > mostRouteLines { // the sum alone is legible
		step.Numbers = step.Numbers[len(step.Numbers)-1:]
	}
	sections := []section{
		{name: "Formula", rows: limits.Elide(step.Formula)},
		{name: "Numbers", rows: limits.Elide(step.Numbers)},
		result,
	}
	return slices.DeleteFunc(sections, func(s section) bool { return s.rows == nil })
}

// fit sets the sections ever smaller, and reports whether they came to fit a height before a size.
func (c *calculation) fit(p *page, room, minSize float32) bool {
	width := p.Layout.calculation.W() - 2*sectionPadding*p.u
	count := float32(len(c.sections))
	for size := c.firstSize(p, width); size >= minSize; size *= shrink {
		spare := room
		var widest float32
		for i := range c.sections {
			s := &c.sections[i]
			setter := p.pointableSetter(size)
			s.box = setter.Flow(s.rows, width)
			spare -= s.height(p.u)
			widest = max(widest, s.box.Width)
			if s.isResult && p.Held {
				s.box = setter.Flow(questions(s.rows), width).Padded(s.box.Height())
			}
		}
		c.gap = mgl32.Clamp(spare/count, minSectionGap*p.u, maxSectionGap*p.u)
		if spare >= minSectionGap*p.u*count && widest <= width {
			return true
		}
	}
	return false
}

// firstSize is the size to try first. Somewhat smaller type reads better than a sum that runs over two lines.
// A chain's factors should stand under one another, which is worth smaller type still.
func (c *calculation) firstSize(p *page, width float32) float32 {
	largest := p.Layout.maxMathSize
	least, fallback := 0.78*largest, largest
	if p.onChain() {
		least = 0.66 * largest
		fallback = min(0.72*largest, 19*p.Layout.textScale)
	}
	for size := largest; size > least; size *= shrink {
		breaksASum := func(s section) bool { return !p.setter(size).BreaksOnlyAtEquals(s.rows, width) }
		if !slices.ContainsFunc(c.sections, breaksASum) {
			return size
		}
	}
	return fallback
}

// questions asks for each equation's left side.
func questions(equations []notation.Row) (asked []notation.Row) {
	for _, equation := range equations {
		asked = append(asked, notation.Row{equation.Pieces()[0], notation.Equals, notation.Word("?")})
	}
	return asked
}

func (s section) height(unit float32) float32 {
	if s.isResult {
		return s.box.Height() + (sectionNameHeight+13)*unit
	}
	return s.box.Height() + sectionNameHeight*unit
}

func (c *calculation) draw(p *page) {
	area := p.Layout.calculation
	p.canvas.Paragraph(c.positionFont, &area, p.Theme.Accent, []string{strings.ToUpper(positionInCycle(p))})
	p.canvas.Paragraph(c.titleFont, &area, p.Theme.Ink, c.title)
	p.canvas.Paragraph(c.captionFont, &area, p.Theme.Muted, c.caption)
	for _, s := range c.sections {
		area.CutTop(c.gap)
		s.draw(p, area.CutTop(s.height(p.u)))
	}
}

func (s section) draw(p *page, area draw.Rect) {
	ink := p.Theme.Muted
	if s.isResult {
		p.canvas.Fill(area.Snapped(), p.Theme.Tint, 8*p.u)
		area.CutTop(6 * p.u)
		ink = p.Theme.Accent
	}
	area.CutLeft(sectionPadding * p.u)
	name := area.CutTop(sectionNameHeight * p.u)
	p.canvas.Paragraph(p.font(draw.Bold, smallestText), &name, ink, []string{strings.ToUpper(s.name)})
	s.box.DrawFrom(area.Min)
}

func positionInCycle(p *page) string {
	phase := p.step.Phase
	if phase == lesson.Setup {
		return phase.Heading()
	}
	first, count := p.Lesson.Span(phase)
	if phase.OfChain() {
		first, count = 0, len(p.Lesson.Plan)
	}
	return fmt.Sprintf("%s · step %d of %d", phase.Heading(), p.Step+1-first, count)
}
