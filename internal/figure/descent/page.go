package descent

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/pen"
	"errorscape/internal/teach/notation"
)

// arrangeOnPage has the charts alone, since a page has a key of its own and no tables.
func arrangeOnPage(p pen.Pen, subject Subject, area draw.Rect) *Panel {
	const tallest = 1.1 // times its width
	panel := &Panel{pen: p.WithUnit(p.TypeUnit), subject: subject}
	area.CutTop(4 * p.Unit)
	area = area.CutTop(min(area.H(), tallest*area.W()))
	panel.stepName = area.CutBottom(16 * p.TypeUnit)
	panel.arrangeCharts(area, p)
	return panel
}

func (p *Panel) drawStepName() {
	name := p.pen.Setter(chartNameSize).Set(notation.Word(p.chart.stepName()))
	name.DrawFrom(mgl32.Vec2{p.chart.area.Centre()[0] - name.Width/2, p.stepName.Min[1]})
}

// Cramped reports whether a chart is too small to be read.
func (p *Panel) Cramped() bool {
	least := 50 * p.pen.Unit
	return p.chart.area.W() < 3*least || p.chart.area.H() < least || p.rates != nil && p.rates.area.H() < least/2
}
