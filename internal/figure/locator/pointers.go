package locator

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/overlay"
	"errorscape/internal/figure/pen"
)

// A pointer's measures, in units.
const (
	pointerRadius = 11
	// pointerInset is from the picture's edge to the middle of a pointer, which leaves room for its tip.
	pointerInset = 29
	// pointerPitch is between the middles of pointers that queue for one place, and pointerWidth is across one.
	pointerPitch = 38
	pointerWidth = 27
)

// In a crowd only so many pointers have numbers, and no queue of them grows longer.
const (
	mostInCrowd  = 4
	longestQueue = 5
)

// Pointers stand at a picture's edge for the balls that are out of view, each where its trail leaves.
// The zero value has none.
type Pointers []pointer

type pointer struct {
	path int
	// place is the ball's in the box.
	place mgl32.Vec2
	// edge lies along a unit bearing from the middle of the picture. The ball lies along a unit heading from there.
	edge, bearing, heading mgl32.Vec2
	opacity                float32
	// numbered runs from 0, for a small, bare arrow, to 1, for one with its ball's number.
	numbered float32
	// behind is how many others stand between its ball and the edge.
	behind float32
	ball   pen.Ball
	unit   float32
}

// NewPointers keeps off some cards, and takes a ball that is under one to be out of view.
func NewPointers(paths overlay.Paths, cards []draw.Rect) (pointers Pointers) {
	order := slices.Sorted(slices.Values(paths.Order))
	spare := float32(len(order))
	if len(order) > content.MostRacers {
		spare = mostInCrowd
		if i, shown := slices.BinarySearch(order, paths.Selected); shown {
			order = slices.Insert(slices.Delete(order, i, i+1), 0, paths.Selected)
		}
	}
	for _, path := range order {
		p := pointTo(paths, path, opening{paths.Placer.Bounds, cards})
		if p.opacity == 0 {
			continue
		}
		u := paths.Pen.Unit
		p.behind = pointers.queueAt(p.edge, u)
		p.numbered = min(ramp(spare, 0, 1), ramp(p.behind, longestQueue, longestQueue-1))
		spare -= p.numbered * p.opacity
		at := p.edge.Add(p.bearing.Mul(((1-p.numbered)*15 - p.numbered*p.behind*pointerPitch) * u))
		p.ball = paths.Plot.Ball(path, at, p.numbered*pointerRadius*u)
		pointers = append(pointers, p)
	}
	return pointers
}

// pointTo has no opacity for a ball that is in view.
func pointTo(paths overlay.Paths, path int, o opening) pointer {
	position, shown := paths.Plot.BallPosition(path, paths.Step)
	if !shown {
		return pointer{}
	}
	u := paths.Pen.Unit
	p := pointer{path: path, place: position.Vec2(), opacity: 1, unit: u}
	if at, inFront := paths.View.Project(position); inFront {
		p.opacity = ramp(o.margin(at), 0, -12*u)
	}
	if p.opacity == 0 {
		return pointer{}
	}
	p.bearing = headingTo(paths.View, position, o.room.Centre())
	if len(paths.Order) <= content.MostRacers { // in a crowd no trail can be followed
		p.bearing = exitBearing(paths, path, o, p.bearing)
	}
	p.edge = o.edgeAt(p.bearing, pointerInset*u)
	p.heading = headingTo(paths.View, position, p.edge)
	return p
}

// headingTo returns the unit direction on screen from a pixel to a position. What is behind the camera is downwards.
func headingTo(view camera.View, position mgl32.Vec3, from mgl32.Vec2) mgl32.Vec2 {
	right, up, _ := view.Axes()
	offset, depth := position.Sub(view.Eye()), view.Depth(position)
	heading := mgl32.Vec2{offset.Dot(right), max(-depth, 0) - offset.Dot(up)}
	heading = heading.Add(view.Centre().Sub(from).Mul(1 / pixelsPerUnit(view, depth)))
	return unitOr(heading, mgl32.Vec2{0, 1})
}

// crossing returns how far along a line it enters a rectangle, and leaves it. If it misses, it leaves first.
func crossing(r draw.Rect, from, heading mgl32.Vec2) (enter, leave float32) {
	enter, leave = -math.MaxFloat32, math.MaxFloat32
	for axis, step := range heading {
		if step == 0 {
			step = 1e-9
		}
		first, second := (r.Min[axis]-from[axis])/step, (r.Max[axis]-from[axis])/step
		enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
	}
	return enter, leave
}

// queueAt returns how many pointers one at a place on the edge has to stand behind.
func (pointers Pointers) queueAt(edge mgl32.Vec2, unit float32) (behind float32) {
	for _, other := range pointers {
		near := ramp(other.edge.Sub(edge).Len()/(pointerWidth*unit), 1.5, 1.1)
		behind = max(behind, near*other.opacity*other.numbered*(other.behind+1))
	}
	return behind
}

// Draw draws the pointers, and keeps labels off them.
func (pointers Pointers) Draw(p pen.Pen, placer *pen.Placer) {
	for _, own := range slices.Backward(pointers) {
		p.Faded(own.opacity, func() { own.draw(p) })
		if own.numbered > 0 {
			placer.Take(draw.Around(own.ball.At, mgl32.Vec2{3, 3}.Mul(own.opacity*own.ball.Radius)))
		}
	}
}

// draw draws a broad, flat arrow, which cannot be taken for the ball whose number it bears.
func (own pointer) draw(p pen.Pen) {
	scale := (0.35 + 0.65*own.numbered) * p.Unit
	arrow := func(paint color.NRGBA, grown float32) {
		tail, neck, tip := -12*scale-grown, 4*scale-grown, 21*scale+1.6*grown
		shaft, barb := 8*scale+grown, 13.5*scale+2*grown
		p.Polygon(paint, mgl32.Vec2{neck, -barb}, mgl32.Vec2{tip, 0}, mgl32.Vec2{neck, barb})
		if own.numbered > 0 {
			p.Line(paint, 2*shaft, mgl32.Vec2{tail, 0}, mgl32.Vec2{neck + 2*scale, 0})
		}
	}
	p.Turned(own.ball.At, own.heading, func() {
		arrow(p.Theme.Plain().Line, 1.3*p.Unit)
		arrow(p.PathStyle(own.ball.Number).Fill, 0)
	})
	p.Faded(own.numbered, func() { p.BallNumber(own.ball, theme.PathOutline()) })
}

// At returns the path whose pointer is at a pixel, and the x and y of its ball in the box.
func (pointers Pointers) At(pixel mgl32.Vec2) (path int, place mgl32.Vec2, found bool) {
	nearest := float32(pointerRadius + 1)
	for _, p := range pointers {
		for _, at := range []mgl32.Vec2{p.ball.At, p.ball.At.Add(p.heading.Mul(p.ball.Radius))} {
			if distance := at.Sub(pixel).Len() / p.unit; distance < nearest && p.opacity >= 0.5 {
				path, place, found = p.path, p.place, true
				nearest = distance
			}
		}
	}
	return path, place, found
}
