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
}

// Axes are the directions of the screen's right and up, and of the line from
// Target to the eye. They stay defined when looking straight down.
func (p Pose) Axes() (right, up, back mgl32.Vec3) {
	sinA, cosA := sincos(p.Azimuth)
	sinE, cosE := sincos(p.Elevation)
	return mgl32.Vec3{-sinA, cosA, 0},
		mgl32.Vec3{-sinE * cosA, -sinE * sinA, cosE},
		mgl32.Vec3{cosE * cosA, cosE * sinA, sinE}
}

// Eye is the camera's position.
func (p Pose) Eye() mgl32.Vec3 {
	_, _, back := p.Axes()
	return p.Target.Add(back.Mul(p.Distance))
}

// Moved is the pose shifted by offset, looking the same way.
func (p Pose) Moved(offset mgl32.Vec3) Pose {
	p.Target = p.Target.Add(offset)
	return p
}

func sincos(degrees float32) (sin, cos float32) {
	s, c := math.Sincos(float64(degrees) * math.Pi / 180)
	return float32(s), float32(c)
}

// The clipping planes suit a subject about two units across.
const (
	near = 0.01
	far  = 100
)

// View is a pose and the picture that it makes.
type View struct {
	Pose
	Size mgl32.Vec2
}

// focal is the focal length in pixels: 28° across the picture's shorter side.
func (v View) focal() float32 { return 2 * min(v.Size[0], v.Size[1]) }

// PixelSize is the width in the world of a pixel at the depth of point.
func (v View) PixelSize(point mgl32.Vec3) float32 {
	_, _, back := v.Axes()
	return v.Eye().Sub(point).Dot(back) / v.focal()
}

// Matrix takes world positions to OpenGL clip coordinates.
func (v View) Matrix() mgl32.Mat4 {
	right, up, back := v.Axes()
	eye := v.Eye()
	look := mgl32.Mat4FromRows(
		right.Vec4(-right.Dot(eye)), up.Vec4(-up.Dot(eye)), back.Vec4(-back.Dot(eye)), mgl32.Vec4{0, 0, 0, 1})
	half := v.Size.Mul(near / v.focal() / 2)
	return mgl32.Frustum(-half[0], half[0], -half[1], half[1], near, far).Mul4(look)
}

// Project is the pixel that shows point, which may lie outside the picture.
// It reports false for a point behind the camera.
func (v View) Project(point mgl32.Vec3) (pixel mgl32.Vec2, ok bool) {
	right, up, back := v.Axes()
	offset := point.Sub(v.Eye())
	depth := -offset.Dot(back)
	if depth < near {
		return mgl32.Vec2{}, false
	}
	return v.Size.Mul(0.5).Add(mgl32.Vec2{offset.Dot(right), -offset.Dot(up)}.Mul(v.focal() / depth)), true
}

// Ray is a half-line with a unit Direction.
type Ray struct {
	Origin, Direction mgl32.Vec3
}

// At is the point at a distance along the ray.
func (r Ray) At(distance float32) mgl32.Vec3 { return r.Origin.Add(r.Direction.Mul(distance)) }

// Ray is the line of sight through pixel.
func (v View) Ray(pixel mgl32.Vec2) Ray {
	right, up, back := v.Axes()
	slope := pixel.Sub(v.Size.Mul(0.5)).Mul(1 / v.focal())
	return Ray{v.Eye(), right.Mul(slope[0]).Sub(up.Mul(slope[1])).Sub(back).Normalize()}
}
