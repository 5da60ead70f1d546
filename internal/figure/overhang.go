package figure

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
)

// overhang is how far a box may reach out of its room, in pixels. A box in perspective is no rectangle: its widest part
// often finds room under the legend, and its lowest corner beside the name of an axis.
type overhang struct {
	left, down float32
	// words is those on the left: the title, the legend, the caption and the colour bar, each with the room that the
	// axes' labels need.
	words [4]draw.Rect
}

// largest returns the fit to a room that is as much lower and wider as the words allow, and as makes the box larger.
func (o overhang) largest(room draw.Rect, corners []mgl32.Vec3, fit func(draw.Rect) camera.View) camera.View {
	room.Max[1] += min(o.down, 0.9*nameRise(fit(room), corners))
	if o.left <= 0 {
		return fit(room)
	}
	widened := func(by float32) camera.View {
		wide := room
		wide.Min[0] -= by
		return fit(wide)
	}
	nearest := widened(o.left).Distance
	enough, tooMuch := float32(0), o.left
	for range 14 {
		by := (enough + tooMuch) / 2
		if view := widened(by); view.Distance > 1.0001*nearest && !o.touches(view, corners, 0) {
			enough = by
		} else {
			tooMuch = by
		}
	}
	return widened(enough)
}

// nameRise returns how far above the floor's lowest corner the lowest middle of an edge is, where a name stands.
func nameRise(view camera.View, corners []mgl32.Vec3) float32 {
	var lowestCorner, lowestMiddle float32
	around := [4]mgl32.Vec3{corners[0], corners[1], corners[3], corners[2]}
	for i, corner := range around {
		from, _ := view.Project(corner)
		to, _ := view.Project(around[(i+1)%4])
		lowestCorner = max(lowestCorner, from[1])
		lowestMiddle = max(lowestMiddle, (from[1]+to[1])/2)
	}
	return lowestCorner - lowestMiddle
}

// touches reports whether a box reaches further than some slack into the room of any words.
func (o overhang) touches(view camera.View, corners []mgl32.Vec3, slack float32) bool {
	pixels := make([]mgl32.Vec2, len(corners))
	for i, corner := range corners {
		pixels[i], _ = view.Project(corner)
	}
	return slices.ContainsFunc(o.words[:], func(words draw.Rect) bool {
		return words.W() > 0 && leftmost(pixels, words.Min[1]+slack, words.Max[1]-slack) < words.Max[0]-slack
	})
}

// leftmost returns the least x of the convex hull of some points, between two values of y.
func leftmost(points []mgl32.Vec2, top, bottom float32) float32 {
	least := float32(math.MaxFloat32)
	for _, a := range points {
		if a[1] >= top && a[1] <= bottom {
			least = min(least, a[0])
		}
		for _, b := range points {
			for _, y := range [2]float32{top, bottom} {
				if a[1] < y && b[1] > y {
					least = min(least, a[0]+(b[0]-a[0])*(y-a[1])/(b[1]-a[1]))
				}
			}
		}
	}
	return least
}
