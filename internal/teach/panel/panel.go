// Package panel draws one step of a lesson: where it is in the run and in the
// cycle, the network with the part at work lit up, and the calculation.
package panel

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// View is all that decides what the panel shows.
type View struct {
	Lesson *lesson.Lesson
	Sheet  *quantity.Sheet
	// History is the run that the sheet is a cycle of.
	History *nn.History
	Step    int
	// Asking says that a class is to work results out, and Held hides this step's.
	Asking, Held bool
	Title, Note  string
	// Plotted says that the surface is this network's, so that the diagram marks its axes.
	Plotted bool
	Layout  Layout
	Theme   theme.Theme
}

// Panel keeps the typeset step from one frame to the next. Use it with one canvas only.
type Panel struct {
	canvas *draw.Canvas
	view   View
	step   lesson.Step
	// results is the quantities that the step works out.
	results map[quantity.Quantity]bool
	work    work
	curve   curve
	pointing
}

// Draw draws on ground of the theme's panel colour, and marks the numbers that a quantity, if there is one, came from.
func (p *Panel) Draw(c *draw.Canvas, view View, hovered quantity.Quantity) {
	if view != p.view {
		p.canvas, p.view, p.step = c, view, view.Lesson.Step(view.Step, view.Sheet)
		p.results = map[quantity.Quantity]bool{}
		for _, row := range p.step.Result {
			for _, number := range notation.Numbers(row) {
				p.results[number.Of] = true
			}
		}
		p.work = p.typeset()
	}
	p.point(hovered)
	whole, rule := view.Layout.whole, view.Layout.unit
	c.Clipped(whole, func() {
		if edge := whole; whole.Min[0] > 0 {
			c.Fill(edge.CutLeft(rule).Snapped(), view.Theme.Rule, 0)
		} else if whole.Min[1] > 0 {
			c.Fill(edge.CutTop(rule).Snapped(), view.Theme.Rule, 0)
		}
		p.drawHeading()
		p.drawCurve()
		p.drawPhases()
		p.drawDiagram()
		p.drawWork()
	})
}

// hidden says that a quantity is being held back.
func (p *Panel) hidden(q quantity.Quantity) bool { return p.view.Held && p.results[q] }

func (p *Panel) font(face draw.Face, size float32) draw.Font {
	return draw.Font{Face: face, Size: size * p.view.Layout.unit}
}

func (p *Panel) setter(size float32) typeset.Setter {
	return typeset.Setter{
		Canvas: p.canvas, Size: size * p.view.Layout.unit, Style: notation.Style{Digits: 6},
		Ink: p.view.Theme.Ink, Muted: p.view.Theme.Muted,
	}
}

// drawFitted draws text in the room of one line at the top of an area, and takes that off it.
func (p *Panel) drawFitted(font draw.Font, area *draw.Rect, ink color.NRGBA, text string) {
	strip := area.CutTop(font.Leading())
	block := p.canvas.Fit(font, text, mgl32.Vec2{strip.W(), 1.5 * font.Size})
	p.canvas.DrawBlock(block, mgl32.Vec2{strip.Min[0], strip.Centre()[1]}, draw.Left, ink)
}

// drawHeading ends with the loss where the ball is, unless a class is to work that out.
func (p *Panel) drawHeading() {
	area, title, note := p.view.Layout.heading, p.font(draw.Bold, 20), p.font(draw.Sans, 13.5)
	area.CutRight(8 * p.view.Layout.unit)
	p.drawFitted(title, &area, p.view.Theme.Ink, p.view.Title)
	p.drawFitted(note, &area, p.view.Theme.Muted, p.view.Note)
	if p.view.Asking {
		return
	}
	loss, setter := p.view.Sheet.Pass(0, p.step.Moved).All().Loss(), p.setter(16)
	setter.Behind = p.behindNumber
	line := setter.Set(notation.Row{p.view.Lesson.Names.Loss(quantity.Total), notation.Equals, notation.Number{Value: p.view.Sheet.Value(loss), Of: loss}})
	line.DrawFrom(area.Min.Add(mgl32.Vec2{0, 3 * p.view.Layout.unit}))
}

// drawPhases draws a tab for each phase, over a bar that fills as its steps pass.
func (p *Panel) drawPhases() {
	u, colours := p.view.Layout.unit, p.view.Theme
	for i, tab := range p.view.Layout.Phases {
		phase := p.view.Lesson.Phases[i]
		first, count := p.view.Lesson.Span(phase)
		done := mgl32.Clamp(float32(p.view.Step+1-first)/float32(count), 0, 1)

		tab = tab.Inset(2*u, 0)
		bar := tab.CutBottom(4 * u).Snapped()
		p.canvas.Fill(bar, colours.Rule, 2*u)
		if done > 0 {
			p.canvas.Fill(bar.CutLeft(done*bar.W()), colours.Accent, 2*u)
		}
		font, ink := p.font(draw.Sans, 13.5), colours.Muted
		if phase == p.step.Phase {
			font.Face, ink = draw.Bold, colours.Accent
		}
		p.canvas.Label(font, tab.Centre(), draw.Centre, ink, phase.Name())
	}
}
