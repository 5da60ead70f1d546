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
)

// cell is what the layout of one of several plots has besides: a heading over its box, and a compact legend under it.
type cell struct {
	words heading.Words
	// lead marks the selected plot, which alone has the small map.
	lead bool
	// slack is the spare room above the heading, and again under the legend.
	slack float32
}

// cellShape is how all the cells of a figure are divided, so that their boxes have one size and one camera.
type cellShape struct {
	// heading and legend are heights, and mostHeight that of all the parts if the cell does not limit it.
	heading, legend, mostHeight float32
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

// setCellWords sizes the heading, the legend and the axes' labels for a cell.
func (l *plotLayout) setCellWords(size mgl32.Vec2) {
	u := l.pen.Unit
	width := size[0] - 2*(cellGutter+cellPadding)*u
	l.title = heading.NewHeading(l.pen, l.cell.words, mgl32.Vec2{width, 0.36 * size[1]})
	if l.hasLegend() {
		l.legend = legend.NewCompact(l.pen, l.legendSubject(), mgl32.Vec2{width, 0.34 * size[1]})
	}
	scale := float32(cellAxisScale)
	if size[0] < narrowCell*u || size[1] < lowCell*u {
		scale = leastAxisScale
	}
	l.axes.Pen = l.pen.WithUnit(scale * u)
	l.axes.Names = l.axes.Names.WithUnit(scale * u)
}

// fit finds the margins of the boxes in cells of a size, and the side on which their own colour bars take least.
func (s *cellShape) fit(plots []*plotLayout, size mgl32.Vec2) {
	words := s.heading + s.legend + 2*cellPadding*plots[0].pen.Unit
	room := draw.XYWH(0, 0, size[0], size[1]-words)
	boxWith := func(uprightBars bool) draw.Rect {
		s.uprightBars = uprightBars
		box := room
		for _, l := range plots {
			own := l.boxIn(room, *s)
			box.Min = mgl32.Vec2{max(box.Min[0], own.Min[0]), max(box.Min[1], own.Min[1])}
			box.Max = mgl32.Vec2{min(box.Max[0], own.Max[0]), min(box.Max[1], own.Max[1])}
		}
		return box
	}
	box := boxWith(s.ownBars && boxSize(boxWith(true)) > boxSize(boxWith(false)))
	s.margins = [4]float32{box.Min[0], box.Min[1], room.Max[0] - box.Max[0], room.Max[1] - box.Max[1]}
	s.mostHeight = words + s.margins[1] + box.W() + s.margins[3] // a map is as high as it is wide
}

// boxIn places the plot's own colour bar in some room, and returns what that and the axes' labels leave.
func (l *plotLayout) boxIn(room draw.Rect, shape cellShape) draw.Rect {
	u := l.axes.Pen.Unit
	if shape.ownBars && l.plot.hasColourBar() {
		bar := l.newColourBar()
		bar.Pen = l.axes.Pen
		if shape.uprightBars {
			room.CutRight(2 * cellPadding * u)
		}
		rest := room
		if placed := bar.Placed(&rest, shape.uprightBars); placed.Legible() {
			l.colourBar = placed
			room = rest
		} else {
			l.colourBar.Rect = draw.Rect{}
		}
	}
	room.CutTop(8 * u)
	if !l.plot.shows(scene.PartAxes) {
		return room.Inset(8*u, 8*u)
	}
	l.axes.CutMargins(&room, boxSize(room))
	return room
}

// arrangeInCell centres the plot's parts in a cell.
func (l *plotLayout) arrangeInCell(r draw.Rect, shape cellShape) {
	u := l.pen.Unit
	gutter := wholePixels(min(cellGutter*u, r.W()/4, r.H()/4))
	l.viewport = r.Inset(gutter, gutter)
	l.room = l.viewport
	l.cell.slack = wholePixels(max(r.H()-shape.mostHeight, 0) / 2)
	r = r.Inset(0, l.cell.slack+cellPadding*u)

	centred := func(part, strip draw.Rect) draw.Rect {
		return draw.XYWH(strip.Centre()[0]-part.W()/2, strip.Min[1], part.W(), part.H())
	}
	l.title.Rect = centred(l.title.Rect, r.CutTop(shape.heading))
	if strip := r.CutBottom(shape.legend); l.legend.H() > 0 {
		l.legend.Rect = centred(l.legend.Rect, strip)
	}
	l.boxIn(r, shape)
	l.box = draw.Rect{
		Min: r.Min.Add(mgl32.Vec2{shape.margins[0], shape.margins[1]}),
		Max: r.Max.Sub(mgl32.Vec2{shape.margins[2], shape.margins[3]}),
	}
	reach := l.overhang()
	if boxSize(l.box) < 0.1*min(l.room.W(), l.room.H()) { // the text leaves no room, so the box goes behind it
		l.box = l.viewport
		reach = overhang{}
	}
	l.frameBox(shape.hull, reach)
	if l.plot.isCurve() { // which makes room for its own labels
		l.box = r.Inset(cellPadding*u, cellPadding*u)
	}
}

// spread moves a cell's heading to its top and its legend to its foot, as the surface comes to fill it.
func (s *surround) spread(l *plotLayout) {
	shift := mgl32.Vec2{0, s.closeness * (l.cell.slack - cellGutter*l.pen.Unit)}
	s.title.Rect = s.title.Moved(shift.Mul(-1).Add(mgl32.Vec2{0, s.closeness * cellPadding * l.pen.Unit}))
	if s.legend.H() > 0 {
		s.legend.Rect = s.legend.Moved(shift)
	}
}

// cellInset is the small map alone, in the corner over the legend. It is empty if that is not free.
func (l *plotLayout) cellInset(cards []draw.Rect) (i inset) {
	u := min(l.pen.Unit, l.room.W()/600, l.room.H()/440)
	if !l.cell.lead || !l.plot.shows(scene.PartLocator) {
		return inset{}
	}
	padding := mgl32.Vec2{cellPadding * u, cellPadding * u}
	corner := l.room.Max.Sub(padding.Mul(2))
	if l.legend.H() > 0 {
		corner[1] = l.legend.Min[1] + l.cell.slack - 2*cellPadding*l.pen.Unit - padding[1]
	}
	i.smallMap = locator.NewSmallMap(l.pen.WithUnit(u), &l.content.Box, nil).Moved(corner)
	i.Rect = i.smallMap.Inset(-padding[0], -padding[1])
	if !l.room.Encloses(i.Rect) || slices.ContainsFunc(cards, i.Overlaps) {
		return inset{}
	}
	return i
}
