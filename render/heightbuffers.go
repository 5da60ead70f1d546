//go:build !js

package render

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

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
