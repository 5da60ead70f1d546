package panel

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// curve is a run's losses, thinned for drawing.
type curve struct {
	history *nn.History
	steps   []int
	top     float64
	// knee is the loss above which the scale is logarithmic, for a run that blows up. Else it is 0.
	knee float64
}

// level is from 0 at no loss to 1 at the top.
func (c curve) level(loss float64) float32 {
	level := loss / c.top
	if c.knee > 0 {
		level = (math.Log(loss+c.knee) - math.Log(c.knee)) / (math.Log(c.top+c.knee) - math.Log(c.knee))
	}
	if !(level < 1) {
		return 1
	}
	return float32(level)
}

// Outline is the steps with the lowest and the highest loss in each of so many stretches, so that a long run's zigzag still shows.
func Outline(losses []float64, stretches int) []int {
	steps, stretch := []int{0, len(losses) - 1}, 1+len(losses)/stretches
	for from := 0; from < len(losses); from += stretch {
		part := losses[from:min(from+stretch, len(losses))]
		steps = append(steps, from+max(slices.Index(part, slices.Min(part)), 0), from+max(slices.Index(part, slices.Max(part)), 0))
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}

func newCurve(history *nn.History) curve {
	c, losses := curve{history: history, steps: Outline(history.Losses, 120)}, history.Losses
	if c.top = slices.Max(losses); !(c.top > 0) || math.IsInf(c.top, 0) {
		c.top = 1
	} else if c.top > 20*losses[0] {
		c.knee = losses[0]
	}
	return c
}

// curvePlot is the part of the curve's room that is not labels.
func (l Layout) curvePlot() draw.Rect {
	plot := l.Curve
	plot.CutBottom(14 * l.unit)
	plot.CutLeft(36 * l.unit)
	return plot.Inset(2*l.unit, 3*l.unit)
}

// CurveFraction is how far along the curve's run a pixel is.
func (l Layout) CurveFraction(pixel mgl32.Vec2) float64 {
	return float64(mgl32.Clamp((pixel[0]-l.curvePlot().Min[0])/l.curvePlot().W(), 0, 1))
}

func (p *Panel) drawCurve() {
	if p.curve.history != p.view.History {
		p.curve = newCurve(p.view.History)
	}
	c, colours, u, plot := p.canvas, p.view.Theme, p.view.Layout.unit, p.view.Layout.curvePlot()
	losses, total := p.view.History.Losses, p.view.History.Steps()
	at := func(step int) mgl32.Vec2 {
		return mgl32.Vec2{plot.Min[0] + plot.W()*float32(step)/float32(max(total, 1)), plot.Max[1] - plot.H()*p.curve.level(losses[step])}
	}
	c.Line(colours.Faint, u, plot.Min, mgl32.Vec2{plot.Min[0], plot.Max[1]}, plot.Max)
	font, foot := p.font(draw.Sans, 11), plot.Max[1]+10*u
	if top := notation.Significant(p.curve.top, 2); !p.view.Asking { // it may be the answer
		if len(top) > 5 {
			top = notation.Significant(p.curve.top, 1)
		}
		c.Label(font, plot.Min.Sub(mgl32.Vec2{6 * u, 0}), draw.Right, colours.Muted, top)
	}
	if p.curve.knee > 0 {
		c.Label(font, mgl32.Vec2{plot.Min[0] - 6*u, plot.Centre()[1]}, draw.Right, colours.Muted, "log")
	}
	c.Label(font, mgl32.Vec2{plot.Min[0] - 6*u, plot.Max[1]}, draw.Right, colours.Muted, "0")
	c.Label(font, mgl32.Vec2{plot.Min[0], foot}, draw.Left, colours.Muted, "cycles")
	c.Label(font, mgl32.Vec2{plot.Max[0], foot}, draw.Right, colours.Muted, strconv.Itoa(total))

	// While results are held back, the curve does not run ahead of them.
	asking, now := p.view.Asking, p.view.Sheet.Index
	if p.step.Moved && (!asking || p.view.Step == len(p.view.Lesson.Plan)-1 && !p.view.Held) {
		now++
	}
	now = min(now, total)
	past, future := []mgl32.Vec2{}, []mgl32.Vec2{at(now)}
	for _, step := range p.curve.steps {
		if step < now {
			past = append(past, at(step))
		} else if step > now && !asking {
			future = append(future, at(step))
		}
	}
	c.Line(theme.Mix(colours.Accent, colours.Panel, 0.62), 1.6*u, future...)
	c.Line(colours.Accent, 2*u, append(past, at(now))...)
	c.Disc(at(now), 5*u, colours.Panel)
	c.Disc(at(now), 3.8*u, colours.Accent)
}
