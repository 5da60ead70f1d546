package tessellate

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
)

// fringe is the width over which an edge fades, in pixels.
const fringe = 1

func (b *Builder) addFill(op draw.Fill) {
	if op.Paint.A == 0 {
		return
	}
	if shape, ok := op.Shape.(draw.RoundedRect); ok && shape.Radius < minRadius && !b.motion.Turns() {
		if !b.addSolid(shape.Rect, op.Paint) {
			b.addCrispRect(shape.Rect, func(mgl32.Vec2) color.NRGBA { return op.Paint })
		}
		return
	}
	b.addConvex(b.trace(op.Shape), op.Paint)
}

// addSolid makes a draw of its own of a rectangle that is large, opaque and on whole pixels, and reports whether it is.
func (b *Builder) addSolid(r draw.Rect, paint color.NRGBA) bool {
	const fewestPixels = 10_000
	opaque, onPixels := paint.A == 0xff && b.opacity == 1, b.motion == draw.Identity() && r == r.Snapped()
	if !opaque || !onPixels || r.W()*r.H() < fewestPixels {
		return false
	}
	b.endDraw(nil)
	area := b.clip.Intersect(image.Rectangle{Min: nearestPixel(r.Min), Max: nearestPixel(r.Max)})
	if !area.Empty() {
		b.batch.Draws = append(b.batch.Draws, Draw{First: len(b.batch.Indices), Clip: area, Solid: paint})
	}
	return true
}

// addCrispRect has no fringe, so that a rule is sharp and neighbouring rectangles leave no seam.
func (b *Builder) addCrispRect(r draw.Rect, colourAt func(corner mgl32.Vec2) color.NRGBA) {
	first := b.nextIndex()
	for _, corner := range r.Corners() {
		b.addVertex(corner, colourAt(corner))
	}
	b.addQuad(first, first+1, first+2, first+3)
}

func (b *Builder) addConvex(polygon []mgl32.Vec2, paint color.NRGBA) {
	if len(polygon) < 3 {
		return
	}
	if !isClockwise(polygon) {
		slices.Reverse(polygon)
	}
	first := b.nextIndex()
	for i, outwards := range b.mitres(polygon, true) {
		b.addVertex(polygon[i].Sub(outwards.Mul(fringe/2.0)), paint)
		b.addVertex(polygon[i].Add(outwards.Mul(fringe/2.0)), theme.Fade(paint, 0))
	}
	b.addFanAndRing(first, len(polygon))
}

// addFanAndRing joins pairs of an inner and an outer vertex: it fills the inner polygon, and the ring around that.
func (b *Builder) addFanAndRing(first uint32, pairs int) {
	inner := func(i int) uint32 { return first + 2*uint32(i%pairs) }
	for i := 2; i < pairs; i++ {
		b.addTriangle(inner(0), inner(i-1), inner(i))
	}
	for i := range pairs {
		b.addQuad(inner(i+1), inner(i), inner(i)+1, inner(i+1)+1)
	}
}

func (b *Builder) addLinearGradient(op draw.LinearGradient) {
	along := op.To.Sub(op.From)
	b.addCrispRect(op.Rect, func(corner mgl32.Vec2) color.NRGBA {
		share := corner.Sub(op.From).Dot(along) / max(along.LenSqr(), math.SmallestNonzeroFloat32)
		return theme.Mix(op.First, op.Last, mgl32.Clamp(share, 0, 1))
	})
}

func (b *Builder) addRadialGradient(op draw.RadialGradient) {
	first := b.nextIndex()
	count := sides(op.Outer.Radius)
	for i := range count {
		outwards := around(i, count)
		b.addVertex(op.Inner.Centre.Add(outwards.Mul(op.Inner.Radius)), op.Inner.Paint)
		b.addVertex(op.Outer.Centre.Add(outwards.Mul(op.Outer.Radius)), op.Outer.Paint)
	}
	b.addFanAndRing(first, count)
}
