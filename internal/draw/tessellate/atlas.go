package tessellate

import (
	"image"
	"image/color"

	"golang.org/x/image/vector"
)

const (
	// The atlas starts small, which is quicker, and doubles its side each time that it fills up.
	minAtlasSide = 512
	// maxAtlasSide is the least that WebGL 2 promises. A glyph that is larger is left out.
	maxAtlasSide = 2048
	// maxGlyphs bounds the index, which glyphs that take no room would otherwise grow for ever.
	maxGlyphs = 1 << 15
)

// atlas holds the coverage of glyphs, packed in rows. The zero value is empty.
type atlas struct {
	pixels  *image.Alpha
	changed image.Rectangle
	glyphs  map[glyphKey]packedGlyph
	// next is where the row being filled goes on, and rowEnd the bottom of its tallest glyph.
	next       image.Point
	rowEnd     int
	rasteriser vector.Rasterizer
}

type packedGlyph struct {
	// bounds is the pixels that the glyph touches, counted from the one that has its origin.
	bounds image.Rectangle
	// texel is the top left corner of those in the atlas.
	texel image.Point
}

// reset drops every glyph, and grows the atlas if it may.
func (a *atlas) reset() {
	switch {
	case a.pixels == nil:
		a.pixels = image.NewAlpha(image.Rect(0, 0, minAtlasSide, minAtlasSide))
	case a.pixels.Rect.Dx() < maxAtlasSide:
		a.pixels = image.NewAlpha(image.Rectangle{Max: a.pixels.Rect.Max.Mul(2)})
	}
	a.glyphs = map[glyphKey]packedGlyph{}
	a.pixels.SetAlpha(0, 0, color.Alpha{A: 0xff}) // for shapes
	a.changed = image.Rect(0, 0, 1, 1)
	a.next = image.Pt(1, 0)
	a.rowEnd = 1
}

// takeChanges returns the atlas, and the part of it that has changed since the last call.
func (a *atlas) takeChanges() (*image.Alpha, image.Rectangle) {
	if a.pixels == nil {
		a.reset()
	}
	changed := a.changed
	a.changed = image.Rectangle{}
	return a.pixels, changed
}

// find returns a glyph, which it rasterises if need be. It fails if there is no room for it until a reset.
func (a *atlas) find(key glyphKey) (glyph packedGlyph, ok bool) {
	if known, ok := a.glyphs[key]; ok {
		return known, true
	}
	if a.pixels == nil {
		a.reset()
	}
	if len(a.glyphs) >= maxGlyphs {
		return packedGlyph{}, false
	}
	outline, bounds := key.outline()
	if size := bounds.Size(); !bounds.Empty() && max(size.X, size.Y) < maxAtlasSide {
		room, ok := a.allocate(size)
		if !ok {
			return packedGlyph{}, false
		}
		a.rasterise(outline, bounds.Min, room)
		a.changed = a.changed.Union(room)
		glyph = packedGlyph{bounds: bounds, texel: room.Min}
	}
	a.glyphs[key] = glyph
	return glyph, true
}

func (a *atlas) allocate(size image.Point) (room image.Rectangle, ok bool) {
	if a.next.X+size.X > a.pixels.Rect.Max.X {
		a.next = image.Pt(0, a.rowEnd)
	}
	room = image.Rectangle{Max: size}.Add(a.next)
	if !room.In(a.pixels.Rect) {
		return image.Rectangle{}, false
	}
	a.next.X = room.Max.X
	a.rowEnd = max(a.rowEnd, room.Max.Y)
	return room, true
}
