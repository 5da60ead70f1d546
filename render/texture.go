package render

import (
	"errors"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

var errOutOfMemory = errors.New("the graphics driver has too little memory; choose a smaller picture or grid")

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

// ClearBeyondEdges makes a 2D texture read as transparent outside itself.
func ClearBeyondEdges(texture uint32) {
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_BORDER)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_BORDER)
}

// newFloatTexture takes a value for each of its format's one or two channels, or none.
func newFloatTexture(format, filter int32, size image.Point, values []float32) uint32 {
	texture, channels, data := newTexture(filter), uint32(gl.RED), unsafe.Pointer(unsafe.SliceData(values))
	if format == gl.RG32F {
		channels = gl.RG
	}
	gl.TexImage2D(gl.TEXTURE_2D, 0, format, int32(size.X), int32(size.Y), 0, channels, gl.FLOAT, data)
	return texture
}

// Picture is an image that a shader reads.
type Picture struct{ texture uint32 }

// NewPicture stores an image.
func NewPicture(picture *image.RGBA) *Picture {
	p := &Picture{newTexture(gl.LINEAR)}
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(picture.Rect.Dx()), int32(picture.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	return p
}

// Release frees the picture, which may be nil.
func (p *Picture) Release() {
	if p != nil {
		gl.DeleteTextures(1, &p.texture)
	}
}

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

// floatBuffer is an array that a shader reads as a samplerBuffer.
type floatBuffer struct {
	buffer, texture uint32
}

func newFloatBuffer(format uint32, values []float32) (b floatBuffer) {
	if len(values) == 0 {
		values = make([]float32, 4)
	}
	gl.GenBuffers(1, &b.buffer)
	gl.BindBuffer(gl.TEXTURE_BUFFER, b.buffer)
	gl.BufferData(gl.TEXTURE_BUFFER, 4*len(values), gl.Ptr(values), gl.STATIC_DRAW)
	b.texture = b.view(format)
	return b
}

// view is a new texture of the buffer's numbers.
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

func convert[To, From float32 | float64](values []From) []To {
	converted := make([]To, len(values))
	for i, v := range values {
		converted[i] = To(v)
	}
	return converted
}
