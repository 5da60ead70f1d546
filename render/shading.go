package render

import (
	"cmp"

	"github.com/go-gl/gl/v4.1-core/gl"

	"errorscape/camera"
	"errorscape/internal/picture"
)

func (m *meshRenderer) setTextures(p *program, r *relief, b *picture.Backdrop) {
	gl.ActiveTexture(gl.TEXTURE0) // an upload binds its texture to the active unit, and this one is set last
	colourMap := m.images.get(b.ColourMap)
	if b.Tint != nil {
		p.setTexture("tint", 3, gl.TEXTURE_2D, uint32(m.images.get(b.Tint)))
		p.setVec4("lost", premultiplied(b.Lost))
	}
	p.setTexture("shifts", 2, gl.TEXTURE_2D, cmp.Or(r.shifts, m.unshifted))
	p.setTexture("colourMap", 1, gl.TEXTURE_2D, uint32(colourMap))
	p.setTexture("relief", 0, gl.TEXTURE_2D, r.texture)
}

// setView sets the camera and the light, which hangs over the viewer's left shoulder so that every side is lit alike.
func setView(p *program, view camera.View) {
	level := view.Pose
	level.Elevation = 0
	right, up, back := level.Axes()
	light := up.Mul(0.75).Add(back.Mul(0.25)).Sub(right.Mul(0.55)).Normalize()
	_, _, towardsEye := view.Axes()

	p.setMat4("view", view.Matrix())
	p.setFloat("flatness", view.Parallel)
	p.setVec3("light", light)
	p.setVec3("halfway", light.Add(towardsEye).Normalize())
}
