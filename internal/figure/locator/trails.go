package locator

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/figure/content"
	"errorscape/internal/figure/overlay"
)

// trailsInView takes each trail whole, so that labels need not dodge while it grows.
// It leaves out a crowd of trails, and one that is a tangle, since no label would find room.
func trailsInView(paths overlay.Paths) (trails overlay.Segments) {
	const mostSegments = 1000
	if len(paths.Order) > crowd {
		return nil
	}
	for _, path := range paths.Order {
		if segments := paths.Plot.Trails[path].Coarse; len(segments) <= mostSegments {
			trails = slices.AppendSeq(trails, paths.Projected(segments, math.MaxFloat32, paths.Placer.Bounds))
		}
	}
	return trails
}

// drawnTrails projects each trail when it is first asked for.
type drawnTrails struct {
	overlay.Paths
	byPath map[int]overlay.Segments
}

// of returns a path's trail from its end backwards. It has none in a crowd, where no trail can be followed.
func (t drawnTrails) of(path int) overlay.Segments {
	segments, projected := t.byPath[path]
	if !projected && len(t.Order) <= content.MostRacers {
		segments = slices.Collect(t.DrawnTrail(path, t.Placer.Bounds))
		t.byPath[path] = segments
	}
	return segments
}

// exitBearing returns the unit direction from the middle of the picture to where a trail last leaves it.
// So that it does not jump, an exit counts only as far as the trail has come into the picture before it, and lies on
// the ball's side. What is left goes to the earlier exits, and then to the ball's own bearing.
func exitBearing(trail overlay.Segments, o opening, toBall mgl32.Vec2, u float32) mgl32.Vec2 {
	const wholeDepth = 110 // units
	var sum, toExit mgl32.Vec2
	left, weight := float32(1), float32(0)
	for _, segment := range trail {
		from, to, shown := o.clip(segment.From, segment.To)
		if !shown {
			continue
		}
		if to != segment.To || toExit == (mgl32.Vec2{}) {
			sum = sum.Add(toExit.Mul(left * weight))
			left *= 1 - weight
			toExit, weight = o.bearingOf(to, badgeInset*u), 0
		}
		depth := max(o.margin(from), o.margin(from.Add(to).Mul(0.5)), o.margin(to))
		weight = max(weight, ramp(depth, 0, wholeDepth*u)*ramp(toExit.Dot(toBall), -0.5, 0.2))
		if weight == 1 {
			break
		}
	}
	return unitOr(sum.Add(toExit.Mul(left*weight)).Add(toBall.Mul(left*(1-weight))), toBall)
}
