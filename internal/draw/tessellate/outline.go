package tessellate

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// minRadius is the smallest that a corner or a disc can show.
const minRadius = 0.5

// trace returns the corners of a polygon that follows a shape. They are valid until the next call.
func (b *Builder) trace(shape draw.Shape) []mgl32.Vec2 {
	b.outline = b.outline[:0]
	switch shape := shape.(type) {
	case draw.RoundedRect:
		b.traceRoundedRect(shape)
	case draw.Disc:
		b.traceDisc(shape)
	case draw.Polygon:
		b.tracePoints(shape...)
	case draw.Polyline:
		b.tracePoints(shape...)
		return b.outline
	}
	if last := len(b.outline) - 1; last > 0 && coincide(b.outline[0], b.outline[last]) {
		return b.outline[:last]
	}
	return b.outline
}

// tracePoints leaves out a point that repeats the last, since the side between them has no direction.
func (b *Builder) tracePoints(points ...mgl32.Vec2) {
	for _, point := range points {
		if last := len(b.outline) - 1; last < 0 || !coincide(b.outline[last], point) {
			b.outline = append(b.outline, point)
		}
	}
}

func coincide(p, q mgl32.Vec2) bool { return p.Sub(q).LenSqr() < 1e-4 }

func (b *Builder) traceDisc(disc draw.Disc) {
	if !(disc.Radius >= minRadius) {
		return
	}
	count := sides(disc.Radius)
	for i := range count {
		b.tracePoints(disc.Centre.Add(around(i, count).Mul(disc.Radius)))
	}
}

func (b *Builder) traceRoundedRect(shape draw.RoundedRect) {
	r := draw.Bounds(shape.Rect.Min, shape.Rect.Max)
	radius := min(shape.Radius, r.W()/2, r.H()/2)
	if !(radius >= minRadius) {
		square := r.Corners()
		b.tracePoints(square[:]...)
		return
	}
	steps := (sides(radius) + 3) / 4
	for corner, centre := range r.Inset(radius, radius).Corners() {
		first := (corner + 2) * steps // the top left corner starts half a turn from the x axis
		for i := first; i <= first+steps; i++ {
			b.tracePoints(centre.Add(around(i, 4*steps).Mul(radius)))
		}
	}
}

// sides keeps a polygon within a sixteenth of a pixel of its circle.
func sides(radius float32) int {
	const fewest, most = 10, 256
	if !(radius > 0) {
		return fewest
	}
	return int(mgl32.Clamp(9*float32(math.Sqrt(float64(radius))), fewest, most))
}

// around returns the unit vector that is i/count of a turn clockwise from the x axis.
func around(i, count int) mgl32.Vec2 {
	sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
	return mgl32.Vec2{float32(cos), float32(sin)}
}

// mitres returns for each point the step that moves both of its sides one pixel to their left, which is
// outwards if they run clockwise. The steps are valid until the next call.
func (b *Builder) mitres(points []mgl32.Vec2, closed bool) []mgl32.Vec2 {
	const longest = 10 // pixels, at a very sharp corner
	last := len(points) - 1
	before := normal(points[0], points[1])
	if closed {
		before = normal(points[last], points[0])
	}
	b.normals = b.normals[:0]
	for i, point := range points {
		after := before
		if i < last || closed {
			after = normal(point, points[(i+1)%len(points)])
		}
		mean := before.Add(after).Mul(0.5)
		b.normals = append(b.normals, mean.Mul(1/max(mean.LenSqr(), 1.0/(longest*longest))))
		before = after
	}
	return b.normals
}

func normal(from, to mgl32.Vec2) mgl32.Vec2 {
	along := to.Sub(from).Normalize()
	return mgl32.Vec2{along[1], -along[0]}
}

// isClockwise is as seen in the picture, where y runs down.
func isClockwise(polygon []mgl32.Vec2) bool {
	var area float32
	for i := 2; i < len(polygon); i++ {
		p, q := polygon[i-1].Sub(polygon[0]), polygon[i].Sub(polygon[0])
		area += p[0]*q[1] - p[1]*q[0]
	}
	return area >= 0
}
