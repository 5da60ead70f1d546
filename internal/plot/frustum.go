package plot

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
)

// Frustum is the four sides of a view. A position p is inside if each side·(p, 1) is positive.
type Frustum [4]mgl32.Vec4

// NewFrustum is wider and higher than a view's picture by a factor.
func NewFrustum(view camera.View, widening float32) Frustum {
	x, y, _, w := view.Matrix().Rows()
	w = w.Mul(widening)
	return Frustum{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y)}
}

// Touches reports whether some of a cuboid may be inside. That reaches so far from its middle along each axis.
func (f *Frustum) Touches(middle, reach mgl32.Vec3) bool {
	for i := range f {
		side := &f[i]
		inside := side[0]*middle[0] + side[1]*middle[1] + side[2]*middle[2] + side[3]
		if inside+abs(side[0])*reach[0]+abs(side[1])*reach[1]+abs(side[2])*reach[2] < 0 {
			return false
		}
	}
	return true
}

// DistanceToCuboid is 0 from inside one, which is given as for [Frustum.Touches].
func DistanceToCuboid(from, middle, reach mgl32.Vec3) float32 {
	var squared float32
	for axis := range middle {
		if beyond := abs(middle[axis]-from[axis]) - reach[axis]; beyond > 0 {
			squared += beyond * beyond
		}
	}
	return float32(math.Sqrt(float64(squared)))
}
