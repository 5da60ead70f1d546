package figure

import (
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/panel"
)

// chart is every path's loss against the step.
type chart struct {
	scale plot.Scale
	// steps has the few steps of each path that its line goes through.
	steps [][]int
}

// newChart is logarithmic if the height is, or if the losses fall a thousandfold towards 0.
// An error rate simply reaches 0.
func newChart(v *plot.Landscape, trails []plot.Trail, box *plot.Box) *chart {
	c, lo, hi := &chart{}, math.Inf(1), math.Inf(-1)
	for i, path := range v.Paths {
		losses := make([]float64, len(path.Points))
		for step, point := range path.Points {
			losses[step] = point.Loss
		}
		c.steps = append(c.steps, panel.Outline(losses, 200))
		if v.Scene.Paths[i].Hidden || path.Failed(0) {
			continue
		}
		// A path that ends near the plot's heights, or never was in it, is shown whole. Any other is cut where the plot cuts it.
		near := math.Abs(box.Z.Fraction(losses[len(losses)-1])-0.5) < 1.5 || trails[i].Segments == nil
		for _, step := range c.steps[i] {
			if _, inside := box.Position(path, float64(step)); inside || near && math.Abs(losses[step]) <= 1e3*max(math.Abs(losses[0]), box.Z.Hi, -box.Z.Lo) {
				lo, hi = min(lo, losses[step]), max(hi, losses[step])
			}
		}
		for step, point := range path.Computed() {
			if step == math.Floor(step) {
				continue
			}
			if _, inside := box.Position(path, step); inside {
				lo, hi = min(lo, point.Loss), max(hi, point.Loss)
			}
		}
		if exits := trails[i].Exits; exits != nil {
			edge := box.Z.Value(float64(exits[len(exits)-1].At[2]) / plot.BoxHeight)
			lo, hi = min(lo, edge), max(hi, edge)
		}
	}
	switch {
	case !(hi-lo > 1e-9*math.Abs(hi) && hi-lo > 1e-250):
		c.scale = box.Z
	case lo >= 0 && (box.Z.Log || lo < hi/1e3 && v.Scene.Model.Height != scene.HeightError):
		lo = max(lo, hi/1e8)
		c.scale = plot.NewLogScale(lo, hi, lo).Rounded()
	case box.Z.Log:
		c.scale = plot.NewLogScale(lo, hi, max(-lo, hi)/1e4).Rounded()
	default:
		c.scale = plot.NewScale(lo, hi).Rounded()
	}
	return c
}

// chartLabels is the room that the chart's ticks need on its left.
func (p *Painter) chartLabels(unit float32) (width float32) {
	for _, tick := range p.view.chart.scale.Ticks() {
		width = max(width, p.Canvas.Width(canvas.Font{Face: canvas.Sans, Size: 12 * unit}, valueText(p.view.chart.scale, tick, 0)))
	}
	return max(width+8*unit, 44*unit)
}

// Chart is the room for the loss chart's lines, which is empty if there is none.
func (l Layout) Chart() canvas.Rect {
	plot, u := l.descent.chart, l.descent.unit
	plot.CutLeft(l.descent.chartLabels)
	plot.CutBottom(20 * u)
	plot.CutTop(20*u + l.descent.chartName)
	plot.CutRight(10 * u)
	return plot
}

func (p *Painter) drawChart(frame Frame) {
	c, u, area, chart := p.Canvas, p.layout.descent.unit, p.layout.Chart(), p.view.chart
	steps := plot.NewScale(0, float64(max(p.figure.Prepared.Timeline.Steps(), 1)))
	steps.Step = max(steps.Step, 1)
	at := func(step, loss float64) mgl32.Vec2 {
		return mgl32.Vec2{area.Min[0] + area.W()*float32(steps.Fraction(step)), area.Max[1] - area.H()*float32(min(max(chart.scale.Fraction(loss), -1), 2))}
	}
	p.drawChartAxes(steps, chart.scale, at)

	pen := chartPen{at: at, unit: u}
	var dots []func()
	c.Clipped(area.Inset(-3*u, -2*u), func() {
		for _, i := range p.drawingOrder(frame) { // what is yet to come
			faint := theme.Mix(p.theme.Faint, p.theme.Background, 0.3)
			for _, line := range pen.lines(p.view.Paths[i], chart.steps[i], int(frame.Step), math.Inf(1)) {
				c.Jagged(faint, u, line...)
			}
			for _, dot := range pen.dots(p.view.Paths[i], math.MaxInt) {
				c.Disc(dot, 2*u, faint)
			}
		}
		for _, i := range p.drawingOrder(frame) {
			path := p.view.Paths[i]
			past := pen.lines(path, chart.steps[i], 0, frame.Step)
			for _, line := range past {
				c.Jagged(theme.PathOutline(), 3.2*u, line...)
				c.Jagged(p.paint(i), 2.2*u, line...)
			}
			mark := func(dot mgl32.Vec2, radius float32) {
				if area.Inset(-u, -u).Contains(dot) {
					dots = append(dots, func() { p.drawDot(dot, radius, p.paint(i)) })
				}
			}
			for _, dot := range pen.dots(path, int(frame.Step)) {
				mark(dot, 3.4*u)
			}
			if past != nil {
				last := past[len(past)-1]
				mark(last[len(last)-1], 4.4*u)
			}
		}
	})
	for _, draw := range dots {
		draw()
	}
}

func (p *Painter) drawChartAxes(steps, losses plot.Scale, at func(step, loss float64) mgl32.Vec2) {
	c, u, plot := p.Canvas, p.layout.descent.unit, p.layout.Chart()
	font, room := canvas.Font{Face: canvas.Sans, Size: 12 * u}, labeller{bounds: p.layout.Panel, gap: 2 * u}
	label := func(text string, at mgl32.Vec2, align float32) {
		if width := c.Width(font, text); room.claim(canvas.XYWH(at[0]-align*width, at[1]-font.CapHeight()/2, width, font.CapHeight())) {
			c.Label(font, at, align, p.theme.Muted, text)
		}
	}
	words := " against step"
	if s := p.view.Scene; s.HasModel() && len(s.Trained()) == 0 {
		words = " against checkpoint"
	}
	if losses.Log {
		words += ", on a log scale"
	}
	baseline, above := plot.Min.Sub(mgl32.Vec2{0, 8 * u}), p.layout.descent.chartName
	name := p.fittedName(2, 17*u, mgl32.Vec2{plot.W(), 26 * u}, canvas.Left)
	name.Draw(baseline.Sub(mgl32.Vec2{0, above}))
	if above == 0 {
		baseline[0] += name.Width + u
	} else {
		words = strings.TrimSpace(words)
	}
	c.Text(font, baseline, p.theme.Muted, words)
	for _, tick := range losses.Ticks() {
		left := at(0, tick)
		c.Fill(canvas.XYWH(left[0], left[1]-u/2, plot.W(), u).Snapped(), p.theme.Rule, 0)
		label(valueText(losses, tick, 0), left.Sub(mgl32.Vec2{7 * u, 0}), canvas.Right)
	}
	for _, tick := range steps.Ticks() {
		foot := at(tick, losses.Lo)
		c.Line(p.theme.Axis, u, foot, foot.Add(mgl32.Vec2{0, 4 * u}))
		label(strconv.Itoa(int(tick)), foot.Add(mgl32.Vec2{0, 13 * u}), canvas.Centre)
	}
	c.Line(p.theme.Axis, u, plot.Min, mgl32.Vec2{plot.Min[0], plot.Max[1]}, plot.Max)
}
