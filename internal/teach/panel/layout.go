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

	unit, textScale, largestMath  float32
	whole, heading, diagram, work draw.Rect
}

// Arrange lays the panel out in area, which is whole less any room for controls.
// A tall panel is one column; a wide one has the diagram beside the calculation.
// The text scale is for the calculation alone, since larger headings would only take its room.
func Arrange(whole, area draw.Rect, textScale float32, network nn.Network) Layout {
	l := Layout{whole: whole, textScale: textScale}
	var phases draw.Rect
	if whole.W() < 1.25*area.H() {
		l.unit = min(whole.W()/470, whole.H()/720)
		area = area.Inset(22*l.unit, 0)
		area.CutTop(14 * l.unit)
		l.heading, phases = area.CutTop(70*l.unit), area.CutTop(28*l.unit)
		l.Curve = l.heading.CutRight(0.36*l.heading.W()).Inset(0, 3*l.unit)
		area.CutTop(2 * l.unit)
		rows := network.Inputs
		for _, layer := range network.Layers {
			rows = max(rows, layer.Units)
		}
		height := min(mgl32.Clamp(0.31*area.H(), 164*l.unit, 240*l.unit), float32(60+58*rows)*l.unit)
		l.diagram, l.largestMath = area.CutTop(height), 23*textScale
	} else {
		l.unit = min(whole.W()/920, whole.H()/520)
		area = area.Inset(30*l.unit, 0)
		area.CutTop(18 * l.unit)
		left := area.CutLeft(0.44 * area.W())
		area.CutLeft(30 * l.unit)
		left.CutBottom(12 * l.unit)
		l.heading, l.Curve = left.CutTop(72*l.unit), left.CutBottom(0.26*left.H())
		l.diagram = left
		phases, l.largestMath = area.CutTop(30*l.unit), 29*textScale
		area.CutTop(16 * l.unit)
	}
	area.CutBottom(10 * l.unit)
	l.work = area
	for i := range l.Phases {
		l.Phases[i] = phases.CutLeft(phases.W() / float32(len(l.Phases)-i))
	}
	return l
}
