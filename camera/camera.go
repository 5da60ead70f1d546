// Package camera is a turntable camera for a z-up world: projection, picking
// rays, framing, and a [Rig] that orbits, pans, zooms and flies smoothly.
//
// Screen positions are pixels from the top left corner. Angles are degrees.
package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Pose is where a camera stands and what it looks at. It has no roll.
type Pose struct {
	Target mgl32.Vec3
	// Azimuth is the direction from Target to the eye, from +x towards +y.
	Azimuth float32
	// Elevation is the eye's angle above Target, from −90 to 90.
	Elevation float32
	Distance  float32
	Lens      Lens
}

// Lens is how a pose makes a picture. Its zero value puts Target in the middle,
// and sees 28° across the picture's shorter side.
type Lens struct {
	// Shift moves Target's place in the picture, in fractions of its width and height.
	Shift mgl32.Vec2
	// Telephoto doubles the focal length for each unit.
	Telephoto float32
}

// Axes returns the directions of the screen's right and up, and of the line from
// Target to the eye. They stay defined when looking straight down.
func (p Pose) Axes() (right, up, back mgl32.Vec3) {
	sinA, cosA := sincos(p.Azimuth)
	sinE, cosE := sincos(p.Elevation)
	return mgl32.Vec3{-sinA, cosA, 0},
		mgl32.Vec3{-sinE * cosA, -sinE * sinA, cosE},
		mgl32.Vec3{cosE * cosA, cosE * sinA, sinE}
}

// Eye returns the camera's position.
func (p Pose) Eye() mgl32.Vec3 {
	_, _, back := p.Axes()
	return p.Target.Add(back.Mul(p.Distance))
}

// Depth returns how far ahead of the eye a point is, along the line of sight.
func (p Pose) Depth(point mgl32.Vec3) float32 {
	_, _, back := p.Axes()
	return p.Eye().Sub(point).Dot(back)
}

// Moved returns the pose shifted by offset, looking the same way.
func (p Pose) Moved(offset mgl32.Vec3) Pose {
	p.Target = p.Target.Add(offset)
	return p
}

func sincos(degrees float32) (sin, cos float32) {
	s, c := math.Sincos(float64(degrees) * math.Pi / 180)
	return float32(s), float32(c)
}

// The clipping planes suit a subject about two units across, around the origin.
const (
	near = 0.02
	far  = 100
)

// Near returns the depth of the near clipping plane: 0.02, or a hundredth of a positive Distance if that is less.
func (p Pose) Near() float32 {
	if p.Distance <= 0 {
		return near
	}
	return min(near, p.Distance/100)
}

// clipping moves the planes out with a subject that is far off, as it is through a long lens.
func (p Pose) clipping() (nearest, farthest float32) {
	beyond := max(p.Depth(mgl32.Vec3{})-far/2, 0)
	return p.Near() + beyond, far + beyond
}

// View is a pose and the picture that it makes.
type View struct {
	Pose
	Size mgl32.Vec2
	// Parallel runs from 0, for perspective, to 1, for a map's parallel projection.
	// What is as far away as Target keeps its size.
	Parallel float32
}

// divisor is the distance by which a point at some depth shrinks.
func (v View) divisor(depth float32) float32 { return depth + v.Parallel*(v.Distance-depth) }

// Focal returns the focal length in pixels.
func (v View) Focal() float32 {
	return 2 * min(v.Size[0], v.Size[1]) * float32(math.Exp2(float64(v.Lens.Telephoto)))
}

// Centre returns the pixel that shows Target.
func (v View) Centre() mgl32.Vec2 {
	return mgl32.Vec2{v.Size[0] * (0.5 + v.Lens.Shift[0]), v.Size[1] * (0.5 + v.Lens.Shift[1])}
}

// Pivoted returns the pose that makes the same picture, and has its Target at a depth along the line of sight.
func (v View) Pivoted(depth float32) Pose {
	_, _, back := v.Axes()
	pose := v.Moved(back.Mul(v.Distance - depth))
	pose.Distance = v.divisor(depth)
	return pose
}

// Matrix takes world positions to OpenGL clip coordinates.
func (v View) Matrix() mgl32.Mat4 {
	right, up, back := v.Axes()
	eye := v.Eye()
	look := mgl32.Mat4FromRows(
		right.Vec4(-right.Dot(eye)), up.Vec4(-up.Dot(eye)), back.Vec4(-back.Dot(eye)), mgl32.Vec4{0, 0, 0, 1})
	w := mgl32.Vec4{0, 0, v.Parallel - 1, v.Parallel * v.Distance}
	nearest, farthest := v.clipping()
	slope := (v.divisor(nearest) + v.divisor(farthest)) / (farthest - nearest)
	return mgl32.Mat4FromRows(
		mgl32.Vec4{2 * v.Focal() / v.Size[0]}.Add(w.Mul(2*v.Lens.Shift[0])),
		mgl32.Vec4{0, 2 * v.Focal() / v.Size[1]}.Sub(w.Mul(2*v.Lens.Shift[1])),
		mgl32.Vec4{0, 0, -slope, -v.divisor(nearest) - slope*nearest},
		w).Mul4(look)
}

// Project returns the pixel that shows point, which may lie outside the picture.
// It reports false for a point behind the camera.
func (v View) Project(point mgl32.Vec3) (pixel mgl32.Vec2, ok bool) {
	right, up, _ := v.Axes()
	depth := v.Depth(point)
	if depth < v.Near() {
		return mgl32.Vec2{}, false
	}
	offset := point.Sub(v.Eye())
	aside := mgl32.Vec2{offset.Dot(right), -offset.Dot(up)}
	return v.Centre().Add(aside.Mul(v.Focal() / v.divisor(depth))), true
}

// Ray is a half-line with a unit Direction.
type Ray struct {
	Origin, Direction mgl32.Vec3
}

// At returns the point at a distance along the ray.
func (r Ray) At(distance float32) mgl32.Vec3 { return r.Origin.Add(r.Direction.Mul(distance)) }

// Ray returns the line of sight through pixel.
func (v View) Ray(pixel mgl32.Vec2) Ray {
	right, up, back := v.Axes()
	slope := pixel.Sub(v.Centre()).Mul(1 / v.Focal())
	aside := right.Mul(slope[0]).Sub(up.Mul(slope[1]))
	return Ray{v.Eye().Add(aside.Mul(v.divisor(0))), aside.Mul(1 - v.Parallel).Sub(back).Normalize()}
}
