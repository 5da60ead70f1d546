// Package polyline leaves out the points of a line that would not show. On a software renderer each costs several triangles.
package polyline

import "github.com/go-gl/mathgl/mgl32"

// FromChord is how far a point is from the line between two others, and the share of that at which it is nearest.
func FromChord(from, point, to mgl32.Vec3) (distance, share float32) {
	chord, offset := to.Sub(from), point.Sub(from)
	share = mgl32.Clamp(offset.Dot(chord)/max(chord.LenSqr(), 1e-12), 0, 1)
	return offset.Sub(chord.Mul(share)).Len(), share
}

// Simplify visits, in order, the ends of a line of so many points and those between that it needs, as Douglas and Peucker
// choose them. Astray is how far a point is from the chord between two others, as a multiple of what is allowed.
func Simplify(points int, astray func(first, point, last int) float32, keep func(point int)) {
	const longest = 256 // which keeps the time linear
	var between func(first, last int)
	between = func(first, last int) {
		farthest, worst := 0, float32(1)
		for point := first + 1; point < last; point++ {
			if distance := astray(first, point, last); distance > worst {
				farthest, worst = point, distance
			}
		}
		if farthest == 0 {
			keep(last)
			return
		}
		between(first, farthest)
		between(farthest, last)
	}
	if points > 0 {
		keep(0)
	}
	for first := 0; first < points-1; first += longest {
		between(first, min(first+longest, points-1))
	}
}
