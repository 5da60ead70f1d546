package figure

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/heading"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/locator"
	"errorscape/internal/figure/pen"
	"errorscape/internal/scene"
)

// The sizes of things in a close view, as shares of their usual ones.
const (
	closeWordScale = 0.92
	closeBarScale  = 0.88
)

// cardPadding is around what stands on a card, in units.
const cardPadding = 10

// surround is where the words and the keys stand in one view of a plot. As the camera closes in, the title and the
// legend shrink into their corner, and the colour bar gives way to an inset, which has the small map as well.
type surround struct {
	// closeness runs from 0, for the layout's own places, to 1.
	closeness float32
	// overSurface reports that the surface may be behind them, so that they need their cards.
	overSurface bool
	title       heading.Title
	legend      legend.Legend
	caption     heading.Caption
	// cards are the grounds of those three.
	cards []draw.Rect
	inset inset
}

// inset is a card in a corner. Either of its parts may be empty, and so may the whole.
type inset struct {
	draw.Rect
	smallMap  locator.SmallMap
	colourBar axes.ColourBar
}

func (l *plotLayout) surround(frame Frame, view camera.View) surround {
	u := l.pen.Unit
	closeness := locator.Closeness(view, l.content.Box.Half, l.framing.extent(), l.room, u)
	if !frame.InMotion {
		closeness = mgl32.Round(closeness, 0)
	}
	s := surround{closeness: closeness, title: l.title, legend: l.legend, caption: l.caption}
	s.overSurface = closeness > 0 || l.framing.spills(view, 30*u)
	stacked := l.cell == nil && l.legend.Min[1] >= l.title.Max[1]
	if l.cell != nil {
		s.spread(l)
	} else if closeness > 0 {
		s.shrink(stacked, u)
	}

	s.cards = s.cardsFor(stacked, u)
	if closeness > 0 {
		s.inset = l.placeInset(s.cards)
	}
	return s
}

// cardsFor gives one card to all that stands in the title's column, and one to each of the rest.
func (s *surround) cardsFor(stacked bool, unit float32) (cards []draw.Rect) {
	add := func(r draw.Rect, padding mgl32.Vec2, inColumn bool) {
		card := r.Inset(-padding[0]*unit, -padding[1]*unit)
		switch {
		case r.H() == 0:
		case inColumn && len(cards) > 0:
			cards[0] = cards[0].Union(card)
		default:
			cards = append(cards, card)
		}
	}
	aroundWords := mgl32.Vec2{cardPadding, 0.6 * cardPadding}
	add(s.title.Rect, aroundWords, true)
	add(s.legend.Rect, mgl32.Vec2{2, 2}, stacked)
	add(s.caption.Rect, aroundWords, s.caption.InColumn())
	return cards
}

// shrink keeps the legend under the title, or else in the top right corner. A caption in their column follows them.
func (s *surround) shrink(stacked bool, unit float32) {
	scale := 1 + s.closeness*(closeWordScale-1)
	title, table := s.title.Rect, s.legend.Rect
	s.title = s.title.Scaled(scale)
	s.legend = s.legend.Scaled(scale)
	shift := mgl32.Vec2{0.8, -0.4}.Mul(s.closeness * cardPadding * unit) // so that its card lines up with the others
	shift[0] += table.W() - s.legend.W()
	if stacked { // where it lines up with the title, inside one card
		gap := table.Min[1] - title.Max[1]
		shift[0] = -s.closeness * scale * legend.Padding * unit
		shift[1] = s.title.H() - title.H() - s.closeness*0.8*gap
	}
	s.legend.Rect = s.legend.Moved(shift)
	if s.caption.InColumn() {
		gap := s.caption.Min[1] - max(title.Max[1], table.Max[1])
		top := max(s.title.Max[1], s.legend.Max[1]) + (1-0.7*s.closeness)*gap
		s.caption = s.caption.Scaled(scale)
		s.caption.Rect = s.caption.Moved(mgl32.Vec2{0, top - s.caption.Min[1]})
	}
}

// placeInset takes the bottom right corner, or stands above a caption there. It is empty if that is not free.
func (l *plotLayout) placeInset(cards []draw.Rect) inset {
	if l.cell != nil {
		return l.cellInset(cards)
	}
	u := l.pen.Unit
	corner := l.room.Max.Sub(mgl32.Vec2{plotMargin - cardPadding, plotMargin - cardPadding}.Mul(u))
	placed := l.newInset(corner)
	if caption := l.caption.Inset(-2*cardPadding*u, -1.6*cardPadding*u); placed.Overlaps(caption) {
		placed = l.newInset(mgl32.Vec2{corner[0], caption.Min[1]})
	}
	if !l.room.Encloses(placed.Rect) || slices.ContainsFunc(cards, placed.Overlaps) {
		return inset{}
	}
	return placed
}

// newInset has its bottom right corner at a pixel.
func (l *plotLayout) newInset(corner mgl32.Vec2) (i inset) {
	u := min(l.pen.Unit, l.room.W()/680, l.room.H()/560) // so that it takes about a third of each side at most
	var names *axes.Names
	padding := cardPadding * u // on the left and at the foot
	if l.plot.shows(scene.PartAxes) {
		scaled := l.axes.Names.WithUnit(u)
		names = &scaled
		padding /= 2 // since their words have room around them
	}
	smallMap := locator.NewSmallMap(l.pen.WithUnit(u), &l.content.Box, names)
	next := corner.Sub(mgl32.Vec2{cardPadding * u, padding})
	parts := []mgl32.Vec2{corner}
	if l.plot.shows(scene.PartColourBar) {
		bar := l.insetBar(smallMap.H(), u)
		bar.Rect = bar.Moved(next.Sub(mgl32.Vec2{bar.W(), max(bar.H(), smallMap.H())}).Sub(bar.Min))
		i.colourBar = bar
		parts = append(parts, bar.Min.Sub(mgl32.Vec2{cardPadding * u, cardPadding * u}))
		next[0] = bar.Min[0] - 1.2*cardPadding*u
	}
	if l.plot.shows(scene.PartLocator) {
		i.smallMap = smallMap.Moved(next)
		parts = append(parts, i.smallMap.Min.Sub(mgl32.Vec2{padding, cardPadding * u}))
	}
	i.Rect = draw.Bounds(parts...)
	return i
}

// insetBar returns a small upright colour bar of about a height.
func (l *plotLayout) insetBar(height, unit float32) axes.ColourBar {
	bar := l.newColourBar()
	bar.Pen = l.pen.WithUnit(closeBarScale * unit)
	bar.Name = l.axes.Names.WithUnit(bar.Pen.Unit)[2]
	room := draw.XYWH(0, 0, l.room.W(), 1.25*height+22*unit) // of which it takes four fifths, less a margin
	return bar.Placed(&room, true)
}

// covered returns the cards that are there in a close view.
func (s *surround) covered() []draw.Rect {
	if s.inset.H() == 0 {
		return s.cards
	}
	return append(slices.Clip(s.cards), s.inset.Rect)
}

// onInset reports whether the inset is at a pixel, and is more there than not.
func (s *surround) onInset(pixel mgl32.Vec2) bool {
	return s.closeness >= 0.5 && s.inset.Contains(pixel)
}

// newPlacer hands out the room that the words, the legend, the colour bar and the controls leave.
func (l *plotLayout) newPlacer(s *surround) *pen.Placer {
	placer := &pen.Placer{Bounds: l.room, Gap: 3 * l.pen.Unit}
	if s.closeness < 1 {
		placer.Take(s.title.Rect, s.legend.Rect, l.colourBar.Rect, s.caption.Rect)
	}
	if s.overSurface {
		placer.Take(s.covered()...)
	}
	return placer
}
