package locator

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
)

// A badge's measures, in units.
const (
	// badgeRadius is that of its ends, and badgeBall that of each ball in it. badgePitch is from one ball to the next.
	badgeRadius = 13
	badgeBall   = 9.5
	badgePitch  = 22
	// badgeInset is from the picture's edge to the middle of a badge's end.
	badgeInset = 19
	// mergeDistance is the most between two pointers that share a badge.
	mergeDistance = 120
)

// badge is a level pill that holds some balls as the legend has them, and an arrow that points their way.
type badge struct {
	draw.Rect
	// members begins with the leader, whose bearing and strength are the badge's.
	members []pointer
	// leftward runs from 0 to 1 as the arrow moves to the left end, so that it never points at the balls beside it.
	leftward float32
}

// share is how much of a ball's room a member has, from 0 to 1.
func (b *badge) share(member pointer) float32 { return member.strength / b.members[0].strength }

// dock puts the badge against the edge, and takes its room.
func (b *badge) dock(trails drawnTrails, o opening) {
	u, leader := trails.Pen.Unit, b.members[0]
	var row float32 // between the middles of the ends
	for _, member := range b.members {
		row += b.share(member) * badgePitch * u
	}
	size := mgl32.Vec2{row + 2*badgeRadius*u, 2 * badgeRadius * u}
	inset := mgl32.Vec2{row/2 + badgeInset*u, badgeInset * u}
	placeAt := func(slide float32) draw.Rect {
		towards := leader.edge.Sub(o.room.Centre())
		turn := mgl32.Rotate2D(slide * u / max(towards.Len(), u))
		return draw.Around(o.edgeAt(turn.Mul2x1(leader.bearing), inset), size)
	}
	b.Rect = placeAt(b.clearSlide(trails, placeAt))
	trails.Placer.Take(draw.Around(b.Centre(), size.Add(mgl32.Vec2{10 * u, 10 * u}).Mul(leader.strength)))

	b.leftward = settled(ramp(b.heading()[0], -0.3, -0.4), trails.Fading)
	next := b.Centre().Sub(mgl32.Vec2{row/2 + (1-b.leftward)*badgePitch*u, 0})
	for i, member := range b.members {
		next[0] += b.share(member) * badgePitch * u
		b.members[i].ball.At = next
	}
}

// clearSlide returns about how many units along the edge the nearest clear place is, or 0 if there is none.
// It tries one way first, so that a badge keeps to one side of its trail.
// In motion it blends the places by how clear they are, so the badge glides from one to the next.
func (b *badge) clearSlide(trails drawnTrails, placeAt func(slide float32) draw.Rect) (slide float32) {
	const gap = 10
	u := trails.Pen.Unit
	left := float32(1)
	for _, tried := range []float32{0, 12, 24, 36, 48, 62, -30, -46, -62, 84, -84, 114, -114} {
		place := placeAt(tried)
		clearance := trails.Placer.Clearance(place) + gap*u/2
		for _, path := range trails.Order {
			clearance = min(clearance, trails.of(path).Gap(place, gap*u))
		}
		weight := min(left, settled(ramp(clearance, 0, gap*u), trails.Fading))
		slide += weight * tried
		left -= weight
		if left <= 0 {
			break
		}
	}
	return slide
}

// heading is the mean of the members'.
func (b *badge) heading() mgl32.Vec2 {
	var sum mgl32.Vec2
	for _, member := range b.members {
		sum = sum.Add(member.heading.Mul(member.strength))
	}
	return unitOr(sum, b.members[0].heading)
}

func (b *badge) draw(p pen.Pen) {
	u := p.Unit
	rim, width := theme.Fade(p.Theme.Ink, 0.3), u
	if p.Theme.Patterned { // whose greys a photocopier would lose
		rim, width = p.Theme.Ink, 1.4*u
	}
	p.Card(b.Rect, p.Theme.Panel, rim, b.H()/2, width)
	toEnd := mgl32.Vec2{(b.W() - b.H()) / 2, 0}
	p.Faded(b.leftward, func() { b.drawArrow(p, b.Centre().Sub(toEnd)) })
	p.Faded(1-b.leftward, func() { b.drawArrow(p, b.Centre().Add(toEnd)) })
	for _, member := range slices.Backward(b.members) {
		p.Faded(b.share(member), func() { p.Ball(member.ball) })
	}
}

func (b *badge) drawArrow(p pen.Pen, middle mgl32.Vec2) {
	u, heading := p.Unit, b.heading()
	p.Line(p.Theme.Ink, 2*u, middle.Sub(heading.Mul(6.5*u)), middle.Add(heading.Mul(u)))
	p.Arrowhead(middle.Add(heading.Mul(7.5*u)), heading, 8.5*u, p.Theme.Ink)
}
