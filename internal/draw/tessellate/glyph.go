package tessellate

import (
	"image"
	imagedraw "image/draw"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/sfnt"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeface"
)

// glyphKey is all that a glyph's pixels depend on.
type glyphKey struct {
	typeface *typeface.Typeface
	id       typeface.GlyphID
	// em is an em's width and height in pixels, and direction points along the baseline.
	em, direction mgl32.Vec2
	// shift is the origin's place within its pixel, in subpixels.
	shift image.Point
}

// outline returns the glyph's outline in pixels, and the pixels that it may touch.
func (k glyphKey) outline() ([]typeface.Segment, image.Rectangle) {
	shift := mgl32.Vec2{float32(k.shift.X), float32(k.shift.Y)}.Mul(1.0 / subpixels)
	place := draw.Motion{Origin: shift, Direction: k.direction}
	outline := k.typeface.Outline(k.id)
	points := make([]mgl32.Vec2, 0, 3*len(outline))
	for i, segment := range outline {
		for j := range pointCount(segment.Op) {
			ems := segment.Points[j]
			outline[i].Points[j] = place.Apply(mgl32.Vec2{ems[0] * k.em[0], ems[1] * k.em[1]})
			points = append(points, outline[i].Points[j])
		}
	}
	if len(points) == 0 {
		return nil, image.Rectangle{}
	}
	return outline, touchedPixels(draw.Bounds(points...))
}

func pointCount(op sfnt.SegmentOp) int {
	switch op {
	case sfnt.SegmentOpQuadTo:
		return 2
	case sfnt.SegmentOpCubeTo:
		return 3
	default:
		return 1
	}
}

// touchedPixels is empty for a rectangle that is not finite.
func touchedPixels(r draw.Rect) image.Rectangle {
	if !draw.XYWH(-farthest, -farthest, 2*farthest, 2*farthest).Encloses(r) {
		return image.Rectangle{}
	}
	floor := func(v float32) int { return int(math.Floor(float64(v))) }
	return image.Rect(floor(r.Min[0]), floor(r.Min[1]), -floor(-r.Max[0]), -floor(-r.Max[1]))
}

// rasterise writes an outline's coverage into a part of the atlas, whose top left shows the outline's pixel from.
func (a *atlas) rasterise(outline []typeface.Segment, from image.Point, part image.Rectangle) {
	r := &a.rasteriser
	r.Reset(part.Dx(), part.Dy())
	r.DrawOp = imagedraw.Src
	corner := mgl32.Vec2{float32(from.X), float32(from.Y)}
	for _, segment := range outline {
		p, q, s := segment.Points[0].Sub(corner), segment.Points[1].Sub(corner), segment.Points[2].Sub(corner)
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(p[0], p[1])
		case sfnt.SegmentOpLineTo:
			r.LineTo(p[0], p[1])
		case sfnt.SegmentOpQuadTo:
			r.QuadTo(p[0], p[1], q[0], q[1])
		case sfnt.SegmentOpCubeTo:
			r.CubeTo(p[0], p[1], q[0], q[1], s[0], s[1])
		}
	}
	r.ClosePath()
	r.Draw(a.pixels, part, image.Opaque, image.Point{})
}
