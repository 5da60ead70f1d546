package tessellate

import (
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
		b.addCrispRect(shape.Rect, func(mgl32.Vec2) color.NRGBA { return op.Paint })
		return
	}
	b.addConvex(b.trace(op.Shape), op.Paint)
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

func (b *Builder) addStroke(op draw.Stroke) {
	if op.Paint.A == 0 {
		return
	}
	line, open := op.Shape.(draw.Polyline)
	if !open || !op.RoundJoins {
		b.addBand(b.trace(op.Shape), !open, op)
		return
	}
	start := 0
	for i := 1; i+1 < len(line); i++ {
		if isSharp(line[i].Sub(line[i-1]), line[i+1].Sub(line[i])) {
			b.addBand(b.trace(line[start:i+1]), false, op)
			b.addConvex(b.trace(draw.Disc{Centre: line[i], Radius: op.Width / 2}), op.Paint)
			start = i
		}
	}
	b.addBand(b.trace(line[start:]), false, op)
}

// isSharp reports whether a line turns by more than 60°.
func isSharp(before, after mgl32.Vec2) bool { return before.Dot(after) < 0.5*before.Len()*after.Len() }

// addBand strokes a line with mitred joins. It is at least a pixel wide, so that none fades away.
func (b *Builder) addBand(points []mgl32.Vec2, closed bool, stroke draw.Stroke) {
	if len(points) < 2 {
		return
	}
	// Each point has a row of vertices across the line, of which the first and the last are transparent.
	core := (stroke.Width - fringe) / 2
	offsets := []float32{core + fringe, core, -core, -core - fringe}
	if core <= 0 {
		offsets = []float32{fringe, 0, -fringe}
	}
	first := b.nextIndex()
	transparent := theme.Fade(stroke.Paint, 0)
	for i, left := range b.mitres(points, closed) {
		for j, offset := range offsets {
			paint := stroke.Paint
			if j == 0 || j == len(offsets)-1 {
				paint = transparent
			}
			b.addVertex(points[i].Add(left.Mul(offset)), paint)
		}
	}
	segments := len(points) - 1
	if closed {
		segments++
	}
	row := func(i int) uint32 { return first + uint32(i%len(points)*len(offsets)) }
	for i := range segments {
		for j := range uint32(len(offsets) - 1) {
			b.addQuad(row(i)+j, row(i)+j+1, row(i+1)+j+1, row(i+1)+j)
		}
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
