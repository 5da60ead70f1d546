package locator

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/overlay"
	"errorscape/internal/figure/pen"
)

// mostInCrowd is how many balls of a crowd get into badges. The rest have bare arrowheads.
const mostInCrowd = 4

// Pointers stand at a picture's edge for the balls that are out of view, each beside where its trail leaves.
// Those that are close together share a badge. The zero value has none.
type Pointers struct {
	badges []badge
	bare   []pointer
	unit   float32
}

// pointer is the way to one ball.
type pointer struct {
	path int
	// place is the ball's in the box.
	place mgl32.Vec2
	// edge lies along a unit bearing from the middle of the picture. A unit heading leads on to the ball.
	edge, bearing, heading mgl32.Vec2
	strength               float32
	ball                   pen.Ball
}

// NewPointers takes a ball that is under one of some cards to be out of view. Its badges keep off those, the trails
// and all that the placer has, and take their own room from that.
func NewPointers(paths overlay.Paths, cards []draw.Rect) Pointers {
	pointers := Pointers{unit: paths.Pen.Unit}
	o := opening{paths.Placer.Bounds, cards}
	order := slices.Sorted(slices.Values(paths.Order))
	spare := float32(len(order))
	if len(order) > content.MostRacers {
		spare = mostInCrowd
		if i, shown := slices.BinarySearch(order, paths.Selected); shown {
			order = slices.Insert(slices.Delete(order, i, i+1), 0, paths.Selected)
		}
	}
	trails := drawnTrails{Paths: paths, byPath: map[int]overlay.Segments{}}
	for _, path := range order {
		p := pointTo(trails, path, o)
		bare := p
		p.strength = min(p.strength, spare)
		bare.strength -= p.strength
		spare -= p.strength
		pointers.join(p, paths.Fading)
		if bare.strength > faintest {
			pointers.bare = append(pointers.bare, bare)
		}
	}
	for i := range pointers.badges {
		pointers.badges[i].dock(trails, o)
	}
	return pointers
}

// pointTo has no strength for a ball that is in view.
func pointTo(trails drawnTrails, path int, o opening) pointer {
	position, shown := trails.Plot.BallPosition(path, trails.Step)
	if !shown {
		return pointer{}
	}
	u, view := trails.Pen.Unit, trails.View
	p := pointer{path: path, place: position.Vec2(), strength: 1}
	if at, inFront := view.Project(position); inFront {
		p.strength = settled(ramp(o.margin(at), 0, -12*u), trails.Fading)
	}
	if p.strength == 0 {
		return pointer{}
	}
	p.bearing = exitBearing(trails.of(path), o, headingTo(view, position, o.room.Centre()), u)
	p.edge = o.edgeAt(p.bearing, mgl32.Vec2{badgeInset * u, badgeInset * u})
	p.heading = outwards(headingTo(view, position, p.edge), p.bearing)
	p.ball = trails.Plot.Ball(path, p.edge, badgeBall*u)
	return p
}

// outwards turns a heading that leads back into the picture towards a bearing, or it would seem to point at something
// that is in view.
func outwards(heading, bearing mgl32.Vec2) mgl32.Vec2 {
	inwards := max(0.5-heading.Dot(bearing), 0)
	return unitOr(heading.Add(bearing.Mul(2*inwards)), bearing)
}

// settled rounds a strength in a still, which has each thing whole or not at all.
func settled(strength float32, fading bool) float32 {
	if fading {
		return strength
	}
	return mgl32.Round(strength, 0)
}

// headingTo returns the unit direction on screen from a pixel to a position. What is behind the camera is downwards.
func headingTo(view camera.View, position mgl32.Vec3, from mgl32.Vec2) mgl32.Vec2 {
	right, up, _ := view.Axes()
	offset, depth := position.Sub(view.Eye()), view.Depth(position)
	heading := mgl32.Vec2{offset.Dot(right), max(-depth, 0) - offset.Dot(up)}
	heading = heading.Add(view.Centre().Sub(from).Mul(1 / pixelsPerUnit(view, depth)))
	return unitOr(heading, mgl32.Vec2{0, 1})
}

// join shares a pointer's strength among the badges near it, and gives what is left a badge of its own.
func (pointers *Pointers) join(p pointer, fading bool) {
	left := p.strength
	for i := range pointers.badges {
		b := &pointers.badges[i]
		leader := b.members[0]
		apart := leader.edge.Sub(p.edge).Len() / pointers.unit
		near := settled(ramp(apart, mergeDistance+fadeLength, mergeDistance), fading)
		p.strength = min(left, near*leader.strength)
		if p.strength > faintest {
			b.members = append(b.members, p)
			left -= p.strength
		}
	}
	p.strength = left
	if left > faintest {
		pointers.badges = append(pointers.badges, badge{members: []pointer{p}})
	}
}

// Draw draws the pointers.
func (pointers *Pointers) Draw(p pen.Pen) {
	for _, own := range pointers.bare {
		tip := pen.Spot{At: own.edge.Add(own.bearing.Mul(badgeRadius * p.Unit)), Shown: true}
		p.Faded(own.strength, func() { p.ArrowTip(tip, own.heading, 7*p.Unit, p.PathStyle(own.ball.Number).Fill) })
	}
	for _, b := range slices.Backward(pointers.badges) {
		p.Faded(b.members[0].strength, func() { b.draw(p) })
	}
}

// At returns the path whose pointer is at a pixel, and the x and y of its ball in the box.
// On a badge that is the nearest of its balls.
func (pointers *Pointers) At(pixel mgl32.Vec2) (path int, place mgl32.Vec2, found bool) {
	candidates, nearest := pointers.bare, badgeRadius*pointers.unit
	under := func(b badge) bool { return b.Contains(pixel) && b.members[0].strength >= 0.5 }
	if i := slices.IndexFunc(pointers.badges, under); i >= 0 {
		candidates, nearest = pointers.badges[i].members, pointers.badges[i].W()
	}
	for _, p := range candidates {
		if distance := p.ball.At.Sub(pixel).Len(); distance < nearest && p.strength >= 0.5 {
			path, place, found = p.path, p.place, true
			nearest = distance
		}
	}
	return path, place, found
}
