package render

import (
	"errorscape/camera"
	"errorscape/internal/picture"
)

// setLight sets the uniforms of light.glsl.
func setLight(p *program, view camera.View, b *picture.Backdrop) {
	p.setVec3("light", picture.Light(view))
	p.setVec4("haze", premultiplied(b.Haze.Colour))
	p.setFloat("hazeStart", b.Haze.Start)
}
