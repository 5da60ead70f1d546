package locator

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// opening is the part of a picture in which the surface is seen: a room, less some cards.
type opening struct {
	room  draw.Rect
	cards []draw.Rect
}

// margin is how far a pixel is inside, or below 0 if it is not.
func (o opening) margin(pixel mgl32.Vec2) float32 {
	margin := o.room.Margin(dot(pixel))
	for _, card := range o.cards {
		margin = min(margin, card.Gap(dot(pixel)))
	}
	return margin
}

// clip cuts off the ends of a segment that are out of the room, and its last part if that is under a card.
func (o opening) clip(from, to mgl32.Vec2) (start, end mgl32.Vec2, shown bool) {
	way := to.Sub(from)
	first, last := o.room.Crossing(from, way)
	first, last = max(first, 0), min(last, 1)
	for _, card := range o.cards {
		if enter, leave := card.Crossing(from, way); enter < last && last <= leave {
			last = enter
		}
	}
	if last < 1 {
		to = from.Add(way.Mul(last))
	}
	return from.Add(way.Mul(first)), to, first < last
}

// bearingOf returns the unit direction from the middle to the nearest place to a pixel that is an inset into the room.
func (o opening) bearingOf(pixel mgl32.Vec2, inset float32) mgl32.Vec2 {
	inner := o.room.Inset(inset, inset)
	for axis := range pixel {
		pixel[axis] = mgl32.Clamp(pixel[axis], inner.Min[axis], inner.Max[axis])
	}
	return unitOr(pixel.Sub(o.room.Centre()), mgl32.Vec2{0, 1})
}

// edgeAt returns the place along a bearing from the middle that is an inset short of the room's edge or of a card.
func (o opening) edgeAt(bearing, inset mgl32.Vec2) mgl32.Vec2 {
	middle := o.room.Centre()
	_, reach := o.room.Inset(inset[0], inset[1]).Crossing(middle, bearing)
	for _, card := range o.cards {
		if enter, leave := card.Inset(-inset[0], -inset[1]).Crossing(middle, bearing); enter > 0 && enter < leave {
			reach = min(reach, enter)
		}
	}
	return middle.Add(bearing.Mul(reach))
}

// unitOr normalises a direction, or returns another if it has no length.
func unitOr(direction, otherwise mgl32.Vec2) mgl32.Vec2 {
	if !(direction.Len() > 0) {
		return otherwise
	}
	return direction.Normalize()
}
