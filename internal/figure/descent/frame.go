package descent

import (
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
)

const (
	chartTextSize = 12
	chartNameSize = 17
)

// chartFrame is the axes of a chart against the step.
type chartFrame struct {
	pen pen.Pen
	// dotPen gives the dots the same edge as those in the plot.
	dotPen pen.Pen
	// area is the room of the lines.
	area          draw.Rect
	steps, values plot.Scale
}

// newChartFrame takes the room of its labels and of a heading off an area.
func newChartFrame(p pen.Pen, steps int, values plot.Scale, area draw.Rect) chartFrame {
	u := p.Unit
	c := chartFrame{pen: p, values: values, steps: plot.NewScale(0, float64(max(steps, 1)))}
	c.steps.Step = max(c.steps.Step, 1)
	area.CutLeft(max(p.Widest(c.font(), axes.TickTexts(values))+8*u, 44*u))
	area.CutBottom(p.Either(20, 23) * u)
	area.CutTop(20 * u)
	area.CutRight(max(10*u, p.Either(0, p.Width(c.font(), strconv.Itoa(steps))/2+3*u)))
	c.area = area
	return c
}

func (c *chartFrame) font() draw.Font {
	return c.pen.Font(draw.Sans, c.pen.Either(chartTextSize, pen.TickSize))
}

// at returns the pixel of a value at a step. One far off the scale is brought within reach.
func (c *chartFrame) at(step, value float64) mgl32.Vec2 {
	height := min(max(c.values.Fraction(value), -1), 2)
	return mgl32.Vec2{
		c.area.Min[0] + c.area.W()*float32(c.steps.Fraction(step)),
		c.area.Max[1] - c.area.H()*float32(height),
	}
}

func (c *chartFrame) drawAxes(bounds draw.Rect) {
	p, u := c.pen, c.pen.Unit
	font := c.font()
	placer := pen.Placer{Bounds: bounds, Gap: 2 * u}
	label := func(text string, at mgl32.Vec2, align float32) {
		width := p.Width(font, text)
		if placer.Claim(draw.XYWH(at[0]-align*width, at[1]-font.CapHeight()/2, width, font.CapHeight())) {
			p.Label(font, at, align, p.Theme.Muted, text)
		}
	}
	for _, tick := range c.values.Ticks() {
		left := c.at(0, tick)
		p.Rule(left[0], left[1]-u/2, c.area.W())
		label(axes.TickText(c.values, tick), left.Sub(mgl32.Vec2{7 * u, 0}), draw.Right)
	}
	for _, tick := range c.steps.Ticks() {
		foot := c.at(tick, c.values.Lo)
		p.Line(p.Theme.Axis, u, foot, foot.Add(mgl32.Vec2{0, 4 * u}))
		label(strconv.Itoa(int(tick)), foot.Add(mgl32.Vec2{0, 13 * u}), draw.Centre)
	}
	p.Line(p.Theme.Axis, u, c.area.Min, mgl32.Vec2{c.area.Min[0], c.area.Max[1]}, c.area.Max)
}
