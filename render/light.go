package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/picture"
)

// lightDirection points to the light. It hangs to the viewer's left and turns with the view, so that the surface is
// lit from the side wherever the camera is.
func lightDirection(view camera.View) mgl32.Vec3 {
	level := view.Pose
	level.Elevation = 0
	right, up, back := level.Axes()
	return up.Mul(0.66).Add(back.Mul(0.2)).Sub(right.Mul(0.72)).Normalize()
}

// setLight sets the uniforms of light.glsl.
func setLight(p *program, view camera.View, b *picture.Backdrop) {
	p.setVec3("light", lightDirection(view))
	p.setVec4("haze", premultiplied(b.Haze.Colour))
	p.setFloat("hazeStart", b.Haze.Start)
}
