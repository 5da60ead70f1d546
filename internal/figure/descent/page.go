package descent

import (
	"errorscape/internal/draw"
	"errorscape/internal/figure/pen"
)

// arrangeOnPage has the charts alone, since a page has a key of its own and no tables.
func arrangeOnPage(p pen.Pen, subject Subject, area draw.Rect) *Panel {
	const tallest = 1.1 // times its width
	panel := &Panel{pen: p.WithUnit(p.TypeUnit), subject: subject}
	area.CutTop(4 * p.Unit)
	panel.arrangeCharts(area.CutTop(min(area.H(), tallest*area.W())), p)
	return panel
}

// Cramped reports whether a chart is too small to be read.
func (p *Panel) Cramped() bool {
	least := 50 * p.pen.Unit
	return p.chart.area.W() < 3*least || p.chart.area.H() < least || p.rates != nil && p.rates.area.H() < least/2
}
