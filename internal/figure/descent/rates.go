package descent

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// rateCurve is a path's rate at the steps that its line goes through.
type rateCurve struct{ steps, rates []float64 }

// newRateCurve samples a long run, and gives a step schedule upright drops.
func newRateCurve(path plot.Path) (c rateCurve) {
	const mostSamples = 500
	d, samples := path.Descent, min(path.Steps(), mostSamples)
	for i := range samples + 1 {
		step := i * path.Steps() / max(samples, 1)
		if d.Schedule.Shape == nn.Stepped && step > d.Schedule.Warmup {
			c.add(step, c.rates[len(c.rates)-1])
		}
		c.add(step, d.RateAt(step))
	}
	return c
}

func (c *rateCurve) add(step int, rate float64) {
	const largest = 1e300
	c.steps = append(c.steps, float64(step))
	c.rates = append(c.rates, min(rate, largest))
}

// rateChart is the rate against the step: the selected path's, and those of like size.
type rateChart struct {
	chartFrame
	subject Subject
	shown   []int
}

func newRateChart(p pen.Pen, subject Subject, area draw.Rect) *rateChart {
	const likeSize = 10 // times as large or as small
	c := &rateChart{subject: subject}
	paths := subject.Plot.Paths
	own := paths[subject.Selected]
	highest := 0.0
	for i, path := range paths {
		rate := path.Descent.Rate
		alike := own.Recorded || rate <= likeSize*own.Descent.Rate && own.Descent.Rate <= likeSize*rate
		if alike && !path.Recorded {
			c.shown = append(c.shown, i)
			highest = max(highest, slices.Max(subject.Losses.rates[i].rates))
		}
	}
	if highest < 1e-300 {
		highest = 1
	}
	scale := plot.NewScale(0, highest)
	scale.Step = plot.NewScale(0, 2.4*highest).Step // since the chart is low
	c.chartFrame = newChartFrame(p, subject.Steps, scale, area)
	return c
}

func (c *rateChart) draw(bounds draw.Rect, state State) {
	c.drawHeading(int(state.Step))
	c.drawAxes(bounds)
	var dots []dot
	for _, path := range state.Order {
		if slices.Contains(c.shown, path) {
			dots = append(dots, c.drawPath(path, int(state.Step)))
		}
	}
	for _, d := range dots {
		c.dotPen.Point(d.style, d.at, d.radius)
	}
}

// drawPath returns the dot of a path at a step. The rest of its line is faint, since a schedule is known beforehand.
func (c *rateChart) drawPath(path, step int) dot {
	p, u := c.pen, c.pen.Unit
	run, curve := c.subject.Plot.Paths[path], c.subject.Losses.rates[path]
	style := p.PathStyle(c.subject.Plot.Number(path))
	step = min(step, run.Steps())
	now := c.at(float64(step), run.Descent.RateAt(step))
	var past []mgl32.Vec2
	ahead := []mgl32.Vec2{now}
	for i, when := range curve.steps {
		if when <= float64(step) {
			past = append(past, c.at(when, curve.rates[i]))
		} else {
			ahead = append(ahead, c.at(when, curve.rates[i]))
		}
	}
	past = append(past, now)
	faint, width := p.Theme.Receded(style, 0.55, 0.62*lineWidth(p))
	p.Trace(faint, width, 0, ahead...)
	p.Trace(style, lineWidth(p), u/2, past...)
	return dot{now, 4.4 * u, style}
}

// drawHeading names the chart, and gives the rate of the selected path's next step.
func (c *rateChart) drawHeading(step int) {
	p, u := c.pen, c.pen.Unit
	symbol := c.subject.Plot.RateSymbol()
	baseline := c.area.Min.Sub(mgl32.Vec2{0, 8 * u})
	name := p.Setter(chartNameSize).Set(symbol)
	name.Draw(baseline)
	if p.OnPage() { // whose steps have a name of their own
		return
	}
	p.Text(c.font(), baseline.Add(mgl32.Vec2{name.Width + u, 0}), p.Theme.Muted, " against step")

	path := c.subject.Plot.Paths[c.subject.Selected]
	if path.Recorded {
		return
	}
	rate := notation.Significant(path.Descent.RateAt(min(step, path.Steps())), 6)
	value := p.Setter(chartNameSize - 2).Set(notation.Row{symbol, notation.Equals, notation.Word(rate)})
	left := c.area.Max[0] - value.Width
	value.Draw(mgl32.Vec2{left, baseline[1]})
	if len(c.subject.Plot.Paths) > 1 {
		p.Ball(c.subject.Plot.Ball(c.subject.Selected, mgl32.Vec2{left - 14*u, baseline[1] - 5*u}, 9.5*u))
	}
}
