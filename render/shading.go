package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/picture"
	"errorscape/render/internal/gl"
	"errorscape/shaders"
)

// The texture units of a surface's shading. Those below are left to its mesh.
const (
	colourMapUnit = 5 + iota
	tintUnit
	shadowsUnit
	contoursUnit
)

// standInSide is that of a blank texture in place of a grid of samples. Like theirs it is no power of two, for which
// llvmpipe would compile a shader again.
const standInSide = 3

// shading gives a mesh its colours, light, lines and contours.
type shading struct {
	programs          *programs
	driver            *Driver
	colourMaps, tints cache[*image.RGBA, imageTexture]
	shadows           cache[shadowCaster, *shadowMap]
	contours          contourTable
	// unshadowed stands in for a shadow map.
	unshadowed imageTexture
}

func newShading(programs *programs, driver *Driver) *shading {
	return &shading{
		programs:   programs,
		driver:     driver,
		colourMaps: newCache(newLookupTexture),
		tints:      newCache(newMipmappedTexture),
		shadows:    newCache(newShadowMap),
		unshadowed: newImageTexture(image.NewRGBA(image.Rect(0, 0, standInSide, standInSide))),
	}
}

func (s *shading) release() {
	s.contours.release()
	s.unshadowed.release()
}

// retain frees the textures that none of the surfaces uses.
func (s *shading) retain(surfaces []picture.Surface) {
	for i := range surfaces {
		b := &surfaces[i].Backdrop
		s.colourMaps.keep(b.ColourMap)
		s.tints.keep(b.Tint)
		s.shadows.keep(casterOf(&b.Mesh))
	}
	s.colourMaps.sweep()
	s.tints.sweep()
	s.shadows.sweep()
}

// use chooses the program for a backdrop whose mesh has some features, and sets all but the mesh's own uniforms.
func (s *shading) use(view camera.View, b *picture.Backdrop, features shaders.Features) (*program, error) {
	features.Tinted = b.Tint != nil
	features.Log = b.Contours.Levels != nil
	features.Chosen = b.Contours.Chosen
	features.Cut = b.Mesh.Cut != [2]bool{}
	features.Inked = b.IsDrawing()
	features.Distant = !features.Close && view.Parallel == 0
	s.driver.adapt(&features)
	p, err := s.programs.surfaceProgram(features)
	if err != nil {
		return nil, err
	}
	p.use()
	s.setTextures(p, view, b)
	setLight(p, view, b)
	setLines(p, view, b)
	setContours(p, b)

	origin := b.Mesh.Origin()
	origin[2] *= b.Mesh.BoxHeight
	p.setVec3("eye", view.Eye().Sub(origin))
	p.setFloat("footprintPerDepth", b.LineWidth/view.Focal())
	p.setFloat("flatness", view.Parallel)
	p.setVec2("cutLevels", cutLevels(&b.Mesh))
	p.setFloat("lineWidth", b.LineWidth)
	p.setVec3("ink", premultiplied(b.Ink).Vec3())
	return p, nil
}

// cutLevels returns the levels of the floor and the ceiling. One that cuts nothing off is far out of reach, so that a
// rim which merely comes near it has no stripes.
func cutLevels(m *picture.Mesh) mgl32.Vec2 {
	levels := mgl32.Vec2{-10, 10}
	for end, limit := range [2]float32{m.Floor, m.Ceiling} {
		if m.Cut[end] {
			levels[end] = limit / m.BoxHeight
		}
	}
	return levels
}

func (s *shading) setTextures(p *program, view camera.View, b *picture.Backdrop) {
	bind := func(name string, unit int, texture imageTexture) {
		p.setTexture(name, unit, uint32(texture))
		gl.ActiveTexture(gl.TEXTURE0) // since an upload binds its texture to the active unit
	}
	gl.ActiveTexture(gl.TEXTURE0)
	bind("colourMap", colourMapUnit, s.colourMaps.get(b.ColourMap))
	if b.Tint != nil {
		bind("tint", tintUnit, s.tints.get(b.Tint))
	}
	if b.Contours.Levels != nil {
		bind("contourTable", contoursUnit, s.contours.of(b.Contours.Levels))
	}
	shadows := s.unshadowed
	if b.Shadows && view.Parallel < 1 {
		shadows = s.shadows.get(casterOf(&b.Mesh)).under(picture.Light(view))
	}
	bind("shadows", shadowsUnit, shadows)
}

// setLines sets the rulings of x and y, which a map does not show.
func setLines(p *program, view camera.View, b *picture.Backdrop) {
	opacity := 1 - view.Parallel
	for axis, name := range [2]string{"rulingOfX", "rulingOfY"} {
		ruling, width := b.Lines[axis], 2*float64(b.Mesh.Half[axis])
		if ruling == (picture.Ruling{}) {
			ruling = picture.Ruling{To: 1, Major: 1}
			opacity = 0
		}
		perUnit := (ruling.To - ruling.From) / width
		atOrigin := ruling.From + perUnit*(float64(b.Mesh.Origin()[axis])+width/2)
		p.setVec3(name, rulingUniform(math.Remainder(atOrigin, ruling.Major), perUnit, ruling.Major))
	}
	p.setFloat("linesOpacity", opacity)
}

func rulingUniform(atOrigin, change, major float64) mgl32.Vec3 {
	return mgl32.Vec3{float32(atOrigin), float32(change), float32(major)}
}
