package render

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"golang.org/x/image/draw"
)

// newTexture leaves the new 2D texture bound.
func newTexture(filter int32) (texture uint32) {
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return texture
}

// newFloatTexture takes a value for each of its format's one or two channels, or none.
func newFloatTexture(format, filter int32, size image.Point, values []float32) uint32 {
	texture := newTexture(filter)
	data := unsafe.Pointer(unsafe.SliceData(values))
	channels := uint32(gl.RED)
	if format == gl.RG32F {
		channels = gl.RG
	}
	gl.TexImage2D(gl.TEXTURE_2D, 0, format, int32(size.X), int32(size.Y), 0, channels, gl.FLOAT, data)
	return texture
}

// newFarthestDepth makes a depth texture that is 1 all over.
func newFarthestDepth() uint32 {
	texture := newTexture(gl.NEAREST)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT24, 1, 1, 0, gl.DEPTH_COMPONENT, gl.FLOAT, gl.Ptr([]float32{1}))
	return texture
}

// imageTexture is an uploaded image.
type imageTexture uint32

func newImageTexture(source *image.RGBA) imageTexture { return uploadImage(source, gl.LINEAR) }

// newMipmappedTexture keeps fine lines even when it is drawn small. glGenerateMipmap would hold a software
// renderer up for 60 ms the first time, while it compiles.
func newMipmappedTexture(source *image.RGBA) imageTexture {
	texture := newImageTexture(source)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	for level := int32(1); source.Rect.Dx() > 1 || source.Rect.Dy() > 1; level++ {
		half := image.NewRGBA(image.Rect(0, 0, max(source.Rect.Dx()/2, 1), max(source.Rect.Dy()/2, 1)))
		draw.ApproxBiLinear.Scale(half, half.Rect, source, source.Rect, draw.Src, nil)
		uploadLevel(half, level)
		source = half
	}
	return texture
}

// newLookupTexture is not interpolated, which makes it quicker to read in software.
func newLookupTexture(source *image.RGBA) imageTexture { return uploadImage(source, gl.NEAREST) }

func uploadImage(source *image.RGBA, filter int32) imageTexture {
	texture := newTexture(filter)
	uploadLevel(source, 0)
	return imageTexture(texture)
}

// uploadLevel fills one mipmap level of the bound texture.
func uploadLevel(source *image.RGBA, level int32) {
	width, height := int32(source.Rect.Dx()), int32(source.Rect.Dy())
	gl.TexImage2D(gl.TEXTURE_2D, level, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(source.Pix))
}

func (t imageTexture) release() { gl.DeleteTextures(1, (*uint32)(&t)) }

// fillTexture runs the program in use once for each texel.
func fillTexture(texture uint32, size image.Point) {
	var framebuffer uint32
	gl.GenFramebuffers(1, &framebuffer)
	defer gl.DeleteFramebuffers(1, &framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)
	gl.Viewport(0, 0, int32(size.X), int32(size.Y))
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
}

// floatBuffer is an array that a shader reads as a samplerBuffer. A few zeros may follow it.
type floatBuffer struct {
	buffer, texture uint32
}

func newFloatBuffer(format uint32, values []float32) (b floatBuffer) {
	if len(values) == 0 {
		values = make([]float32, 4)
	}
	gl.GenBuffers(1, &b.buffer)
	gl.BindBuffer(gl.TEXTURE_BUFFER, b.buffer)
	padding := make([]float32, paddedLength(len(values))-len(values))
	gl.BufferData(gl.TEXTURE_BUFFER, 4*(len(values)+len(padding)), nil, gl.STATIC_DRAW)
	gl.BufferSubData(gl.TEXTURE_BUFFER, 0, 4*len(values), gl.Ptr(values))
	gl.BufferSubData(gl.TEXTURE_BUFFER, 4*len(values), 4*len(padding), unsafe.Pointer(unsafe.SliceData(padding)))
	b.texture = b.view(format)
	return b
}

// paddedLength gives all buffers one variant of each shader. llvmpipe compiles another if the size in bytes is a power
// of two, or if its second byte is 0, which it takes for a texture's last level.
func paddedLength(floats int) int { return floats | 0x41 }

// view makes another texture of the buffer's numbers.
func (b floatBuffer) view(format uint32) (texture uint32) {
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_BUFFER, texture)
	gl.TexBuffer(gl.TEXTURE_BUFFER, format, b.buffer)
	return texture
}

func (b floatBuffer) release() {
	gl.DeleteTextures(1, &b.texture)
	gl.DeleteBuffers(1, &b.buffer)
}
