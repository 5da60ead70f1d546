package tessellate

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// subpixels is how many places a glyph can have within a pixel, along each axis.
const subpixels = 4

// addText rasterises each glyph at its exact size, angle and place, so that its texels are the picture's pixels.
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
	for _, run := range op.Line.Runs {
		key := glyphKey{typeface: run.Typeface, em: b.motion.Direction.Mul(run.Scale * size)}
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
	size := glyph.bounds.Size()
	for _, corner := range [4]image.Point{{}, {X: size.X}, size, {Y: size.Y}} {
		at := pixel.Add(glyph.bounds.Min).Add(corner)
		texel := glyph.texel.Add(corner)
		b.batch.Vertices = append(b.batch.Vertices, Vertex{
			At:     mgl32.Vec2{float32(at.X), float32(at.Y)},
			Texel:  [2]uint16{uint16(texel.X), uint16(texel.Y)},
			Colour: paint,
		})
	}
	b.addQuad(first, first+1, first+2, first+3)
}
