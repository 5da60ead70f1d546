package overlay

import (
	"iter"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/polyline"
)

// Segment is a piece of a trail, in pixels.
type Segment struct {
	From, To mgl32.Vec2
	bounds   draw.Rect
}

// lengthIn returns how much of the segment is inside a rectangle.
func (s Segment) lengthIn(r draw.Rect) float32 {
	if !s.bounds.Overlaps(r) {
		return 0
	}
	way := s.To.Sub(s.From)
	enter, leave := r.Crossing(s.From, way)
	return max(min(leave, 1)-max(enter, 0), 0) * way.Len()
}

// Segments are pieces of trails that labels keep off.
type Segments []Segment

// Gap returns about how far a rectangle is from the nearest segment, up to a limit. It is negative if one crosses it.
func (segments Segments) Gap(r draw.Rect, limit float32) float32 {
	// In these measures the rectangle is square.
	squared := func(pixel mgl32.Vec2) mgl32.Vec3 { return mgl32.Vec3{pixel[0] / r.W(), pixel[1] / r.H()} }
	near := r.Inset(-limit, -limit)
	for _, s := range segments {
		if near.Overlaps(s.bounds) {
			_, share := polyline.FromChord(squared(s.From), squared(r.Centre()), squared(s.To))
			nearest := s.From.Add(s.To.Sub(s.From).Mul(share))
			limit = min(limit, r.Gap(draw.Rect{Min: nearest, Max: nearest}))
		}
	}
	return limit
}

// Projected yields the part of a trail that is reached by a step and may touch a rectangle, from its end backwards.
func (c *Context) Projected(trail [][2]mgl32.Vec4, step float32, within draw.Rect) iter.Seq[Segment] {
	matrix, size, near := c.View.Matrix(), c.View.Size, c.View.Near()
	// pixelOf moves an end that is behind the camera along its segment, to the near plane.
	pixelOf := func(end, other mgl32.Vec4) mgl32.Vec2 {
		if end[3] < near {
			end = end.Add(other.Sub(end).Mul((near - end[3]) / (other[3] - end[3])))
		}
		return mgl32.Vec2{size[0] * (1 + end[0]/end[3]) / 2, size[1] * (1 - end[1]/end[3]) / 2}
	}
	begun := sort.Search(len(trail), func(i int) bool { return trail[i][0][3] >= step })
	return func(yield func(Segment) bool) {
		for _, ends := range slices.Backward(trail[:begun]) {
			start, end := ends[0], ends[1]
			if end[3] > step {
				end = start.Add(end.Sub(start).Mul((step - start[3]) / (end[3] - start[3])))
			}
			first, second := matrix.Mul4x1(start.Vec3().Vec4(1)), matrix.Mul4x1(end.Vec3().Vec4(1))
			if max(first[3], second[3]) <= near {
				continue
			}
			from, to := pixelOf(first, second), pixelOf(second, first)
			if bounds := draw.Bounds(from, to); bounds.Overlaps(within) && !yield(Segment{from, to, bounds}) {
				return
			}
		}
	}
}

// DrawnTrail is [Context.Projected] for one of the paths in the order, just as this frame draws it.
func (p Paths) DrawnTrail(path int, within draw.Rect) iter.Seq[Segment] {
	seen := p.seenTrails()[slices.Index(p.Order, path)]
	return p.Projected(seen.line.Segments, float32(p.Step), within)
}
