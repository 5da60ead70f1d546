package panel

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// The measures of a compact panel, in units.
const (
	compactWidth, compactHeight = 420, 300
	leastCalculation            = 250
	phasesRoom                  = 32
	compactHeading              = 74
	// leastTwoColumns is the width that has room for the diagram beside the calculation.
	leastTwoColumns = 820
)

// arrangeCompact keeps the phases, the calculation and any charts that were asked for. Any room that those leave goes
// to the diagram, and then to the heading with its curve.
func (l *Layout) arrangeCompact(area draw.Rect, contents Contents) {
	u := min(contents.LeastUnit, area.W()/compactWidth, area.H()/(compactHeight+contents.chartHeight()))
	l.unit = u
	l.maxMathSize = 21 * l.textScale

	area = area.Inset(14*u, 0)
	area.CutTop(6 * u)
	if area.W() >= leastTwoColumns*u {
		l.arrangeColumns(area, contents)
		return
	}
	spare := area.H()/u - phasesRoom - leastCalculation - contents.chartHeight()
	take := func(height float32) float32 {
		if height > spare {
			return 0
		}
		spare -= height
		return height * u
	}
	diagram := take(contents.compactDiagramHeight())
	if take(compactHeading) > 0 {
		l.cutHeading(&area)
	}
	l.phases = area.CutTop(28 * u)
	area.CutTop(4 * u)
	if diagram > 0 {
		l.Diagram = area.CutTop(diagram + mgl32.Clamp(spare/3, 0, 50)*u)
	}
	l.arrangeCharts(area.CutTop(contents.chartHeight()*u), contents)
	l.calculation = area
}

// arrangeColumns has the phases and the calculation on the right, and all else on the left.
func (l *Layout) arrangeColumns(area draw.Rect, contents Contents) {
	u := l.unit
	left := area.CutLeft(0.46 * area.W())
	l.cutHeading(&left)
	l.arrangeCharts(left.CutBottom(contents.chartHeight()*u), contents)
	l.Diagram = left

	area.CutLeft(24 * u)
	l.phases = area.CutTop(28 * u)
	area.CutTop(8 * u)
	l.calculation = area
}

func (l *Layout) cutHeading(area *draw.Rect) {
	l.heading = area.CutTop(compactHeading * l.unit)
	l.Curve = l.heading.CutRight(0.36*l.heading.W()).Inset(0, 5*l.unit)
}

// compactDiagramHeight is the least, in units.
func (c Contents) compactDiagramHeight() float32 { return float32(min(50+48*c.rows(), 164)) }
