package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/render/internal/gl"
	"errorscape/shaders"
)

// outlineWidth is that of a line drawing's outline, in line widths.
const outlineWidth = 2

// outline draws a line drawing's rim and ridges, in a bound area that holds a copy of its backdrop.
func (r *Renderer) outline(b *backdrop, dst *Target, area image.Rectangle) error {
	p, err := ready(&r.programs.outline, shaders.Outline)
	if err != nil {
		return err
	}
	view, width := b.key.view, b.content.LineWidth
	_, _, back := view.Axes()
	depthOf := func(point mgl32.Vec3) float32 {
		clip := view.Matrix().Mul4x1(point.Vec4(1))
		return 0.5 + 0.5*clip[2]/clip[3]
	}
	const widths = 20 // over which to measure depth, for precision
	looked := depthOf(view.Target)
	nearer := depthOf(view.Target.Add(back.Mul(widths * width * view.Distance / view.Focal())))
	x, y, w, h := dst.flip(area)

	p.use()
	p.setTexture("depths", 0, b.resolved.depth)
	p.setVec4("ink", premultiplied(b.content.Ink))
	p.setVec4("area", mgl32.Vec4{float32(x), float32(y), float32(w), float32(h)})
	p.setFloat("radius", max(outlineWidth*width/2, 0.8))
	p.setVec2("measure", mgl32.Vec2{looked, (looked - nearer) / widths})
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	r.quads.draw(1)
	gl.Disable(gl.BLEND)
	return nil
}
