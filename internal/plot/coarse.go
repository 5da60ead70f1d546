package plot

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/polyline"
)

// CoarseError is in the box's units. It is a tenth of a pixel in a whole plot of 1920×1080.
const CoarseError = 2.5e-4

// coarsened joins segments that run on from each other nearly straight, and so evenly that a growing line still ends under its ball.
func coarsened(segments [][2]mgl32.Vec4) (coarse [][2]mgl32.Vec4) {
	const lag = 16 * CoarseError
	for len(segments) > 0 {
		count := 1
		for count < len(segments) && segments[count][0] == segments[count-1][1] {
			count++
		}
		at := func(point int) mgl32.Vec4 { return segments[max(point-1, 0)][min(point, 1)] }
		before := 0
		polyline.Simplify(count+1, func(first, point, last int) float32 {
			from, here, to := at(first), at(point), at(last)
			distance, share := polyline.FromChord(from.Vec3(), here.Vec3(), to.Vec3())
			return max(distance/CoarseError, mgl32.Abs((here[3]-from[3])/max(to[3]-from[3], 1e-9)-share)*to.Sub(from).Vec3().Len()/lag)
		}, func(point int) {
			if point > 0 {
				coarse, before = append(coarse, [2]mgl32.Vec4{at(before), at(point)}), point
			}
		})
		segments = segments[count:]
	}
	return coarse
}
