package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/picture"
)

// shadowMap is a texture of how much a mesh hides from itself: of the sky in red, and of the light in green.
type shadowMap struct {
	grid   *shadowGrid
	pixels *image.RGBA
	// texture is for the light's last direction, and 0 before the first.
	texture imageTexture
	light   mgl32.Vec3
}

// shadowCaster is all of a mesh that decides its shadows.
type shadowCaster struct {
	field                     *picture.HeightField
	half                      mgl32.Vec2
	boxHeight, floor, ceiling float32
}

func casterOf(mesh *picture.Mesh) shadowCaster {
	return shadowCaster{mesh.Field, mesh.Half, mesh.BoxHeight, mesh.Floor, mesh.Ceiling}
}

func newShadowMap(caster shadowCaster) *shadowMap {
	m := &shadowMap{grid: newShadowGrid(caster), pixels: image.NewRGBA(image.Rect(0, 0, shadowSide, shadowSide))}
	m.setChannel(0, m.grid.occlusion())
	return m
}

func (m *shadowMap) setChannel(channel int, shares []float32) {
	for i, share := range shares {
		m.pixels.Pix[4*i+channel] = uint8(255*share + 0.5)
	}
}

// under returns the texture for a light. Only its cast shadows are worked out again when that turns.
func (m *shadowMap) under(light mgl32.Vec3) imageTexture {
	if light != m.light {
		m.setChannel(1, m.grid.shadow(light))
		m.texture.release()
		m.texture = newImageTexture(m.pixels)
		m.light = light
	}
	return m.texture
}

func (m *shadowMap) release() { m.texture.release() }
