package picture

import "github.com/go-gl/mathgl/mgl32"

// CloseMesh is the whole surface as triangles that are fitted to one close view. Near the eye it also gives the height
// and the slope at each pixel, where the samples of a [HeightField] would be too far apart.
type CloseMesh struct {
	// Origin is the x, the y and the level of a point near the eye.
	// All else is measured from that point, so that float32 is enough at any zoom.
	Origin mgl32.Vec3
	Points []mgl32.Vec3
	// Quadratics has three numbers for each point: the slope along x and along y, and the point's z less half the dot
	// product of that slope and its place. Interpolating them over a triangle, and adding that half back, gives any
	// quadratic surface exactly.
	Quadratics []mgl32.Vec3
	// Triangles has three points for each, anticlockwise from above. None hides one that comes before it.
	Triangles []uint32
	// Fade has the depth at which the quadratics begin to replace the samples, and the lesser one at which they have.
	Fade [2]float32
	// MostBulge is how far a quadratic may be from its triangle, at a depth of 1. It holds for slopes without bound.
	MostBulge float32
}
