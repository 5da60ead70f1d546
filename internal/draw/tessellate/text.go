package tessellate

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// subpixels is how many places a glyph can have within a pixel, along each axis.
const subpixels = 4

// addText rasterises each glyph at its own size, angle and place, so that its texels are the picture's pixels.
func (b *Builder) addText(op draw.Text) {
	size := op.Line.Font.Size
	if op.Paint.A == 0 || !(size > 0) {
		return
	}
	start := b.motion.Apply(op.At)
	if !b.motion.Turns() {
		start[1] = float32(nearestPixel(start).Y) // a baseline between pixels would blur every level stroke
	}
	// No glyph is made whose origin is more than this outside the clip.
	const reach = 4 // ems
	near := b.clip.Inset(-int(min(reach*size+1, farthest)))
	em := emSize(op.Line.Font)
	for _, run := range op.Line.Runs {
		key := glyphKey{typeface: run.Typeface, em: em.Mul(run.Scale), direction: b.motion.Direction}
		for _, glyph := range run.Glyphs {
			origin := nearestPixel(start.Add(b.motion.Turn(glyph.At.Mul(size))).Mul(subpixels))
			key.id = glyph.ID
			key.shift = origin.Mod(image.Rect(0, 0, subpixels, subpixels))
			if pixel := origin.Sub(key.shift).Div(subpixels); pixel.In(near) {
				b.addGlyph(key, pixel, op.Paint)
			}
		}
	}
}

// emSize is the width and the height of an em. The width is exact, and the height is rounded so that
// a line is a whole number of pixels high. Saved pictures have always had that height.
func emSize(font draw.Font) mgl32.Vec2 {
	line := font.Ascent() + font.Descent()
	fitted := max(float32(math.Round(float64(line))), 1)
	return mgl32.Vec2{font.Size, font.Size * fitted / line}
}

func (b *Builder) addGlyph(key glyphKey, pixel image.Point, paint color.NRGBA) {
	glyph, ok := b.atlas.find(key)
	for !ok {
		b.flush()
		b.atlas.reset()
		glyph, ok = b.atlas.find(key)
	}
	if !glyph.bounds.Add(pixel).Overlaps(b.clip) {
		return
	}
	first := b.nextIndex()
	for _, corner := range cornerTexels(glyph.bounds.Size()) {
		at := pixel.Add(glyph.bounds.Min).Add(corner)
		b.addTextured(mgl32.Vec2{float32(at.X), float32(at.Y)}, glyph.texel.Add(corner), paint)
	}
	b.addQuad(first, first+1, first+2, first+3)
}
