package picture

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
)

// Light points to the light. It hangs to the viewer's left and turns with the view, so that the surface is lit from
// the side wherever the camera is.
func Light(view camera.View) mgl32.Vec3 {
	level := view.Pose
	level.Elevation = 0
	right, up, back := level.Axes()
	return up.Mul(0.66).Add(back.Mul(0.2)).Sub(right.Mul(0.72)).Normalize()
}

// LightOnScreen points to the light, and halfway from there to the eye: right, up and out of the screen.
func LightOnScreen(view camera.View) (light, halfway mgl32.Vec3) {
	light = mgl32.Mat3FromRows(view.Axes()).Mul3x1(Light(view))
	return light, light.Add(mgl32.Vec3{0, 0, 1}).Normalize()
}
