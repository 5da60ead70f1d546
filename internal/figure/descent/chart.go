package descent

import (
	"image/color"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
)

const (
	chartTextSize = 12
	chartNameSize = 17
)

// chart is every path's loss against the step.
type chart struct {
	pen pen.Pen
	// dotPen gives the dots the same edge as those in the plot.
	dotPen  pen.Pen
	subject Subject
	// area is the room of the lines.
	area          draw.Rect
	steps, losses plot.Scale
	// nameRow is the height of a row above the chart for a name too long to share one, or 0.
	nameRow float32
}

// newChart takes the room of its labels off an area.
func newChart(p pen.Pen, subject Subject, area draw.Rect) chart {
	u := p.Unit
	c := chart{pen: p, subject: subject, losses: subject.Losses.scale}
	c.steps = plot.NewScale(0, float64(max(subject.Steps, 1)))
	c.steps.Step = max(c.steps.Step, 1)
	if subject.Names[2].Whole(chartNameSize).Width > 170*u {
		c.nameRow = 18 * u
	}
	area.CutLeft(max(p.Widest(c.font(), axes.TickTexts(c.losses))+8*u, 44*u))
	area.CutBottom(20 * u)
	area.CutTop(20*u + c.nameRow)
	area.CutRight(10 * u)
	c.area = area
	return c
}

func (c *chart) font() draw.Font { return c.pen.Font(draw.Sans, chartTextSize) }

// at returns the pixel of a loss at a step. One far off the scale is brought within reach.
func (c *chart) at(step, loss float64) mgl32.Vec2 {
	height := min(max(c.losses.Fraction(loss), -1), 2)
	return mgl32.Vec2{
		c.area.Min[0] + c.area.W()*float32(c.steps.Fraction(step)),
		c.area.Max[1] - c.area.H()*float32(height),
	}
}

// dot is a point of a path that the chart singles out.
type dot struct {
	at     mgl32.Vec2
	radius float32
	colour color.NRGBA
}

func (c *chart) draw(bounds draw.Rect, state State) {
	u := c.pen.Unit
	c.drawHeading()
	c.drawAxes(bounds)
	var dots []dot
	c.pen.Clipped(c.area.Inset(-3*u, -2*u), func() {
		for _, path := range state.Order {
			dots = append(dots, c.drawPath(path, state.Step)...)
		}
	})
	for _, d := range dots { // which are not clipped
		if c.area.Inset(-u, -u).Contains(d.at) {
			c.dotPen.Dot(d.at, d.radius, d.colour)
		}
	}
}

// drawPath draws a path up to a step, and returns the dots that belong on it. It shows nothing of the later
// steps, which would give a race away.
func (c *chart) drawPath(path int, step float64) (dots []dot) {
	p, u := c.pen, c.pen.Unit
	colour := c.subject.Plot.Colour(path)
	curve := c.curve(path)
	lines := curve.lines(step)
	for _, line := range lines {
		p.Jagged(theme.PathOutline(), 3.6*u, line...)
		p.Jagged(colour, 2.6*u, line...)
	}
	for _, at := range curve.knownPoints(int(step)) {
		dots = append(dots, dot{at, 3.4 * u, colour})
	}
	if len(lines) > 0 {
		last := lines[len(lines)-1]
		dots = append(dots, dot{last[len(last)-1], 4.4 * u, colour})
	}
	return dots
}

func (c *chart) drawHeading() {
	p, u := c.pen, c.pen.Unit
	words := "against step"
	trainedHere := func(path plot.Path) bool { return !path.Checkpoints }
	if !slices.ContainsFunc(c.subject.Plot.Paths, trainedHere) {
		words = "against checkpoint"
	}
	if c.losses.Log {
		words += ", on a log scale"
	}
	baseline := c.area.Min.Sub(mgl32.Vec2{0, 8 * u})
	name := c.subject.Names[2].Fitted(chartNameSize, mgl32.Vec2{c.area.W(), 26 * u}, draw.Left)
	name.Draw(baseline.Sub(mgl32.Vec2{0, c.nameRow}))
	if c.nameRow == 0 {
		baseline[0] += name.Width + u
		words = " " + words
	}
	p.Text(c.font(), baseline, p.Theme.Muted, words)
}

func (c *chart) drawAxes(bounds draw.Rect) {
	p, u := c.pen, c.pen.Unit
	font := c.font()
	placer := pen.Placer{Bounds: bounds, Gap: 2 * u}
	label := func(text string, at mgl32.Vec2, align float32) {
		width := p.Width(font, text)
		if placer.Claim(draw.XYWH(at[0]-align*width, at[1]-font.CapHeight()/2, width, font.CapHeight())) {
			p.Label(font, at, align, p.Theme.Muted, text)
		}
	}
	for _, tick := range c.losses.Ticks() {
		left := c.at(0, tick)
		p.Rule(left[0], left[1]-u/2, c.area.W())
		label(axes.TickText(c.losses, tick), left.Sub(mgl32.Vec2{7 * u, 0}), draw.Right)
	}
	for _, tick := range c.steps.Ticks() {
		foot := c.at(tick, c.losses.Lo)
		p.Line(p.Theme.Axis, u, foot, foot.Add(mgl32.Vec2{0, 4 * u}))
		label(strconv.Itoa(int(tick)), foot.Add(mgl32.Vec2{0, 13 * u}), draw.Centre)
	}
	p.Line(p.Theme.Axis, u, c.area.Min, mgl32.Vec2{c.area.Min[0], c.area.Max[1]}, c.area.Max)
}
