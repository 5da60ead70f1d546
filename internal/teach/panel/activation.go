package panel

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// activationChart draws a unit's activation function, with the point at which a pattern has it and the tangent there.
type activationChart struct {
	page   *page
	canvas *draw.Canvas
	// pass is the pattern whose point is marked, and unit says whose it is.
	pass     quantity.Pass
	unit     nn.Parameter
	function nn.Activation
	// plot spans the sums from −reach to reach, and the activations from low to high.
	plot             draw.Rect
	reach, low, high float64
}

const activationSamples = 120

// drawActivation puts the chart in an area, with its numbers on the right.
func drawActivation(p *page, c *draw.Canvas, area draw.Rect, pass quantity.Pass, unit nn.Parameter) {
	chart := activationChart{page: p, canvas: c, pass: pass, unit: unit}
	chart.function = p.Lesson.Task.Network.Layers[unit.Layer].Activation
	chart.drawHeading(area.CutTop(18 * p.u))

	numbers := chart.numbers()
	var width float32
	for _, line := range numbers {
		width = max(width, line.Width)
	}
	width = max(width, min(0.36*area.W(), 150*p.u))
	column := area.CutRight(width)
	pitch := column.H() / float32(len(numbers))
	for _, line := range numbers {
		row := column.CutTop(pitch)
		line.Draw(mgl32.Vec2{row.Min[0], row.Centre()[1] + 4*p.u})
	}

	area.CutRight(12 * p.u)
	area.CutBottom(16 * p.u)
	chart.plot = area.Inset(2*p.u, 4*p.u)
	chart.chooseRanges()
	chart.drawAxes()
	chart.drawCurve()
	if chart.showsPoint() && math.Abs(chart.value(quantity.Sum)) < chart.reach {
		chart.drawPoints()
	}
}

func (a *activationChart) of(kind quantity.Kind, pass quantity.Pass) quantity.Quantity {
	return pass.Unit(kind, a.unit.Layer, a.unit.Unit)
}

func (a *activationChart) value(kind quantity.Kind) float64 {
	return a.page.Sheet.Value(a.of(kind, a.pass))
}

// showsPoint is false while a class has yet to work the activation out.
func (a *activationChart) showsPoint() bool {
	p := a.page
	return !p.Asking || !p.Held && a.unit.Layer < p.step.Known
}

// showsSlope is false while a class has yet to work the slope out.
func (a *activationChart) showsSlope() bool {
	p := a.page
	traced := a.unit.Layer >= len(p.Lesson.Task.Network.Layers)-p.step.Traced
	return !p.withholdsGradients() || !p.Held && traced
}

func (a *activationChart) drawHeading(strip draw.Rect) {
	p := a.page
	words := p.names.Heading(a.unit.Layer, a.unit.Unit)
	suffix := ""
	if len(p.Lesson.Task.Patterns) > 1 {
		suffix = fmt.Sprintf(", pattern %d", p.Sheet.Pattern(a.pass.Pattern)+1)
	}
	font := p.font(draw.Sans, smallestText+1)
	words = a.canvas.Shorten(font, lesson.Capitalised(words), strip.W()-a.canvas.Width(font, suffix)) + suffix
	a.canvas.Label(font, mgl32.Vec2{strip.Min[0], strip.Min[1] + 8*p.u}, draw.Left, p.Theme.Muted, words)
}

// numbers sets the sum, the activation and the slope.
func (a *activationChart) numbers() (lines []typeset.Box) {
	p := a.page
	setter := p.setter(16)
	setter.Canvas = a.canvas
	for _, kind := range []quantity.Kind{quantity.Sum, quantity.Activation, quantity.Slope} {
		text := notation.Significant(a.value(kind), 3)
		if !a.showsPoint() || kind == quantity.Slope && !a.showsSlope() {
			text = "?"
		}
		if kind == quantity.Slope {
			setter.Ink = p.Theme.Negative // the tangent's colour
		}
		symbol := p.names.Of(a.of(kind, a.pass))
		lines = append(lines, setter.Set(notation.Row{symbol, notation.Equals, notation.Word(text)}))
	}
	return lines
}

// chooseRanges holds the bend of the curve, and every pattern's point unless that would give one away.
func (a *activationChart) chooseRanges() {
	const furthest = 1e30
	a.reach = 4
	if a.function.IsSigmoid() {
		a.reach = 6
	}
	if a.showsPoint() {
		for _, z := range a.sums() {
			if z := math.Abs(z); z < furthest && 1.1*z > a.reach {
				a.reach = notation.Round(math.Ceil(1.2*z), 2)
			}
		}
	}
	for _, z := range a.samples() {
		a.low = min(a.low, a.function.Value(z))
		a.high = max(a.high, a.function.Value(z))
	}
}

// sums has the unit's in each pattern.
func (a *activationChart) sums() (sums []float64) {
	sheet := a.page.Sheet
	for pattern := range sheet.Task.Patterns {
		sums = append(sums, sheet.Value(a.of(quantity.Sum, sheet.Pass(pattern, a.pass.After))))
	}
	return sums
}

// samples are closer together near 0, where every activation bends.
func (a *activationChart) samples() (sums []float64) {
	for i := range activationSamples + 1 {
		share := 2*float64(i)/activationSamples - 1
		sums = append(sums, a.reach*share*math.Abs(share))
	}
	return sums
}

func (a *activationChart) at(z, activation float64) mgl32.Vec2 {
	return mgl32.Vec2{
		a.plot.Min[0] + a.plot.W()*float32((z+a.reach)/(2*a.reach)),
		a.plot.Max[1] - a.plot.H()*float32((activation-a.low)/(a.high-a.low)),
	}
}

func (a *activationChart) drawAxes() {
	p := a.page
	a.canvas.Line(p.Theme.Faint, p.u, a.at(-a.reach, 0), a.at(a.reach, 0))
	a.canvas.Line(p.Theme.Faint, p.u, a.at(0, a.low), a.at(0, a.high))
	font, below := p.font(draw.Sans, smallestText), a.plot.Max[1]+12*p.u
	tick := func(z float64, align float32) {
		a.canvas.Label(font, mgl32.Vec2{a.at(z, 0)[0], below}, align, p.Theme.Muted, notation.Rounded(z, 2))
	}
	tick(-a.reach, draw.Left)
	tick(a.reach, draw.Right)
	if a.reach < 1000 {
		tick(0, draw.Centre)
	}
	top := a.at(0, a.high).Add(mgl32.Vec2{-5 * p.u, 2 * p.u})
	a.canvas.Label(font, top, draw.Right, p.Theme.Muted, notation.Rounded(a.high, 2))
}

func (a *activationChart) drawCurve() {
	var points []mgl32.Vec2
	for _, z := range a.samples() {
		points = append(points, a.at(z, a.function.Value(z)))
	}
	a.canvas.Line(a.page.Theme.Accent, 2*a.page.u, points...)
}

// drawPoints marks the other patterns' points faintly.
func (a *activationChart) drawPoints() {
	p := a.page
	for _, z := range a.sums() {
		if !p.Asking && math.Abs(z) < a.reach {
			a.canvas.Disc(a.at(z, a.function.Value(z)), 3*p.u, theme.Mix(p.Theme.Accent, p.Theme.Ink, 0.3))
		}
	}
	z, activation := a.value(quantity.Sum), a.value(quantity.Activation)
	point := a.at(z, activation)
	a.canvas.Line(p.Theme.Muted, p.u, point, a.at(z, 0))
	if a.showsSlope() {
		along := a.at(z+a.reach, activation+a.reach*a.value(quantity.Slope)).Sub(point).Normalize().Mul(34 * p.u)
		a.canvas.Clipped(a.plot.Inset(-4*p.u, -4*p.u), func() {
			a.canvas.Line(p.Theme.Negative, 2*p.u, point.Sub(along), point.Add(along))
		})
	}
	a.canvas.Disc(point, 5.6*p.u, p.Theme.Panel)
	a.canvas.Disc(point, 4.2*p.u, p.Theme.Negative)
}
