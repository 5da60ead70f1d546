// Package tessellate turns a display list into triangles and an atlas of glyphs, which one trivial shader can draw.
// It needs no OpenGL. An edge is smoothed by a fringe, one pixel wide, that fades to nothing.
package tessellate

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
)

// Vertex is a corner of a triangle. A pixel's opacity is its colour's times the atlas's coverage at its texel.
type Vertex struct {
	At mgl32.Vec2
	// Texel counts from the atlas's top left corner, whose texel is opaque, or from that of its draw's image.
	Texel  [2]uint16
	Colour color.NRGBA
}

// Batch is triangles that share one state of the atlas.
type Batch struct {
	Vertices []Vertex
	// Indices has three for each triangle.
	Indices []uint32
	// Draws divides the indices among clipping rectangles, in order.
	Draws []Draw
	// Atlas is to be read without filtering. Changed is the part of it that has changed since the last batch.
	Atlas   *image.Alpha
	Changed image.Rectangle
}

// Draw is a range of a batch's indices, and the pixels that they may paint.
type Draw struct {
	First, Count int
	Clip         image.Rectangle
	// Image, if not nil, takes the atlas's place. It gives colours as well as coverage, and is to be filtered.
	Image *image.RGBA
	// Solid, unless it is transparent, fills the clip in place of any triangles. A clear is far cheaper than blending.
	Solid color.NRGBA
}

// Builder keeps its memory and its glyphs from one list to the next, which never changes what is painted.
// The zero value is ready to use.
type Builder struct {
	atlas atlas
	batch Batch
	// outline and normals are scratch space for one shape.
	outline, normals []mgl32.Vec2

	// These belong to the list being built.
	receive func(Batch)
	clip    image.Rectangle
	motion  draw.Motion
	opacity float32
}

// Build hands over the triangles for a part of a list's picture. There is more than one batch only
// if the atlas fills up. A batch is valid until receive returns.
func (b *Builder) Build(list draw.List, part image.Rectangle, receive func(Batch)) {
	b.receive = receive
	b.clip = part
	b.motion = draw.Identity()
	b.opacity = 1
	b.addList(list)
	b.flush()
}

func (b *Builder) addList(list draw.List) {
	for _, op := range list {
		switch op := op.(type) {
		case draw.Fill:
			b.addFill(op)
		case draw.Stroke:
			b.addStroke(op)
		case draw.LinearGradient:
			b.addLinearGradient(op)
		case draw.RadialGradient:
			b.addRadialGradient(op)
		case draw.Text:
			b.addText(op)
		case draw.Image:
			b.addImage(op)
		case draw.Clip:
			b.addClip(op)
		case draw.Transform:
			b.addTransform(op)
		case draw.Fade:
			b.addFade(op)
		}
	}
}

// addClip clips to the upright bounds of a rectangle that is turned.
func (b *Builder) addClip(op draw.Clip) {
	if !(op.Rect.W() > 0 && op.Rect.H() > 0) {
		return
	}
	moved := op.Rect.Corners()
	for i, corner := range moved {
		moved[i] = b.motion.Apply(corner)
	}
	bounds := draw.Bounds(moved[:]...)
	inner := b.clip.Intersect(image.Rectangle{Min: nearestPixel(bounds.Min), Max: nearestPixel(bounds.Max)})
	if inner.Empty() {
		return
	}
	outer := b.clip
	b.setClip(inner)
	b.addList(op.List)
	b.setClip(outer)
}

func (b *Builder) addTransform(op draw.Transform) {
	outer := b.motion
	b.motion = outer.After(op.Motion)
	b.addList(op.List)
	b.motion = outer
}

func (b *Builder) addFade(op draw.Fade) {
	outer := b.opacity
	b.opacity *= op.Opacity
	b.addList(op.List)
	b.opacity = outer
}

// addImage makes a draw of its own.
func (b *Builder) addImage(op draw.Image) {
	if op.Pixels.Rect.Empty() {
		return
	}
	b.endDraw(nil)
	first := b.nextIndex()
	texels := cornerTexels(op.Pixels.Rect.Size())
	for i, corner := range op.Rect.Corners() {
		b.addTextured(b.motion.Apply(corner), texels[i], color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff})
	}
	b.addQuad(first, first+1, first+2, first+3)
	b.endDraw(op.Pixels)
}

func (b *Builder) setClip(clip image.Rectangle) {
	b.endDraw(nil)
	b.clip = clip
}

// endDraw gives the current clip, and an image or none, to the triangles that are in no draw yet.
func (b *Builder) endDraw(pixels *image.RGBA) {
	first := 0
	if draws := b.batch.Draws; len(draws) > 0 {
		last := draws[len(draws)-1]
		first = last.First + last.Count
	}
	if count := len(b.batch.Indices) - first; count > 0 {
		b.batch.Draws = append(b.batch.Draws, Draw{First: first, Count: count, Clip: b.clip, Image: pixels})
	}
}

func (b *Builder) flush() {
	b.endDraw(nil)
	if len(b.batch.Draws) > 0 {
		b.batch.Atlas, b.batch.Changed = b.atlas.takeChanges()
		b.receive(b.batch)
	}
	b.batch = Batch{Vertices: b.batch.Vertices[:0], Indices: b.batch.Indices[:0], Draws: b.batch.Draws[:0]}
}

// nextIndex is the index that the next vertex will have.
func (b *Builder) nextIndex() uint32 { return uint32(len(b.batch.Vertices)) }

// addVertex adds an untextured vertex at a point of the current list.
func (b *Builder) addVertex(at mgl32.Vec2, colour color.NRGBA) {
	b.addTextured(b.motion.Apply(at), image.Point{}, colour)
}

// addTextured adds a vertex at a point of the picture.
func (b *Builder) addTextured(at mgl32.Vec2, texel image.Point, colour color.NRGBA) {
	b.batch.Vertices = append(b.batch.Vertices, Vertex{
		At:     at,
		Texel:  [2]uint16{uint16(texel.X), uint16(texel.Y)},
		Colour: theme.Fade(colour, b.opacity),
	})
}

func (b *Builder) addTriangle(p, q, r uint32) { b.batch.Indices = append(b.batch.Indices, p, q, r) }

// addQuad takes its corners in order around it.
func (b *Builder) addQuad(p, q, r, s uint32) {
	b.batch.Indices = append(b.batch.Indices, p, q, r, p, r, s)
}

// cornerTexels runs clockwise around a rectangle of a size, from its top left at the origin.
func cornerTexels(size image.Point) [4]image.Point {
	return [4]image.Point{{}, {X: size.X}, size, {Y: size.Y}}
}

// farthest is beyond any picture, and far enough from the limits of an int to add to.
const farthest = 1 << 28

func nearestPixel(point mgl32.Vec2) image.Point {
	nearest := func(v float32) int { return int(math.Round(float64(mgl32.Clamp(v, -farthest, farthest)))) }
	return image.Pt(nearest(point[0]), nearest(point[1]))
}
