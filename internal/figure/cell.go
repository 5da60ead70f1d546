package figure

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/heading"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/locator"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// A cell's measures, in units.
const (
	// cellGutter is on each side, between the surfaces of a close view.
	cellGutter  = 3
	cellPadding = 6
	// cellAxisScale is the size of an axis's labels, as a share of their usual one, and leastAxisScale that in a
	// cell that is narrower than narrowCell or lower than lowCell. Ticks are then just over 11 units high.
	cellAxisScale, leastAxisScale = 0.86, 0.75
	narrowCell, lowCell           = 330, 280
	// leastCompactScale is that of a small screen's least unit.
	leastCompactScale = 0.9
	// leastBox is the least size of a box on a page.
	leastBox = 90
	// tallestCurve is the most height of a curve with its labels, as a share of its cell's width.
	tallestCurve = 1.4
)

// cell is what the layout of one of several plots has besides: a heading over its box, and a compact legend under it.
type cell struct {
	words heading.Words
	// lead marks the selected plot, which alone has the small map.
	lead bool
	// slack is the spare room above the heading, and drop the room under the legend.
	slack, drop float32
	// cramped reports that the words leave the plot too little room for a page.
	cramped bool
}

// cellShape is how all the cells of a figure are divided, so that their boxes have one size and one camera.
type cellShape struct {
	// heading and legend are heights, and mostHeight that of all the parts if the cell does not limit it.
	heading, legend, mostHeight float32
	// mostWidth is as much of a cell's width as its parts can use.
	mostWidth float32
	// margins is what the colour bar and the labels take of each side of a box's room: left, top, right and foot.
	margins [4]float32
	// ownBars reports that each plot has a colour bar, and uprightBars that it stands beside the box.
	ownBars, uprightBars bool
	// hull holds the box of every plot.
	hull *plot.Box
}

func (l *plotLayout) cellOverhead() mgl32.Vec2 {
	const labelsAcross, labelsDown, headingHeight = 95, 40, 30
	size := mgl32.Vec2{labelsAcross, labelsDown + headingHeight + 30*float32(len(l.cell.words.Notes))}
	if l.cell.words.Equation != nil {
		size[1] += headingHeight
	}
	if l.hasLegend() {
		size[1] += legend.CompactHeight(min(len(l.content.Paths), 4))
	}
	return size.Mul(l.pen.Unit)
}

// wordsRoom is the most that a heading, or a legend, may take of a cell.
func wordsRoom(cellSize mgl32.Vec2, unit float32) mgl32.Vec2 {
	return mgl32.Vec2{cellSize[0] - 2*(cellGutter+cellPadding)*unit, 0.35 * cellSize[1]}
}

// scaleAxes sizes the axes' labels for a cell.
func (l *plotLayout) scaleAxes(size mgl32.Vec2) {
	u := l.pen.Unit
	scale := float32(cellAxisScale)
	if size[0] < narrowCell*u || size[1] < lowCell*u {
		scale = leastAxisScale
	}
	scale = l.pen.Either(max(scale, leastCompactScale*l.pen.LeastUnit/u), 1)
	l.axes.Pen = l.pen.WithUnit(scale * u)
	l.axes.Names = l.axes.Names.WithUnit(scale * u)
}

// fit finds the margins of the boxes in cells of a size, and the side on which their own colour bars take least.
func (s *cellShape) fit(plots []*plotLayout, size mgl32.Vec2) {
	words := s.heading + 2*plots[0].padding()
	room := draw.XYWH(0, 0, size[0], size[1]-words)
	boxWith := func(uprightBars bool) draw.Rect {
		s.uprightBars = uprightBars
		box := room
		for _, l := range plots {
			own, _ := l.divide(room, *s)
			own = l.withinLabels(own)
			box.Min = mgl32.Vec2{max(box.Min[0], own.Min[0]), max(box.Min[1], own.Min[1])}
			box.Max = mgl32.Vec2{min(box.Max[0], own.Max[0]), min(box.Max[1], own.Max[1])}
		}
		return box
	}
	box := boxWith(s.ownBars && boxSize(boxWith(true)) > boxSize(boxWith(false)))
	s.margins = [4]float32{box.Min[0], box.Min[1], room.Max[0] - box.Max[0], room.Max[1] - box.Max[1]}
	s.mostHeight = words + s.margins[1] + box.W() + s.margins[3] // a map is as high as it is wide
	if !slices.ContainsFunc(plots, func(l *plotLayout) bool { return !l.plot.isCurve() }) {
		s.mostHeight = words + s.legend + tallestCurve*size[0]
	}
	if plots[0].pen.OnPage() {
		s.measureUse(plots, box, size)
	}
}

// padding is the room above a cell's heading, and under its legend.
func (l *plotLayout) padding() float32 { return l.pen.Either(cellPadding, 1) * l.pen.Unit }

// divide places the plot's own colour bar in the room under its heading.
// It returns the rest as the room of the box with its labels, and the legend's strip under that.
func (l *plotLayout) divide(room draw.Rect, shape cellShape) (labelled, legend draw.Rect) {
	if !shape.uprightBars {
		l.placeOwnBar(&room, shape)
	}
	legend = room.CutBottom(shape.legend)
	if shape.uprightBars {
		l.placeOwnBar(&room, shape)
	}
	return room, legend
}

func (l *plotLayout) placeOwnBar(room *draw.Rect, shape cellShape) {
	l.colourBar.Rect = draw.Rect{}
	if !shape.ownBars || !l.hasColourBar() || l.heightOnAxis() {
		return
	}
	bar, rest := l.newColourBar(), *room
	bar.Pen = l.axes.Pen
	if shape.uprightBars {
		rest.CutRight(l.pen.Either(3, 1) * cellPadding * bar.Pen.Unit)
	}
	if placed := bar.Placed(&rest, shape.uprightBars); placed.Legible() {
		l.colourBar = placed
		*room = rest
	}
}

// withinLabels returns what the axes' labels leave of some room. They have no page's margin to reach into.
func (l *plotLayout) withinLabels(room draw.Rect) draw.Rect {
	u := l.axes.Pen.Unit
	if l.pen.OnPage() && l.plot.shows(scene.PartAxes) && !l.plot.isCurve() {
		return l.withinMeasuredLabels(room)
	}
	room.CutTop(8 * u)
	if !l.plot.shows(scene.PartAxes) {
		return room.Inset(8*u, 8*u)
	}
	l.axes.CutMargins(&room, boxSize(room))
	room.CutBottom(22 * u)
	reach := l.axes.NameReach()
	room.CutLeft(reach)
	room.Max[0] += min(reach, 12*u)
	return room
}

// arrangeInCell centres the plot's parts in a cell.
func (l *plotLayout) arrangeInCell(r draw.Rect, shape cellShape) {
	u := l.pen.Unit
	gutter := wholePixels(min(cellGutter*u, r.W()/4, r.H()/4))
	l.viewport = r.Inset(gutter, gutter)
	l.room = l.viewport
	l.cell.slack = wholePixels(max(r.H()-shape.mostHeight, 0) / 2)
	r = r.Inset(0, l.cell.slack+l.padding())

	top := r.CutTop(shape.heading)
	labelled, foot := l.divide(r, shape)
	l.cell.drop = l.viewport.Max[1] - foot.Max[1]
	l.box = draw.Rect{
		Min: r.Min.Add(mgl32.Vec2{shape.margins[0], shape.margins[1]}),
		Max: r.Max.Sub(mgl32.Vec2{shape.margins[2], shape.margins[3]}),
	}
	l.title.Rect = l.overBox(l.title.Rect, top)
	if l.legend.H() > 0 {
		l.legend.Rect = l.overBox(l.legend.Rect, foot)
	}
	lacksBar := shape.ownBars && l.plot.hasColourBar() && !l.heightOnAxis() && l.colourBar.H() == 0
	l.cell.cramped = boxSize(l.box) < leastBox*u || lacksBar
	reach := l.overhang()
	if boxSize(l.box) < 0.1*min(l.room.W(), l.room.H()) { // the text leaves no room, so the box goes behind it
		l.box = l.viewport
		reach = overhang{}
	}
	l.frameBox(shape.hull, reach)
	if l.plot.isCurve() { // which makes room for its own labels
		l.box = labelled.Inset(cellPadding*u, cellPadding*u)
		l.cell.cramped = boxSize(l.box) < (leastBox+60)*u
	}
}

// overBox puts some words at the top of a strip, and centres them on the box as far as the cell allows.
func (l *plotLayout) overBox(words, strip draw.Rect) draw.Rect {
	play := max((strip.W()-words.W())/2-(cellGutter+cellPadding)*l.pen.Unit, 0)
	centre := strip.Centre()[0]
	centre = mgl32.Clamp(l.box.Centre()[0], centre-play, centre+play)
	return draw.XYWH(centre-words.W()/2, strip.Min[1], words.W(), words.H())
}

// spread moves a cell's heading to its top and its legend to its foot, as the surface comes to fill it.
func (s *surround) spread(l *plotLayout) {
	u := l.pen.Unit
	s.title.Rect = s.title.Moved(mgl32.Vec2{0, s.closeness * ((cellGutter+cellPadding)*u - l.cell.slack)})
	if s.legend.H() > 0 {
		s.legend.Rect = s.legend.Moved(mgl32.Vec2{0, s.closeness * (l.cell.drop - cellPadding*u)})
	}
}

// cellInset is the small map alone, in the corner over the legend. It is empty if that is not free.
func (l *plotLayout) cellInset(cards []draw.Rect) (i inset) {
	u := min(l.pen.Unit, l.room.W()/600, l.room.H()/l.pen.Either(440, 560))
	if !l.cell.lead || !l.plot.shows(scene.PartLocator) {
		return inset{}
	}
	padding := mgl32.Vec2{cellPadding * u, cellPadding * u}
	corner := l.room.Max.Sub(padding.Mul(2))
	if l.legend.H() > 0 {
		corner[1] = l.legend.Min[1] + l.cell.drop - 3*cellPadding*l.pen.Unit - padding[1]
	}
	i.smallMap = locator.NewSmallMap(l.pen.WithUnit(u), &l.content.Box, nil).Moved(corner)
	i.Rect = i.smallMap.Inset(-padding[0], -padding[1])
	if !l.room.Encloses(i.Rect) || slices.ContainsFunc(cards, i.Overlaps) {
		return inset{}
	}
	return i
}
