// Package locator says where on the surface a close view is: it writes values on the lines in view, draws a small
// map, and points to the balls that are out of the picture.
//
// A frame has no history, so nothing here is switched on or off. Each part has a strength that is a continuous
// function of the view, and fades by it.
package locator

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
)

// Closeness is 0 while a view shows the axes of a box with a half size, and 1 once the middle of any edge of its floor
// has left the room, and with it that axis's name and half of its ticks.
func Closeness(view camera.View, half mgl32.Vec2, room draw.Rect, unit float32) (closeness float32) {
	for _, middle := range []mgl32.Vec3{{-half[0]}, {half[0]}, {0, -half[1]}, {0, half[1]}} {
		at, inFront := view.Project(middle)
		if !inFront {
			return 1
		}
		closeness = max(closeness, ramp(room.Margin(dot(at)), 16*unit, 0))
	}
	return closeness
}

// ramp is 0 at one value and 1 at another, and stays so beyond them. It is 0 for NaN.
func ramp(value, zero, one float32) float32 {
	share := (value - zero) / (one - zero)
	if !(share > 0) {
		return 0
	}
	return min(share, 1)
}

// dot is a rectangle with no size.
func dot(at mgl32.Vec2) draw.Rect { return draw.Rect{Min: at, Max: at} }

// pixelsPerUnit is how large a short length in the box is at a position, if it is seen face on.
func pixelsPerUnit(view camera.View, depth float32) float32 {
	return view.Focal() / max(depth+view.Parallel*(view.Distance-depth), 1e-9)
}

// frustum is the four sides of what a part of a picture shows. A position p is inside if each side·(p, 1) is positive.
type frustum [4]mgl32.Vec4

func newFrustum(view camera.View, part draw.Rect) frustum {
	x, y, _, w := view.Crop(part.Min, part.Max.Sub(part.Min)).Matrix().Rows()
	return frustum{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y)}
}

// touches reports whether some of a cuboid may be inside.
func (f frustum) touches(centre, half mgl32.Vec3) bool {
	for _, side := range f {
		reach := mgl32.Abs(side[0])*half[0] + mgl32.Abs(side[1])*half[1] + mgl32.Abs(side[2])*half[2]
		if side.Dot(centre.Vec4(1))+reach < 0 {
			return false
		}
	}
	return true
}

// clip returns the part of a convex polygon that is inside.
func (f frustum) clip(polygon []mgl32.Vec3) []mgl32.Vec3 {
	for _, side := range f {
		var kept []mgl32.Vec3
		for i, from := range polygon {
			to := polygon[(i+1)%len(polygon)]
			first, second := side.Dot(from.Vec4(1)), side.Dot(to.Vec4(1))
			if first >= 0 {
				kept = append(kept, from)
			}
			if first*second < 0 {
				kept = append(kept, from.Add(to.Sub(from).Mul(first/(first-second))))
			}
		}
		polygon = kept
	}
	return polygon
}
