package plot

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
)

// Sight answers many questions about one view quickly.
type Sight struct {
	matrix mgl32.Mat4
	size   mgl32.Vec2
	focal  float32
	// planes bound the view's frustum and a margin around it. Their unit normals point inwards.
	planes [5]mgl32.Vec4
	// perspective is how fast a point's divisor grows with its depth. It is 0 on a map.
	perspective float32
}

// NewSight prepares a view.
func NewSight(view camera.View) *Sight {
	const withMargin = 1.1
	s := &Sight{matrix: view.Matrix(), size: view.Size, focal: view.Focal(), perspective: 1 - view.Parallel}
	sides, nearPlane := NewFrustum(view, withMargin), s.matrix.Row(3).Add(s.matrix.Row(2))
	for i, plane := range append(sides[:], nearPlane) {
		s.planes[i] = plane.Mul(1 / plane.Vec3().Len())
	}
	return s
}

// Scale returns the most pixels that a unit of the box has anywhere in a sphere.
func (s *Sight) Scale(centre mgl32.Vec3, radius float32) float32 {
	const leastDivisor = 1e-5
	divisor := s.matrix.Row(3).Dot(centre.Vec4(1)) - s.perspective*radius
	return s.focal / max(divisor, leastDivisor)
}

// Sees reports false for a sphere that is well out of view.
func (s *Sight) Sees(centre mgl32.Vec3, radius float32) bool {
	for _, plane := range s.planes {
		if plane.Dot(centre.Vec4(1)) < -radius {
			return false
		}
	}
	return true
}

// apart returns the pixels between a position in view and another, which may be anywhere.
func (s *Sight) apart(seen, other mgl32.Vec3) float32 {
	a, b := s.matrix.Mul4x1(seen.Vec4(1)), s.matrix.Mul4x1(other.Vec4(1))
	if b[3] <= 0 {
		return s.size.Len()
	}
	gap := a.Vec2().Mul(1 / a[3]).Sub(b.Vec2().Mul(1 / b[3]))
	return mgl32.Vec2{gap[0] * s.size[0], gap[1] * s.size[1]}.Len() / 2
}
