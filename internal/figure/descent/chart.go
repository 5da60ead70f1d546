package descent

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
)

// chart is every path's loss against the step.
type chart struct {
	chartFrame
	subject Subject
	// nameRow is the height of a row above the chart for a name too long to share one, or 0.
	nameRow float32
}

// newChart takes the room of its labels off an area.
func newChart(p pen.Pen, subject Subject, area draw.Rect) chart {
	c := chart{subject: subject}
	if subject.Names[2].Whole(chartNameSize).Width > 170*p.Unit {
		c.nameRow = 18 * p.Unit
	}
	area.CutTop(c.nameRow)
	c.chartFrame = newChartFrame(p, subject.Steps, subject.Losses.scale, area)
	return c
}

// dot is a point of a path that the chart singles out.
type dot struct {
	at     mgl32.Vec2
	radius float32
	style  theme.Style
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
			c.dotPen.Point(d.style, d.at, d.radius)
		}
	}
}

// drawPath draws a path up to a step, and returns the dots that belong on it. It shows nothing of the later
// steps, which would give a race away.
func (c *chart) drawPath(path int, step float64) (dots []dot) {
	p, u := c.pen, c.pen.Unit
	number := c.subject.Plot.Number(path)
	style := p.PathStyle(number)
	curve := c.curve(path)
	lines := curve.lines(step)
	width, stroke := lineWidth(p), style
	if curve.path.Descent.Random() && !curve.detailed { // whose zigzag would fill a band, and hide the others
		width, stroke.Casing = 0.58*width, theme.Fade(style.Casing, 0.45)
	}
	for _, line := range lines {
		p.Trace(stroke, width, u/2, line...)
		if !curve.detailed {
			p.Symbols(number, 3.8*u, line)
		}
	}
	for _, at := range curve.knownPoints(int(step)) {
		dots = append(dots, dot{at, 3.4 * u, style})
	}
	if len(lines) > 0 {
		last := lines[len(lines)-1]
		dots = append(dots, dot{last[len(last)-1], 4.4 * u, style})
	}
	return dots
}

func (c *chart) stepName() string {
	if slices.ContainsFunc(c.subject.Plot.Paths, func(path plot.Path) bool { return !path.Checkpoints }) {
		return "Step"
	}
	return "Checkpoint"
}

// lineWidth is less in a patterned theme, whose lines have no edge and whose dashes must fit a small chart.
func lineWidth(p pen.Pen) float32 {
	if p.Theme.Patterned {
		return 1.8 * p.Unit
	}
	return p.Either(2.6, 1.8) * p.Unit
}

func (c *chart) drawHeading() {
	p, u := c.pen, c.pen.Unit
	words := "against " + strings.ToLower(c.stepName())
	if c.values.Log {
		words += ", on a log scale"
	}
	baseline := c.area.Min.Sub(mgl32.Vec2{0, 8 * u})
	name := c.subject.Names[2].Fitted(chartNameSize, mgl32.Vec2{c.area.W(), 26 * u}, draw.Left)
	name.Draw(baseline.Sub(mgl32.Vec2{0, c.nameRow}))
	if p.OnPage() { // whose steps have a name of their own
		return
	}
	if c.nameRow == 0 {
		baseline[0] += name.Width + u
		words = " " + words
	}
	p.Text(c.font(), baseline, p.Theme.Muted, words)
}
