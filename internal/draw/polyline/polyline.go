// Package polyline leaves out the points of a line that would not show.
// On a software renderer each costs several triangles.
package polyline

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// FromChord returns how far a point is from the segment between two others, and the share of that at its nearest.
func FromChord(from, point, to mgl32.Vec3) (distance, share float32) {
	chord, offset := to.Sub(from), point.Sub(from)
	share = mgl32.Clamp(offset.Dot(chord)/max(chord.LenSqr(), 1e-12), 0, 1)
	return offset.Sub(chord.Mul(share)).Len(), share
}

// Clip returns the part of a segment that is in front of some planes, and reports whether there is any.
func Clip(from, to mgl32.Vec3, planes ...mgl32.Vec4) (_, _ mgl32.Vec3, left bool) {
	for _, plane := range planes {
		first, second := plane.Dot(from.Vec4(1)), plane.Dot(to.Vec4(1))
		switch {
		case first < 0 && second < 0:
			return from, to, false
		case first < 0:
			from = from.Add(to.Sub(from).Mul(first / (first - second)))
		case second < 0:
			to = from.Add(to.Sub(from).Mul(first / (first - second)))
		}
	}
	return from, to, true
}

// FromFlatChord is the distance of [FromChord] in a plane, and several times as fast.
func FromFlatChord(from, point, to mgl32.Vec2) float32 {
	chordX, chordY, x, y := to[0]-from[0], to[1]-from[1], point[0]-from[0], point[1]-from[1]
	share := mgl32.Clamp((x*chordX+y*chordY)/(chordX*chordX+chordY*chordY+1e-12), 0, 1)
	x, y = x-share*chordX, y-share*chordY
	return float32(math.Sqrt(float64(x*x + y*y)))
}

// Simplify visits, in order, the ends of a line of so many points and those between that it needs, by the
// Douglas–Peucker algorithm. Deviation is how far a point is from the chord between two others, where 1 is allowed.
func Simplify(points int, deviation func(first, point, last int) float32, keep func(point int)) {
	const longestChord = 256 // points, which keeps the time linear
	var between func(first, last int)
	between = func(first, last int) {
		farthest, worst := 0, float32(1)
		for point := first + 1; point < last; point++ {
			if distance := deviation(first, point, last); distance > worst {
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
	for first := 0; first < points-1; first += longestChord {
		between(first, min(first+longestChord, points-1))
	}
}

// Within returns as few of a flat line's points as keep it within a tolerance.
func Within(points []mgl32.Vec2, tolerance float32) (kept []mgl32.Vec2) {
	deviation := func(first, point, last int) float32 {
		distance, _ := FromChord(points[first].Vec3(0), points[point].Vec3(0), points[last].Vec3(0))
		return distance / tolerance
	}
	Simplify(len(points), deviation, func(point int) { kept = append(kept, points[point]) })
	return kept
}

// Extremes returns, in order, the indices of a series' ends and of the lowest and the highest value in each of about
// so many stretches. A chart of only those still shows a long series' zigzag.
func Extremes(values []float64, stretches int) []int {
	indices := []int{0, len(values) - 1}
	length := 1 + len(values)/stretches
	for from := 0; from < len(values); from += length {
		stretch := values[from:min(from+length, len(values))]
		for _, extreme := range []float64{slices.Min(stretch), slices.Max(stretch)} {
			indices = append(indices, from+max(slices.Index(stretch, extreme), 0)) // NaN is never found
		}
	}
	slices.Sort(indices)
	return slices.Compact(indices)
}
