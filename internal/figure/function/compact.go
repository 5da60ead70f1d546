package function

import (
	"errorscape/internal/draw"
	"errorscape/internal/figure/pen"
)

// arrangeCompact leaves out the hidden units and the notes, so that the rest stays legible on a small screen.
// The key stands beside the chart or under it, whichever leaves that larger.
func (p *Panel) arrangeCompact(area draw.Rect) {
	const leastColumn = 200
	u, s := p.pen.Unit, p.subject
	p.heading = area.CutTop(headingRoom * u)

	above, under := area, s.arrangeKey(p.pen, area.W())
	foot := above.CutBottom(under.height)
	above.CutBottom(gap * u)

	left := area
	column := left.CutRight(max(s.scoresWidth(), leastColumn) * u)
	beside := s.stackKey(p.pen, column.W())
	left.CutRight(gap * u)

	size := func(room draw.Rect) float32 {
		sides := p.chartSize(room.Max.Sub(room.Min))
		return sides[0] * sides[1]
	}
	if size(left) > size(above) && beside.height <= column.H() {
		p.placeChart(left)
		column.CutTop(min(p.Chart.Area.Min[1]-column.Min[1], column.H()-beside.height))
		p.keyLayout, p.key = beside, column
		return
	}
	p.placeChart(above)
	p.keyLayout, p.key = under, foot
}

// stackKey puts the key above the scores, in a narrow column.
func (s *Subject) stackKey(p pen.Pen, width float32) keyLayout {
	l := keyLayout{rows: 3, above: true}
	if s.classifies() {
		entry := s.entryWidth(p)
		columns := max(int(width/entry), 1)
		l.rows = (min(len(s.data.Classes), mostKeyed) + columns - 1) / columns
	}
	l.height = float32(l.rows+s.scoreRows()) * keyRow * p.Unit
	return l
}
