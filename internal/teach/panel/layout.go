package panel

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/nn"
)

// Layout is where the panel's parts go.
type Layout struct {
	// Phases is each phase's tab, and Curve the plot of the loss.
	Phases [5]draw.Rect
	Curve  draw.Rect

	whole, heading, diagram, calculation draw.Rect
	// unit is the pixels in one unit of length, which grows with the panel.
	unit      float32
	textScale float32
	// maxMathSize is in units.
	maxMathSize float32
}

// Arrange lays the panel out in area, which is whole less any room for controls.
// A tall panel is one column; a wide one has the diagram beside the calculation.
// The text scale is for the calculation alone, since larger headings would only take its room.
func Arrange(whole, area draw.Rect, textScale float32, network nn.Network) Layout {
	l := Layout{whole: whole, textScale: textScale}
	if whole.W() < 1.25*area.H() {
		l.arrangeTall(area, network)
	} else {
		l.arrangeWide(area)
	}
	l.calculation.CutBottom(10 * l.unit)
	return l
}

func (l *Layout) arrangeTall(area draw.Rect, network nn.Network) {
	u := min(l.whole.W()/470, l.whole.H()/720)
	l.unit = u
	l.maxMathSize = 23 * l.textScale

	area = area.Inset(22*u, 0)
	area.CutTop(14 * u)
	l.heading = area.CutTop(70 * u)
	l.Curve = l.heading.CutRight(0.36*l.heading.W()).Inset(0, 3*u)
	l.arrangePhases(area.CutTop(28 * u))
	area.CutTop(2 * u)
	rows := network.Inputs
	for _, layer := range network.Layers {
		rows = max(rows, layer.Units)
	}
	available := mgl32.Clamp(0.31*area.H(), 164*u, 240*u)
	l.diagram = area.CutTop(min(available, float32(60+58*rows)*u))
	l.calculation = area
}

func (l *Layout) arrangeWide(area draw.Rect) {
	u := min(l.whole.W()/920, l.whole.H()/520)
	l.unit = u
	l.maxMathSize = 29 * l.textScale

	area = area.Inset(30*u, 0)
	area.CutTop(18 * u)
	left := area.CutLeft(0.44 * area.W())
	left.CutBottom(12 * u)
	l.heading = left.CutTop(72 * u)
	l.Curve = left.CutBottom(0.26 * left.H())
	l.diagram = left

	area.CutLeft(30 * u)
	l.arrangePhases(area.CutTop(30 * u))
	area.CutTop(16 * u)
	l.calculation = area
}

func (l *Layout) arrangePhases(strip draw.Rect) {
	for i := range l.Phases {
		l.Phases[i] = strip.CutLeft(strip.W() / float32(len(l.Phases)-i))
	}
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
