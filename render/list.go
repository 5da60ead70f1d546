package render

import (
	"image"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/tessellate"
	"errorscape/render/internal/gl"
	"errorscape/shaders"
)

// ListRenderer replays display lists. What it paints never depends on what it has painted before.
type ListRenderer struct {
	builder tessellate.Builder
	// program may have been started. The rest is zero until the first list is drawn.
	program                  *program
	vertices, indices, atlas uint32
	atlasSize                image.Point
	// images has those of the last list.
	images cache[*image.RGBA, imageTexture]
}

// NewListRenderer makes no GL call, so a renderer that is never used costs nothing.
func NewListRenderer() *ListRenderer { return &ListRenderer{images: newCache(newImageTexture)} }

// Draw blends a part of a list's picture over dst, which has that part's size, and leaves dst bound.
func (r *ListRenderer) Draw(list draw.List, dst *Target, part image.Rectangle) error {
	if r.vertices == 0 {
		if err := r.create(); err != nil {
			return err
		}
	}
	dst.Bind()
	r.program.use()
	r.program.setVec4("part", mgl32.Vec4{
		float32(part.Min.X), float32(part.Min.Y), float32(part.Dx()), float32(part.Dy()),
	})
	gl.Enable(gl.BLEND)
	defer gl.Disable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.Enable(gl.SCISSOR_TEST)
	defer gl.Disable(gl.SCISSOR_TEST)

	r.builder.Build(list, part, func(batch tessellate.Batch) {
		r.uploadAtlas(batch.Atlas, batch.Changed)
		r.uploadTriangles(batch)
		for _, call := range batch.Draws {
			gl.Scissor(dst.flip(call.Clip.Sub(part.Min)))
			if call.Solid.A > 0 {
				gl.ClearColor(premultiplied(call.Solid).Elem())
				gl.Clear(gl.COLOR_BUFFER_BIT)
				continue
			}
			r.bindSource(call.Image)
			offset := int32(call.First) * int32(unsafe.Sizeof(batch.Indices[0]))
			gl.DrawElements(gl.TRIANGLES, int32(call.Count), gl.UNSIGNED_INT, offset)
		}
	})
	r.images.sweep()
	return nil
}

// bindSource has the program read an image, or the atlas if that is nil.
func (r *ListRenderer) bindSource(pixels *image.RGBA) {
	texture, size, isImage := r.atlas, r.atlasSize, 0
	if pixels != nil {
		r.images.keep(pixels)
		texture, size, isImage = uint32(r.images.get(pixels)), pixels.Rect.Size(), 1
	}
	r.program.setTexture("source", 0, texture)
	r.program.setVec2("sourceSize", vec2(size))
	r.program.setInt("isImage", isImage)
}

func (r *ListRenderer) create() error {
	if _, err := ready(&r.program, shaders.List); err != nil {
		return err
	}
	r.atlas = newTexture(gl.NEAREST)
	r.vertices = gl.CreateBuffer()
	r.indices = gl.CreateBuffer()

	r.program.use() // whose vertex array keeps the layout and the indices' buffer
	gl.BindBuffer(gl.ARRAY_BUFFER, r.vertices)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, r.indices)
	var v tessellate.Vertex
	stride := int32(unsafe.Sizeof(v))
	gl.VertexAttribPointer(0, 2, gl.FLOAT, false, stride, int32(unsafe.Offsetof(v.At)))
	gl.VertexAttribPointer(1, 2, gl.UNSIGNED_SHORT, false, stride, int32(unsafe.Offsetof(v.Texel)))
	gl.VertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, stride, int32(unsafe.Offsetof(v.Colour)))
	for attribute := range uint32(3) {
		gl.EnableVertexAttribArray(attribute)
	}
	return nil
}

// uploadAtlas sends whole rows, which need no unpacking.
func (r *ListRenderer) uploadAtlas(atlas *image.Alpha, changed image.Rectangle) {
	gl.BindTexture(gl.TEXTURE_2D, r.atlas)
	size := atlas.Rect.Size()
	if size != r.atlasSize {
		gl.TexImage2D(0, gl.R8, int32(size.X), int32(size.Y), gl.RED, gl.UNSIGNED_BYTE, nil)
		r.atlasSize = size
	}
	if changed.Empty() {
		return
	}
	top, height := int32(changed.Min.Y), int32(changed.Dy())
	rows := atlas.Pix[atlas.PixOffset(0, changed.Min.Y):]
	gl.TexSubImage2D(top, int32(size.X), height, gl.RED, gl.UNSIGNED_BYTE, rows)
}

func (r *ListRenderer) uploadTriangles(batch tessellate.Batch) {
	gl.BindBuffer(gl.ARRAY_BUFFER, r.vertices)
	gl.BufferData(gl.ARRAY_BUFFER, gl.Bytes(batch.Vertices), gl.STREAM_DRAW)
	gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, gl.Bytes(batch.Indices), gl.STREAM_DRAW)
}

// Release frees the renderer.
func (r *ListRenderer) Release() {
	if r.program == nil {
		return
	}
	r.program.release()
	r.images.sweep()
	gl.DeleteBuffer(r.vertices)
	gl.DeleteBuffer(r.indices)
	gl.DeleteTexture(r.atlas)
}
