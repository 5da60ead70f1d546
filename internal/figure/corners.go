package figure

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/overlay"
)

// leastCover is how many units of trail a card must lay bare by moving to another corner.
const leastCover = 40

// mayMoveCards reports whether a frame stands alone. A frame has no history, so among others its cards could only
// jump from corner to corner. They therefore stay at home in the window, in a movie and on a ride.
func (l *plotLayout) mayMoveCards(frame Frame) bool {
	amongOthers := !frame.saved || frame.InMotion || l.plot.rides(frame) || l.plot.Scene.Picture.FixedCorners
	return !amongOthers && l.cell == nil
}

// uncover moves the legend's card, and then the inset, to corners in which they cover less of the paths.
func (s *surround) uncover(l *plotLayout, paths overlay.Paths) {
	cover := paths.Cover(l.plot.Scene.Picture.Labels, l.room)
	for i, card := range s.cards {
		if s.legend.H() == 0 || !card.Contains(s.legend.Centre()) {
			continue
		}
		shift := l.clearestShift(card, s.covered(), cover)
		s.cards[i] = card.Moved(shift)
		for _, part := range []*draw.Rect{&s.title.Rect, &s.legend.Rect, &s.caption.Rect} {
			if card.Contains(part.Centre()) {
				*part = part.Moved(shift)
			}
		}
	}
	if s.inset.H() > 0 {
		s.inset = l.newInset(s.inset.Max.Add(l.clearestShift(s.inset.Rect, s.covered(), cover)))
	}
}

// clearestShift returns the way from a card's corner to the free one in which it covers least, in whole pixels.
// The cards include that one.
func (l *plotLayout) clearestShift(card draw.Rect, cards []draw.Rect, cover overlay.Cover) (best mgl32.Vec2) {
	u := l.pen.Unit
	mirrored := l.room.Centre().Sub(card.Centre()).Mul(2)
	across, down := mgl32.Round(mirrored[0], 0), mgl32.Round(mirrored[1], 0)
	least := cover.Under(card)
	for _, shift := range []mgl32.Vec2{{across, 0}, {0, down}, {across, down}} {
		moved := card.Moved(shift)
		near := func(other draw.Rect) bool { return other != card && other.Gap(moved) < cardPadding*u }
		// A reader looks for a card at home, so it leaves only for a corner that is much clearer.
		if covered := cover.Under(moved); 2*covered+leastCover*u < least && !slices.ContainsFunc(cards, near) {
			best, least = shift, covered
		}
	}
	return best
}
