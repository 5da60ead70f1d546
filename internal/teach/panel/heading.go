package panel

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
)

// drawBorder rules the side that the panel shares with the plot, if there is one.
func drawBorder(p *page) {
	switch whole := p.Layout.whole; {
	case whole.Min[0] > 0:
		p.canvas.Fill(whole.CutLeft(p.u).Snapped(), p.Theme.Rule, 0)
	case whole.Min[1] > 0:
		p.canvas.Fill(whole.CutTop(p.u).Snapped(), p.Theme.Rule, 0)
	}
}

// drawHeading ends with the loss where the ball is, unless a class is to work that out.
func drawHeading(p *page) {
	area := p.Layout.heading
	area.CutRight(8 * p.u)
	titleFont := typeset.WithMaths(p.canvas.Fonts, p.font(draw.Bold, 20), p.Title)
	drawFitted(p.canvas, titleFont, &area, p.Theme.Ink, p.Title)
	drawFitted(p.canvas, p.font(draw.Sans, 13.5), &area, p.Theme.Muted, p.Note)
	if p.Asking {
		return
	}
	row := notation.Row{p.Lesson.Names.Loss(quantity.Total), notation.Equals, wholeLoss(p)}
	p.pointableSetter(16).Set(row).DrawFrom(area.Min.Add(mgl32.Vec2{0, 3 * p.u}))
}

// wholeLoss is that of all patterns, which is none of a cycle's quantities if the cycle learns from a batch.
func wholeLoss(p *page) notation.Number {
	switch {
	case p.Sheet.Batch == nil:
		loss := p.Sheet.Pass(0, p.step.Moved).All().Loss()
		return notation.Number{Value: p.Sheet.Value(loss), Of: loss}
	case p.step.Moved:
		return notation.Number{Value: p.Sheet.WholeAfter}
	}
	return notation.Number{Value: p.Sheet.WholeBefore}
}

// drawFitted draws text in the room of one line at the top of an area, and takes that off it.
func drawFitted(c *draw.Canvas, font draw.Font, area *draw.Rect, ink color.NRGBA, text string) {
	strip := area.CutTop(font.Leading())
	block := c.Fit(font, text, mgl32.Vec2{strip.W(), 1.5 * font.Size})
	c.DrawBlock(block, mgl32.Vec2{strip.Min[0], strip.Centre()[1]}, draw.Left, ink)
}

// drawPhases draws a tab for each phase, over a bar that fills as its steps pass.
func drawPhases(p *page) {
	for i, phase := range p.Lesson.Phases {
		first, count := p.Lesson.Span(phase)
		done := mgl32.Clamp(float32(p.Step+1-first)/float32(count), 0, 1)

		tab := p.Layout.Phase(i).Inset(2*p.u, 0)
		bar := tab.CutBottom(4 * p.u).Snapped()
		p.canvas.Fill(bar, p.Theme.Rule, 2*p.u)
		if done > 0 {
			p.canvas.Fill(bar.CutLeft(done*bar.W()), p.Theme.Accent, 2*p.u)
		}
		face, ink := draw.Sans, p.Theme.Muted
		if phase == p.step.Phase {
			face, ink = draw.Bold, p.Theme.Accent
		}
		p.canvas.Label(p.font(face, 13.5), tab.Centre(), draw.Centre, ink, phase.Name())
	}
}
