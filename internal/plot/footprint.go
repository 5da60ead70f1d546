package plot

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Footprint returns the shadow on the terrain of a path with heights of its own, as segments like a [Trail]'s.
func (t *Terrain) Footprint(path Path) (segments [][2]mgl32.Vec4) {
	longest := finestPiece
	for step := range path.Steps() {
		longest += float64(t.stepLength(path.Points[step], path.Points[step+1])) / mostSegments
	}
	var last mgl32.Vec4
	down := false
	for step := range path.Steps() {
		from, to := path.Points[step], path.Points[step+1]
		from.Loss, to.Loss = t.Z.Hi, t.Z.Hi
		enter, leave := t.clipStep(from, to)
		pieces := max(1, math.Ceil(float64(t.stepLength(from, to))/longest))
		for piece := 0.0; piece <= pieces && enter <= leave; piece++ {
			share := mix(enter, leave, piece/pieces)
			at := t.Place(mixPlaces(from, to, share))
			at[2] = t.Elevation(at[0], at[1])
			end := at.Vec4(float32(float64(step) + share))
			switch {
			case !t.holds(at) || !down:
				last = end
				down = t.holds(at)
			case at.Sub(last.Vec3()).Len() >= shortestPiece:
				segments = append(segments, [2]mgl32.Vec4{last, end})
				last = end
			}
		}
		down = down && leave == 1
	}
	return segments
}
