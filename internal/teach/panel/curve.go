package panel

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/polyline"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// lossCurve is a run's losses, thinned for drawing.
type lossCurve struct {
	history *nn.History
	steps   []int
	top     float64
	// knee is the loss above which the scale is logarithmic, for a run that blows up. Else it is 0.
	knee float64
}

func newLossCurve(history *nn.History) lossCurve {
	losses := history.Losses
	c := lossCurve{history: history, steps: polyline.Extremes(losses, 120), top: slices.Max(losses)}
	switch {
	case !(c.top > 0) || math.IsInf(c.top, 0):
		c.top = 1
	case c.top > 20*losses[0]:
		c.knee = losses[0]
	}
	return c
}

// level is from 0 at no loss to 1 at the top.
func (c lossCurve) level(loss float64) float32 {
	level := loss / c.top
	if c.knee > 0 {
		level = (math.Log(loss+c.knee) - math.Log(c.knee)) / (math.Log(c.top+c.knee) - math.Log(c.knee))
	}
	if !(level < 1) {
		return 1
	}
	return float32(level)
}

// draw ends the curve at the present cycle, so that it gives nothing away.
func (c lossCurve) draw(p *page) {
	plot := p.Layout.curvePlot()
	c.drawAxes(p, plot)
	at := func(step int) mgl32.Vec2 {
		return mgl32.Vec2{
			plot.Min[0] + plot.W()*float32(step)/float32(max(c.history.Steps(), 1)),
			plot.Max[1] - plot.H()*c.level(c.history.Losses[step]),
		}
	}
	now := currentCycle(p)
	var past []mgl32.Vec2
	for _, step := range c.steps {
		if step < now {
			past = append(past, at(step))
		}
	}
	p.canvas.Line(p.Theme.Accent, 2*p.u, append(past, at(now))...)
	p.canvas.Disc(at(now), 5*p.u, p.Theme.Panel)
	p.canvas.Disc(at(now), 3.8*p.u, p.Theme.Accent)
}

// currentCycle is where the curve has its dot. While results are held back, it does not run ahead of them.
func currentCycle(p *page) int {
	cycle := p.Sheet.Index
	allAnswered := p.Step == len(p.Lesson.Plan)-1 && !p.Held
	if p.step.Moved && (!p.Asking || allAnswered) {
		cycle++
	}
	return min(cycle, p.History.Steps())
}

func (c lossCurve) drawAxes(p *page, plot draw.Rect) {
	p.canvas.Line(p.Theme.Faint, p.u, plot.Min, mgl32.Vec2{plot.Min[0], plot.Max[1]}, plot.Max)
	label := func(x, y, align float32, text string) {
		p.canvas.Label(p.font(draw.Sans, 11), mgl32.Vec2{x, y}, align, p.Theme.Muted, text)
	}
	left := plot.Min[0] - 6*p.u
	if !p.Asking { // the top may be the answer
		label(left, plot.Min[1], draw.Right, c.topText())
	}
	if c.knee > 0 {
		label(left, plot.Centre()[1], draw.Right, "log")
	}
	label(left, plot.Max[1], draw.Right, "0")
	below := plot.Max[1] + 10*p.u
	label(plot.Min[0], below, draw.Left, "cycles")
	label(plot.Max[0], below, draw.Right, strconv.Itoa(c.history.Steps()))
}

func (c lossCurve) topText() string {
	if text := notation.Significant(c.top, 2); len(text) <= 5 {
		return text
	}
	return notation.Significant(c.top, 1)
}
