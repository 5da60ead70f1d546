package locator

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/polyline"
	"errorscape/internal/figure/overlay"
)

// trailsInView is the segments on screen that labels keep off.
type trailsInView []pixelSegment

type pixelSegment struct {
	from, to mgl32.Vec2
	bounds   draw.Rect
}

// newTrailsInView takes each trail whole, so that labels need not dodge while it grows.
// It leaves out a crowd of trails, and one that is a tangle, since no label would find room.
func newTrailsInView(paths overlay.Paths) (trails trailsInView) {
	const mostSegments = 1000
	if len(paths.Order) > crowd {
		return nil
	}
	matrix, size, near := paths.View.Matrix(), paths.View.Size, paths.View.Near()
	// pixelOf moves an end that is behind the camera along its segment, to the near plane.
	pixelOf := func(end, other mgl32.Vec4) mgl32.Vec2 {
		if end[3] < near {
			end = end.Add(other.Sub(end).Mul((near - end[3]) / (other[3] - end[3])))
		}
		return mgl32.Vec2{size[0] * (1 + end[0]/end[3]) / 2, size[1] * (1 - end[1]/end[3]) / 2}
	}
	for _, path := range paths.Order {
		segments := paths.Plot.Trails[path].Coarse
		if len(segments) > mostSegments {
			continue
		}
		for _, segment := range segments {
			first, second := matrix.Mul4x1(segment[0].Vec3().Vec4(1)), matrix.Mul4x1(segment[1].Vec3().Vec4(1))
			if max(first[3], second[3]) <= near {
				continue
			}
			from, to := pixelOf(first, second), pixelOf(second, first)
			if bounds := draw.Bounds(from, to); bounds.Gap(paths.Placer.Bounds) < 0 {
				trails = append(trails, pixelSegment{from, to, bounds})
			}
		}
	}
	return trails
}

// gap returns about how far a rectangle is from the nearest trail, up to a limit.
func (trails trailsInView) gap(r draw.Rect, limit float32) float32 {
	// In these measures the rectangle is square.
	squared := func(pixel mgl32.Vec2) mgl32.Vec3 { return mgl32.Vec3{pixel[0] / r.W(), pixel[1] / r.H()} }
	near := r.Inset(-limit, -limit)
	for _, s := range trails {
		if near.Overlaps(s.bounds) {
			_, share := polyline.FromChord(squared(s.from), squared(r.Centre()), squared(s.to))
			limit = min(limit, r.Gap(dot(s.from.Add(s.to.Sub(s.from).Mul(share)))))
		}
	}
	return limit
}
