// Package function lays out and draws the function panel: what a network computes, over its data.
//
// With one input that is a curve, with each error as a stick. With two it is a map of the output, with the boundary
// between the classes. Any other inputs are held at their means. Each hidden unit has a small curve or map of its own.
package function

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/pen"
)

// The panel's measures, in its own units.
const (
	margin      = 16
	gap         = 10
	headingRoom = 50
	smallSize   = 13.5
	// columnWidth is that of all that is not the chart, and largestTile is the side of a hidden unit's.
	columnWidth = 438
	largestTile = 144
	// The least room of each arrangement.
	stackedHeight             = 640
	besideWidth, besideHeight = 900, 440
	// compactShare is how far below a screen's least unit the type may go before anything is left out.
	compactShare = 0.9
)

// Panel is laid out for one size.
type Panel struct {
	Chart Chart

	pen     pen.Pen
	subject *Subject
	bounds  draw.Rect
	// The rooms of its parts.
	heading, key, notes draw.Rect
	keyLayout           keyLayout
	noteLines           []string
	units               unitLayout
	// overflows reports that the words lack room on a page.
	overflows bool
}

// Arrange puts the chart between the heading and the rest, or beside them all if that makes the type larger.
// A text scale above 1 takes room from the chart. held, unless it is nil, gives the chart its ranges.
func Arrange(p pen.Pen, s *Subject, area draw.Rect, textScale float32, held *Chart) *Panel {
	stacked := min(area.W()/(columnWidth+2*margin), area.H()/stackedHeight*(1+max(textScale, 1))/2)
	beside := min(area.W()/besideWidth, area.H()/besideHeight)
	u := p.Either(max(stacked, beside, 0.01), p.TypeUnit)
	compact := !p.OnPage() && u < compactShare*p.LeastUnit
	if compact {
		u = compactShare * p.LeastUnit
	}
	panel := &Panel{pen: p.WithUnit(u), subject: s, bounds: area, Chart: Chart{Inputs: s.inputs, X: s.x, Y: s.y}}
	if held != nil && held.Inputs == s.inputs {
		panel.Chart = *held
	}
	if p.OnPage() {
		panel.arrangeOnPage(area)
		return panel
	}
	if compact {
		panel.arrangeCompact(area.Inset(gap*u, gap*u))
		return panel
	}
	area = area.Inset(margin*u, margin*u)
	if beside > stacked {
		panel.arrangeBeside(area)
	} else {
		panel.arrangeStacked(area)
	}
	return panel
}

// wordsHeight lays the key out and wraps the notes. It returns the height of all but the chart and the units.
func (p *Panel) wordsHeight(width float32) float32 {
	font := p.pen.Font(draw.Sans, smallSize)
	p.keyLayout = p.subject.arrangeKey(p.pen, width)
	height := (headingRoom+gap)*p.pen.Unit + p.keyLayout.height
	if notes := p.subject.notes(); notes != "" {
		p.noteLines = p.pen.Wrap(font, notes, width)
		height += float32(len(p.noteLines))*font.Leading() + gap*p.pen.Unit
	}
	return height
}

// arrangeUnits returns the height that they take of some room.
func (p *Panel) arrangeUnits(room mgl32.Vec2) float32 {
	if len(p.subject.hiddenLayers()) == 0 {
		return 0
	}
	p.units = p.subject.arrangeUnits(p.pen, room.Sub(mgl32.Vec2{0, gap * p.pen.Unit}), largestTile)
	return p.units.height + gap*p.pen.Unit
}

// placeBelow sets the key, the units and the notes from the top of some room.
func (p *Panel) placeBelow(area draw.Rect) {
	u := p.pen.Unit
	area.CutTop(gap * u)
	p.key = area.CutTop(p.keyLayout.height)
	if p.units.height > 0 {
		area.CutTop(gap * u)
		p.units.centre(area.CutTop(p.units.height))
	}
	area.CutTop(gap * u)
	p.notes = area
}

// chartSize returns that of the largest chart which fits some room with its axes. A map is square.
func (p *Panel) chartSize(room mgl32.Vec2) mgl32.Vec2 {
	u := p.pen.Unit
	width := max(room[0]-leftRoom(p.pen, p.Chart)-8*u, 1)
	height := max(room[1]-footRoom*u, 1)
	if p.subject.hasOneInput() {
		return mgl32.Vec2{min(width, 1.7*height), min(height, 1.35*width)}
	}
	side := min(width, height)
	return mgl32.Vec2{side, side}
}

// placeChart centres the chart with its axes in some room.
func (p *Panel) placeChart(room draw.Rect) {
	size := p.chartSize(room.Max.Sub(room.Min))
	shift := mgl32.Vec2{leftRoom(p.pen, p.Chart) - 8*p.pen.Unit, -footRoom * p.pen.Unit}.Mul(0.5)
	p.Chart.Area = draw.Around(room.Centre().Add(shift), size).Snapped()
}

func (p *Panel) arrangeStacked(area draw.Rect) {
	const unitsShare = 0.3
	u := p.pen.Unit
	chartHeight := func(room float32) float32 { return p.chartSize(mgl32.Vec2{area.W(), room})[1] + footRoom*u }
	room := area.H() - p.wordsHeight(area.W())
	room -= p.arrangeUnits(mgl32.Vec2{area.W(), max(unitsShare*room, room-chartHeight(room))})
	p.heading = area.CutTop(headingRoom * u)
	area.CutTop(mgl32.Clamp((room-chartHeight(room))/2, 0, 2*gap*u))
	p.placeChart(area.CutTop(chartHeight(room)))
	p.placeBelow(area)
}

func (p *Panel) arrangeBeside(area draw.Rect) {
	u := p.pen.Unit
	const width, gutter = columnWidth - 48, 22
	chartRoom := mgl32.Vec2{area.W() - (width+gutter)*u, area.H()}
	chartWidth := p.chartSize(chartRoom)[0] + leftRoom(p.pen, p.Chart) + 8*u
	area = area.Inset((chartRoom[0]-chartWidth)/2, 0)
	p.placeChart(area.CutLeft(chartWidth))
	area.CutLeft(gutter * u)
	spare := area.H() - p.wordsHeight(area.W())
	spare -= p.arrangeUnits(mgl32.Vec2{area.W(), spare})
	area.CutTop(mgl32.Clamp(p.Chart.Area.Min[1]-area.Min[1], 0, max(spare, 0)))
	p.heading = area.CutTop(headingRoom * u)
	p.placeBelow(area)
}

// State is the network that a panel shows in one frame.
type State struct {
	// Params must not change afterwards.
	Params []float64
	// Whose says where they come from. Ball is the number of their path, or 0.
	Whose string
	Ball  int
	// Pointed says that they are those under the pointer.
	Pointed bool
}

// Draw computes the network, unless it is the one that was last drawn.
func (p *Panel) Draw(state State) {
	const spacing = 2.5 // pixels between samples
	s, area := p.subject, p.Chart.Area
	v := view{chart: p.Chart, theme: p.pen.Theme, size: s.samples(area.W(), spacing, budget)}
	v.unit, v.tile = p.pen.Unit, p.units.side
	v.unitSize = s.samples(min(p.units.side, 160), spacing*0.8, budget/4)
	e := s.evaluate(v, p.units.shown(), state.Params)

	if !p.pen.OnPage() {
		p.drawHeading(state)
	}
	if s.hasOneInput() {
		drawGrid(p.pen, p.Chart)
		p.pen.Clipped(area, func() { s.drawCurves(p.pen, e) })
	} else {
		e.outputMap.draw(p.pen, area)
	}
	s.drawAxes(p.pen, p.Chart, p.bounds)
	p.pen.Clipped(area, func() { s.drawPoints(p.pen.WithUnit(p.pen.Either(1, 0.7)*p.pen.Unit), p.Chart) })
	s.drawKey(p.pen, p.key, p.keyLayout, e)
	s.drawUnits(p.pen, e, p.units)
	notes := p.notes
	p.pen.Paragraph(p.pen.Font(draw.Sans, smallSize), &notes, p.pen.Theme.Muted, p.noteLines)
}

func (p *Panel) drawHeading(state State) {
	with, u, room := p.pen, p.pen.Unit, p.heading
	title := leftMiddle(room.CutTop(18 * u))
	with.Label(with.Font(draw.Bold, 16), title, draw.Left, with.Theme.Ink, "What the network computes")
	row := room.CutTop(24 * u)
	font, ink := with.Font(draw.Sans, 14.5), with.Theme.Muted
	switch {
	case state.Pointed:
		font.Face, ink = draw.Bold, with.Theme.Accent
		with.Ring(row.CutLeft(15*u).Centre(), 6*u, 2*u, ink)
		row.CutLeft(5 * u)
	case state.Ball > 0:
		with.Point(with.PathStyle(state.Ball), row.CutLeft(15*u).Centre(), 6.5*u)
		row.CutLeft(5 * u)
	}
	with.Label(font, leftMiddle(row), draw.Left, ink, with.Shorten(font, state.Whose, row.W()))
}
