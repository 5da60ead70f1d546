package function

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// arrangeOnPage keeps the size of the type. It has the chart with its key and notes, and the units if there is room.
func (p *Panel) arrangeOnPage(area draw.Rect) {
	const leastColumn, roomyChart, leastUnits = 300, 330, 130
	u := p.pen.Unit
	area.CutTop(6 * u)
	below := p.wordsHeight(area.W()) - headingRoom*u
	stacked := mgl32.Vec2{area.W(), area.H() - below}
	beside := mgl32.Vec2{area.W() - (leastColumn+2*gap)*u, area.H()}
	if p.chartSize(beside)[1] > p.chartSize(stacked)[1] {
		width := p.chartSize(beside)[0] + leftRoom(p.pen, p.Chart) + 8*u
		area = area.Inset(max(area.W()-width-columnWidth*u, 0)/2, 0)
		p.placeChart(area.CutLeft(width))
		area.CutLeft(2 * gap * u)
		below = p.wordsHeight(area.W()) - headingRoom*u
	} else {
		area = area.Inset(max(area.W()-max(p.chartSize(stacked)[0]+60*u, columnWidth*u), 0)/2, 0)
		below = p.wordsHeight(area.W()) - headingRoom*u
		stacked[1] = area.H() - below
		height := p.chartSize(stacked)[1] + footRoom*u
		if len(p.subject.hiddenLayers()) > 0 && stacked[1] > (roomyChart+leastUnits)*u {
			height = min(height, stacked[1]-leastUnits*u)
		}
		p.placeChart(area.CutTop(height))
	}
	if spare := area.H() - below; spare >= leastUnits*u-1 && area.W() >= leastColumn*u-1 {
		below += p.arrangeUnits(mgl32.Vec2{area.W(), spare})
	}
	p.overflows = below > area.H()+1 || area.W() < leastColumn*u-1
	p.placeBelow(area)
}

// Cramped reports whether the chart is too small to be read, or the words lack room.
func (p *Panel) Cramped() bool {
	return p.overflows || min(p.Chart.Area.W(), p.Chart.Area.H()) < 70*p.pen.Unit
}
