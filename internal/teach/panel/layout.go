package panel

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/teach/lesson"
)

// Layout is where the panel's parts go.
type Layout struct {
	// Curve is the plot of the loss, and Diagram that of the network.
	Curve, Diagram draw.Rect

	whole, heading, phases, calculation draw.Rect
	// bars and activation are empty unless they are asked for.
	bars, activation draw.Rect
	phaseCount       int
	// unit is the pixels in one unit of length, which grows with the panel.
	unit      float32
	textScale float32
	// maxMathSize is in units.
	maxMathSize float32
}

// Contents is what a layout makes room for.
type Contents struct {
	Lesson *lesson.Lesson
	// Bars asks for the layers' gradients, and Unit for one unit's activation.
	Bars, Unit bool
	// LeastUnit, unless it is 0, is that of the smallest legible panel. One with less room leaves parts out.
	LeastUnit float32
}

// Arrange lays the panel out in area, which is whole less any room for controls.
// A tall panel is one column; a wide one has the diagram beside the calculation.
// The text scale is for the calculation alone, since larger headings would only take its room.
func Arrange(whole, area draw.Rect, textScale float32, contents Contents) Layout {
	l := Layout{whole: whole, textScale: textScale, phaseCount: len(contents.Lesson.Phases)}
	switch tall := isTall(whole.W(), area.H()); {
	case unitIn(whole, !tall) < contents.LeastUnit:
		l.arrangeCompact(area, contents)
	case tall:
		l.arrangeTall(area, contents)
	default:
		l.arrangeWide(area, contents)
	}
	l.calculation.CutBottom(10 * l.unit)
	return l
}

func isTall(width, height float32) bool { return width < 1.25*height }

// LeastSize is the room that a wide panel needs, or a tall one, in units.
func LeastSize(wide bool) mgl32.Vec2 {
	if wide {
		return mgl32.Vec2{920, 520}
	}
	return mgl32.Vec2{470, 720}
}

func unitIn(whole draw.Rect, wide bool) float32 {
	return min(whole.W()/LeastSize(wide)[0], whole.H()/LeastSize(wide)[1])
}

// UnitFor returns the pixels in a unit of a panel that has no controls.
func UnitFor(whole draw.Rect) float32 { return unitIn(whole, !isTall(whole.W(), whole.H())) }

func (l *Layout) arrangeTall(area draw.Rect, contents Contents) {
	u := unitIn(l.whole, false)
	l.unit = u
	l.maxMathSize = 23 * l.textScale

	area = area.Inset(22*u, 0)
	area.CutTop(14 * u)
	l.heading = area.CutTop(70 * u)
	l.Curve = l.heading.CutRight(0.36*l.heading.W()).Inset(0, 3*u)
	l.phases = area.CutTop(28 * u)
	area.CutTop(2 * u)
	available := mgl32.Clamp(0.31*area.H(), 164*u, 240*u)
	if contents.Lesson.Scene.Picture.HasChain() && contents.chartHeight() == 0 { // whose steps are short
		available *= 1.2
	}
	l.Diagram = area.CutTop(min(available, float32(60+58*contents.rows())*u))
	l.arrangeCharts(area.CutTop(contents.chartHeight()*u), contents)
	l.calculation = area
}

func (l *Layout) arrangeWide(area draw.Rect, contents Contents) {
	u := unitIn(l.whole, true)
	l.unit = u
	l.maxMathSize = 29 * l.textScale

	area = area.Inset(30*u, 0)
	area.CutTop(18 * u)
	left := area.CutLeft(0.44 * area.W())
	left.CutBottom(12 * u)
	l.heading = left.CutTop(72 * u)
	l.Curve = left.CutBottom(0.26*left.H() - 0.3*contents.chartHeight()*u)
	if contents.Bars && contents.Unit && contents.rows() == 1 { // which leaves room for one above the other
		l.activation = left.CutBottom(104 * u)
		contents.Unit = false
	}
	l.arrangeCharts(left.CutBottom(contents.chartHeight()*u), contents)
	l.Diagram = left

	area.CutLeft(30 * u)
	l.phases = area.CutTop(30 * u)
	area.CutTop(16 * u)
	l.calculation = area
}

// rows counts the units of the network's widest layer, or its inputs.
func (c Contents) rows() int {
	network := c.Lesson.Task.Network
	rows := network.Inputs
	for _, layer := range network.Layers {
		rows = max(rows, layer.Units)
	}
	return rows
}

// chartHeight is that of the strip under the diagram, in units.
func (c Contents) chartHeight() float32 {
	switch {
	case c.Unit:
		return 126
	case c.Bars:
		return 112
	}
	return 0
}

func (l *Layout) arrangeCharts(strip draw.Rect, contents Contents) {
	strip.CutBottom(min(12*l.unit, strip.H()))
	switch {
	case contents.Bars && contents.Unit:
		l.bars = strip.CutLeft(0.42 * strip.W())
		strip.CutLeft(12 * l.unit)
		l.activation = strip
	case contents.Bars:
		l.bars = strip
	case contents.Unit:
		l.activation = strip
	}
}

// ShowsUnit reports whether there is room for a unit's activation.
func (l Layout) ShowsUnit() bool { return l.activation.W() > 0 }

// Phase is the tab of one of the lesson's phases.
func (l Layout) Phase(index int) draw.Rect {
	width := l.phases.W() / float32(l.phaseCount)
	return draw.XYWH(l.phases.Min[0]+width*float32(index), l.phases.Min[1], width, l.phases.H())
}

// curvePlot is the part of the curve's room that is not labels.
func (l Layout) curvePlot() draw.Rect {
	plot := l.Curve
	plot.CutBottom(14 * l.unit)
	plot.CutLeft(36 * l.unit)
	return plot.Inset(2*l.unit, 3*l.unit)
}

// CurveFraction is how far along the curve's run a pixel is, from 0 to 1.
func (l Layout) CurveFraction(pixel mgl32.Vec2) float64 {
	plot := l.curvePlot()
	return float64(mgl32.Clamp((pixel[0]-plot.Min[0])/plot.W(), 0, 1))
}
