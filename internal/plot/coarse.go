package plot

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/polyline"
)

// CoarseError is in the box's units. It is a tenth of a pixel in a whole plot of 1920×1080.
const CoarseError = 2.5e-4

// coarsened joins segments that run on from each other nearly straight, and so evenly that a growing line still ends
// under its ball.
func coarsened(segments [][2]mgl32.Vec4) (coarse [][2]mgl32.Vec4) {
	for len(segments) > 0 {
		count := 1
		for count < len(segments) && segments[count][0] == segments[count-1][1] {
			count++
		}
		coarse = appendSimplified(coarse, segments[:count])
		segments = segments[count:]
	}
	return coarse
}

// appendSimplified appends fewer segments for an unbroken line.
func appendSimplified(coarse, line [][2]mgl32.Vec4) [][2]mgl32.Vec4 {
	const allowedLag = 16 * CoarseError
	at := func(point int) mgl32.Vec4 { return line[max(point-1, 0)][min(point, 1)] }
	strays := func(first, point, last int) float32 {
		from, here, to := at(first), at(point), at(last)
		distance, share := polyline.FromChord(from.Vec3(), here.Vec3(), to.Vec3())
		shareOfTime := (here[3] - from[3]) / max(to[3]-from[3], 1e-9)
		lag := mgl32.Abs(shareOfTime-share) * to.Sub(from).Vec3().Len()
		return max(distance/CoarseError, lag/allowedLag)
	}
	before := 0
	polyline.Simplify(len(line)+1, strays, func(point int) {
		if point > 0 {
			coarse = append(coarse, [2]mgl32.Vec4{at(before), at(point)})
			before = point
		}
	})
	return coarse
}
