package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/picture"
	"errorscape/render/internal/gl"
	"errorscape/shaders"
)

// ballRenderer draws a surface's balls and their shadows, all in one call.
type ballRenderer struct {
	programs *programs
	quads    *quads
}

// draw paints over a bound area. The depth texture occluders is the mesh's.
func (r *ballRenderer) draw(view camera.View, s *picture.Surface, occluders uint32) error {
	count := len(s.Shadows) + len(s.Balls)
	if count == 0 {
		return nil
	}
	p, err := ready(&r.programs.ball, shaders.Ball)
	if err != nil {
		return err
	}
	balls := newTexelArray(ballTexels(s))
	defer balls.release()
	beginOverMesh(p, view, occluders)
	p.setVec2("principal", mgl32.Vec2{view.Centre()[0], view.Size[1] - view.Centre()[1]})
	p.setTexture("balls", 0, uint32(balls))
	r.quads.draw(count)
	gl.Disable(gl.BLEND)
	return nil
}

// ballTexels lists the shadows and then the balls, as ball.vert reads them.
func ballTexels(s *picture.Surface) (values []float32) {
	const shadowKind = 3
	add := func(texels ...mgl32.Vec4) {
		for _, texel := range texels {
			values = append(values, texel[:]...)
		}
	}
	for _, shadow := range s.Shadows {
		darkness := mgl32.Vec4{3: shadow.Opacity}
		add(shadow.Centre.Vec4(shadow.Radius), darkness, darkness, mgl32.Vec4{3: shadowKind})
	}
	for _, b := range s.Balls {
		style := mgl32.Vec4{b.OutlineWidth, b.Lit, b.HiddenOpacity, float32(b.Hiding)}
		add(b.Centre.Vec4(b.Radius), premultiplied(b.Core), premultiplied(b.Outline), style)
	}
	return values
}

// beginOverMesh readies a program that has probe.glsl and solid.glsl, and turns blending on.
func beginOverMesh(p *program, view camera.View, occluders uint32) {
	light, halfway := picture.LightOnScreen(view)
	p.use()
	p.setMat4("view", view.Matrix())
	p.setVec2("viewport", view.Size)
	p.setVec3("eye", view.Eye())
	p.setFloat("focal", view.Focal())
	p.setVec3("lightOnScreen", light)
	p.setVec3("halfwayOnScreen", halfway)
	p.setTexture("occluders", 1, occluders)
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
}
