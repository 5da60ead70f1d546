package figure

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/pen"
	"errorscape/internal/scene"
)

// chartPanel is a panel that is no lesson, laid out for a frame. It moves with the paths.
type chartPanel interface {
	draw(c *Composition)
	// legend returns the paths' legend if the panel takes it from the plot, and otherwise nil.
	legend() *legend.Legend
	// timeAxis returns the room of a chart whose x is the step, which is empty if there is none.
	timeAxis() draw.Rect
	// cramped reports whether the panel lacks room on a page, where it cannot make its type smaller.
	cramped() bool
}

// arrangeChartPanel lays one kind of chart panel out in some room.
type arrangeChartPanel func(p *Panel, with pen.Pen, frame Frame, room draw.Rect) chartPanel

// chartPanelOf returns nil for a lesson, and for no panel.
func chartPanelOf(kind string) arrangeChartPanel {
	return map[string]arrangeChartPanel{
		scene.PanelDescent:  arrangeDescentPanel,
		scene.PanelFunction: arrangeFunctionPanel,
		scene.PanelSection:  arrangeSectionPanel,
	}[kind]
}

func (p *Panel) arrangeChart(with pen.Pen, frame Frame, room draw.Rect) chartPanel {
	return chartPanelOf(p.kind())(p, with, frame, room)
}

func (c *Composition) drawChartPanel() {
	l := &c.Layout
	l.panelHeading.Draw()
	l.panelKey.Draw()
	if !c.frame.FullPanel && !l.pen.OnPage() {
		thickness := l.pen.Unit
		divider := draw.Rect{Min: l.Panel.Min, Max: l.Figure.Max.Add(mgl32.Vec2{thickness, thickness})}
		c.Canvas.Fill(divider.Snapped(), l.pen.Theme.Rule, 0)
	}
	l.chart.draw(c)
}
