package render

import (
	"image"
	"testing"

	"errorscape/camera"
	"errorscape/internal/picture"
	"errorscape/internal/tests/fixture"
	"errorscape/shaders"
)

// eightBitFilter makes a shader's textures filter as a graphics card's do, at 256 places between two texels.
const eightBitFilter = `
vec4 coarselyFiltered(sampler2D image, vec2 at, float level) {
    vec2 size = vec2(textureSize(image, 0));
    return textureLod(image, round(256.0 * at * size) / (256.0 * size), level);
}
#define textureLod coarselyFiltered
`

func TestMagnifiedContoursStaySmoothUnderACardsFilter(t *testing.T) {
	size := image.Pt(200, 200)
	s := flatMap(image.Rectangle{Max: size}, opaque(200, 200, 200), opaque(0, 0, 0))
	s.View.Lens = camera.LensFor(vec2(size), vec2(size).Mul(0.5), 4000) // so that the one cell is 1,600 pixels wide
	s.Ribbons = nil
	s.Backdrop.Mesh.Field = &picture.HeightField{Size: image.Pt(2, 2), Levels: []float32{0.5, 0.8, 0.6, 0.9}}
	s.Backdrop.Contours.Ruling = picture.Ruling{To: 100, Major: 1}

	r := newTestRenderer(t)
	for _, card := range []bool{false, true} {
		r.Driver.Software = !card
		exact := pixelsOf(t, r, &picture.Picture{Size: size, Surfaces: []picture.Surface{s}})

		features := shaders.Features{Interpolates: card}
		source := shaders.Surface(features)
		source.Fragment = eightBitFilter + source.Fragment
		imitation, err := newProgram(source)
		if err != nil {
			t.Fatal(err)
		}
		r.programs.surfaces[features].release()
		r.programs.surfaces[features] = imitation
		r.retain(nil)
		filtered := pixelsOf(t, r, &picture.Picture{Size: size, Surfaces: []picture.Surface{s}})

		// The software renderer's shader trusts the filter, which shows that the imitation has its fault.
		if changed := fixture.Changed(exact, filtered, exact.Rect); card && changed > 0 || !card && changed < 500 {
			t.Errorf("card %v: the coarse filter changes %d pixels", card, changed)
		}
	}
}
