package plot

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// OverHole reports whether none of a surface is drawn under a position. A formula may still
// have a value there, as x^y has for a negative x along each line on which y is whole.
func (t *Terrain) OverHole(position mgl32.Vec3, drawn Surface) bool {
	if !math.IsNaN(float64(t.elevation(position[0], position[1]))) {
		return false
	}
	const nudge = 1.37e-4
	height := drawn.Height()
	for _, aside := range []mgl32.Vec3{{nudge, nudge}, {nudge, -nudge}, {-nudge, nudge}, {-nudge, -nudge}} {
		if !math.IsNaN(height(t.Locate(position.Add(aside)))) {
			return false
		}
	}
	return true
}
