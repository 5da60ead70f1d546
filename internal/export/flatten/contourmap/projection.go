package contourmap

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/picture"
)

// projection takes a map's box to the picture. Its offsets and rises are measured from the mesh's origin, so that
// float32 is enough at any zoom.
type projection struct {
	origin mgl32.Vec3
	half   mgl32.Vec2
	// atOrigin is a pixel, and perX, perY and perLevel are how it moves.
	atOrigin, perX, perY, perLevel mgl32.Vec2
	// lowest and highest are the rises of the floor and the ceiling, on which what is beyond them lies.
	lowest, highest float32
	// seen is the viewport with a margin.
	seen draw.Rect
}

// newProjection sees so many pixels past the viewport.
func newProjection(s *picture.Surface, margin float32) *projection {
	view, m, area := s.View, &s.Backdrop.Mesh, s.Viewport
	right, up, _ := view.Axes()
	moved := func(by mgl32.Vec3) mgl32.Vec2 {
		return mgl32.Vec2{by.Dot(right), -by.Dot(up)}.Mul(view.Focal() / view.Distance)
	}
	origin := m.Origin()
	return &projection{
		origin:   origin,
		half:     m.Half,
		atOrigin: view.Centre().Add(moved(origin.Vec2().Vec3(origin[2] * m.BoxHeight).Sub(view.Target))),
		perX:     moved(mgl32.Vec3{1, 0, 0}),
		perY:     moved(mgl32.Vec3{0, 1, 0}),
		perLevel: moved(mgl32.Vec3{0, 0, m.BoxHeight}),
		lowest:   m.Floor/m.BoxHeight - origin[2],
		highest:  m.Ceiling/m.BoxHeight - origin[2],
		seen:     draw.Bounds(vec2(area.Min), vec2(area.Max)).Inset(-margin, -margin),
	}
}

func vec2(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)} }

func (p *projection) pixel(offset mgl32.Vec2, rise float32) mgl32.Vec2 {
	x, y, z := offset[0], offset[1], min(max(rise, p.lowest), p.highest)
	return mgl32.Vec2{
		p.atOrigin[0] + x*p.perX[0] + y*p.perY[0] + z*p.perLevel[0],
		p.atOrigin[1] + x*p.perX[1] + y*p.perY[1] + z*p.perLevel[1],
	}
}

// scale is the pixels to a unit of the box.
func (p *projection) scale() float32 { return p.perX.Len() }

// offset is the inverse of pixel, at the origin's level.
func (p *projection) offset(pixel mgl32.Vec2) mgl32.Vec2 {
	moved := pixel.Sub(p.atOrigin)
	return mgl32.Vec2{moved.Dot(p.perX) / p.perX.LenSqr(), moved.Dot(p.perY) / p.perY.LenSqr()}
}

// shares returns how far along x and y of the box an offset is, from 0 to 1.
func (p *projection) shares(offset mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{0.5 + (p.origin[0]+offset[0])/(2*p.half[0]), 0.5 + (p.origin[1]+offset[1])/(2*p.half[1])}
}

// offsetAt is the inverse of shares.
func (p *projection) offsetAt(shares mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{(2*shares[0]-1)*p.half[0] - p.origin[0], (2*shares[1]-1)*p.half[1] - p.origin[1]}
}

// sharesSeen returns the part of the box that is in the viewport.
func (p *projection) sharesSeen() draw.Rect {
	lo, hi := p.seen.Min, p.seen.Max
	var corners []mgl32.Vec2
	for _, pixel := range []mgl32.Vec2{lo, hi, {lo[0], hi[1]}, {hi[0], lo[1]}} {
		shares := p.shares(p.offset(pixel))
		corners = append(corners, mgl32.Vec2{mgl32.Clamp(shares[0], 0, 1), mgl32.Clamp(shares[1], 0, 1)})
	}
	return draw.Bounds(corners...)
}
