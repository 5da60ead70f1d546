package descent

import (
	"errorscape/internal/draw"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/pen"
)

// arrangeCompact leaves the rule out, so that the legend and the chart stay legible on a small screen.
func arrangeCompact(p pen.Pen, subject Subject, area draw.Rect) *Panel {
	u := p.LeastUnit
	subject.Names = subject.Names.WithUnit(u)
	panel := &Panel{pen: p.WithUnit(u), subject: subject}
	area = area.Inset(gap*u, gap*u)

	wide := area.W() >= 2*leastWidth*u
	room := area.Max.Sub(area.Min)
	if wide {
		room[0] /= 2
	} else {
		room[1] = max(room[1]-(leastChart+gap)*u, room[1]/2)
	}
	panel.Legend = legend.New(panel.pen, subject.Subject, room[0])
	if panel.Legend.W() > room[0] || panel.Legend.H() > room[1] {
		panel.Legend = legend.NewCompacts(panel.pen, []legend.Subject{subject.Subject}, room)[0]
	}
	if wide {
		column := area.CutLeft(room[0])
		panel.Legend.Rect = column.CutTop(panel.Legend.H())
		area.CutLeft(margin * u)
	} else {
		panel.Legend.Rect = area.CutTop(panel.Legend.H())
		area.CutTop(gap * u)
	}
	panel.arrangeCharts(area, p)
	return panel
}
