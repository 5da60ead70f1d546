// Package panel draws one step of a lesson: where it is in the cycle, the
// network with the part at work lit up, and the calculation.
package panel

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/lesson"
	"errorscape/internal/theme"
)

// Layout is where the panel's parts go.
type Layout struct {
	// Phases is each phase's tab, from the forward pass on.
	Phases [5]canvas.Rect

	unit, textScale, largestMath  float32
	whole, heading, diagram, work canvas.Rect
}

// Arrange lays the panel out in area, which is whole less any room for controls.
// A tall panel is one column; a wide one has the diagram beside the calculation.
// The text scale is for the calculation alone, since larger headings would only take its room.
func Arrange(whole, area canvas.Rect, textScale float32) Layout {
	l := Layout{whole: whole, textScale: textScale}
	var phases canvas.Rect
	if whole.W() < 1.25*whole.H() {
		l.unit = min(whole.W()/470, whole.H()/720)
		area = area.Inset(22*l.unit, 0)
		area.CutTop(19 * l.unit)
		l.heading, phases = area.CutTop(58*l.unit), area.CutTop(30*l.unit)
		area.CutTop(4 * l.unit)
		l.diagram, l.largestMath = area.CutTop(mgl32.Clamp(0.3*area.H(), 164*l.unit, 230*l.unit)), 23*textScale
	} else {
		l.unit = min(whole.W()/920, whole.H()/520)
		area = area.Inset(30*l.unit, 0)
		area.CutTop(20 * l.unit)
		top := area.CutTop(72 * l.unit)
		l.heading, l.diagram = top.CutLeft(0.44*top.W()), area.CutLeft(0.44*area.W())
		top.CutLeft(30 * l.unit)
		area.CutLeft(30 * l.unit)
		top.CutTop(12 * l.unit)
		phases, l.largestMath = top.CutTop(30*l.unit), 29*textScale
	}
	area.CutBottom(12 * l.unit)
	l.work = area
	for i := range l.Phases {
		l.Phases[i] = phases.CutLeft(phases.W() / float32(len(l.Phases)-i))
	}
	return l
}

// View is all that decides what the panel shows.
type View struct {
	Lesson *lesson.Lesson
	Step   int
	// Note goes under the title.
	Note   string
	Layout Layout
	Theme  theme.Theme
}

// Panel keeps the typeset step from one frame to the next. Use it with one canvas only.
type Panel struct {
	canvas *canvas.Canvas
	view   View
	work   work
}

// Draw draws on ground of the theme's panel colour.
func (p *Panel) Draw(c *canvas.Canvas, view View) {
	if view != p.view {
		p.canvas, p.view = c, view
		p.work = p.typeset()
	}
	whole, rule := view.Layout.whole, view.Layout.unit
	c.Clipped(whole, func() {
		if edge := whole; whole.Min[0] > 0 {
			c.Fill(edge.CutLeft(rule).Snapped(), view.Theme.Rule, 0)
		} else if whole.Min[1] > 0 {
			c.Fill(edge.CutTop(rule).Snapped(), view.Theme.Rule, 0)
		}
		p.drawHeading()
		p.drawPhases()
		p.drawDiagram()
		p.drawWork()
	})
}

func (p *Panel) step() *lesson.Step { return &p.view.Lesson.Steps[p.view.Step] }

func (p *Panel) font(face canvas.Face, size float32) canvas.Font {
	return canvas.Font{Face: face, Size: size * p.view.Layout.unit}
}

func (p *Panel) drawHeading() {
	area, title, note := p.view.Layout.heading, p.font(canvas.Bold, 22), p.font(canvas.Sans, 15)
	p.canvas.Paragraph(title, &area, p.view.Theme.Ink, []string{p.canvas.Shorten(title, p.view.Lesson.Scene.Title, area.W())})
	p.canvas.Paragraph(note, &area, p.view.Theme.Muted, []string{p.canvas.Shorten(note, p.view.Note, area.W())})
}

// drawPhases draws a tab for each phase, over a bar that fills as its steps pass.
func (p *Panel) drawPhases() {
	u, colours := p.view.Layout.unit, p.view.Theme
	for i, tab := range p.view.Layout.Phases {
		phase := lesson.Forward + lesson.Phase(i)
		first, count := p.view.Lesson.Span(phase)
		done := mgl32.Clamp(float32(p.view.Step+1-first)/float32(count), 0, 1)

		tab = tab.Inset(2*u, 0)
		bar := tab.CutBottom(4 * u).Snapped()
		p.canvas.Fill(bar, colours.Rule, 2*u)
		if done > 0 {
			p.canvas.Fill(bar.CutLeft(done*bar.W()), colours.Accent, 2*u)
		}
		font, ink := p.font(canvas.Sans, 13.5), colours.Muted
		if phase == p.step().Phase {
			font.Face, ink = canvas.Bold, colours.Accent
		}
		p.canvas.Label(font, tab.Centre(), canvas.Centre, ink, phase.Name())
	}
}
