// Package locator says where on the surface a close view is: it writes values on the lines in view, draws a small
// map, and points to the balls that are out of the picture.
//
// A frame has no history, so nothing here is switched on or off. Each part has a strength that is a continuous
// function of the view, and fades by it.
package locator

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
)

// Closeness is 0 while a view shows the axes of a box with a half size. It is 1 once a corner of the floor is far out
// of the box's own room, or the middle of an edge has left the picture, and with it an axis's name.
func Closeness(view camera.View, half mgl32.Vec2, room, picture draw.Rect, unit float32) (closeness float32) {
	margin := func(bounds draw.Rect, x, y float32) float32 {
		at, inFront := view.Project(mgl32.Vec3{x * half[0], y * half[1], 0})
		if !inFront {
			return -math.MaxFloat32
		}
		return bounds.Margin(dot(at)) / unit
	}
	corner := min(margin(room, -1, -1), margin(room, 1, -1), margin(room, -1, 1), margin(room, 1, 1))
	middle := min(margin(picture, -1, 0), margin(picture, 1, 0), margin(picture, 0, -1), margin(picture, 0, 1))
	return max(ramp(corner, -40, -90), ramp(middle, 14, -14))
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
