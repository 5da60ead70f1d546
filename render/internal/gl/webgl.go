//go:build js

package gl

import "unsafe"

// ES reports that the context is WebGL 2, whose shaders are in GLSL ES.
const ES = true

// The imports below are supplied by webgl.js, in package page. It numbers WebGL's objects, and makes arrays of
// pointers. A function that gives text writes it to a buffer, and returns its length.

// Enabled turns an extension on, and reports whether the context has it.
func Enabled(name Extension) bool { return getExtension(string(name)) }

func text(fill func(buffer unsafe.Pointer, room int32) int32) string {
	buffer := make([]byte, mostText)
	return string(buffer[:fill(span(buffer))])
}

func span[T byte | float32](data []T) (unsafe.Pointer, int32) {
	return unsafe.Pointer(unsafe.SliceData(data)), int32(len(data))
}

func ShaderFailure(shader uint32) (log string, failed bool) {
	const compileStatus = 0x8B81
	if getShaderParameter(shader, compileStatus) {
		return "", false
	}
	return text(func(buffer unsafe.Pointer, room int32) int32 { return getShaderInfoLog(shader, buffer, room) }), true
}

func ProgramFailure(program uint32) (log string, failed bool) {
	const linkStatus = 0x8B82
	if getProgramParameter(program, linkStatus) {
		return "", false
	}
	return text(func(buffer unsafe.Pointer, room int32) int32 { return getProgramInfoLog(program, buffer, room) }), true
}

// GetString gives the true renderer where the browser tells it, and not the browser's own name.
func GetString(name uint32) string {
	const unmaskedRenderer = 0x9246
	if name == RENDERER && Enabled("WEBGL_debug_renderer_info") {
		name = unmaskedRenderer
	}
	return text(func(buffer unsafe.Pointer, room int32) int32 { return getString(name, buffer, room) })
}

func Uniform2fv(location int32, values []float32) {
	first, count := span(values)
	uniform2fv(location, first, count)
}

func Uniform3fv(location int32, values []float32) {
	first, count := span(values)
	uniform3fv(location, first, count)
}

func Uniform4fv(location int32, values []float32) {
	first, count := span(values)
	uniform4fv(location, first, count)
}

func UniformMatrix4fv(location int32, values []float32) {
	first, count := span(values)
	uniformMatrix4fv(location, first, count)
}

func BufferData(target uint32, data []byte, usage uint32) {
	first, size := span(data)
	bufferData(target, first, size, usage)
}

func TexImage2D(level, internal, width, height int32, format, kind uint32, data []byte) {
	first, size := span(data)
	texImage2D(level, internal, width, height, format, kind, first, size)
}

func TexSubImage2D(top, width, height int32, format, kind uint32, data []byte) {
	first, size := span(data)
	texSubImage2D(top, width, height, format, kind, first, size)
}

func ReadPixels(x, y, width, height int32, format, kind uint32, data []byte) {
	first, size := span(data)
	readPixels(x, y, width, height, format, kind, first, size)
}

//go:wasmimport webgl getExtension
func getExtension(name string) bool

//go:wasmimport webgl getShaderParameter
func getShaderParameter(shader, name uint32) bool

//go:wasmimport webgl getProgramParameter
func getProgramParameter(program, name uint32) bool

//go:wasmimport webgl getShaderInfoLog
func getShaderInfoLog(shader uint32, buffer unsafe.Pointer, room int32) int32

//go:wasmimport webgl getProgramInfoLog
func getProgramInfoLog(program uint32, buffer unsafe.Pointer, room int32) int32

//go:wasmimport webgl getString
func getString(name uint32, buffer unsafe.Pointer, room int32) int32

//go:wasmimport webgl uniform2fv
func uniform2fv(location int32, first unsafe.Pointer, count int32)

//go:wasmimport webgl uniform3fv
func uniform3fv(location int32, first unsafe.Pointer, count int32)

//go:wasmimport webgl uniform4fv
func uniform4fv(location int32, first unsafe.Pointer, count int32)

//go:wasmimport webgl uniformMatrix4fv
func uniformMatrix4fv(location int32, first unsafe.Pointer, count int32)

//go:wasmimport webgl bufferData
func bufferData(target uint32, first unsafe.Pointer, size int32, usage uint32)

//go:wasmimport webgl texImage2D
func texImage2D(level, internal, width, height int32, format, kind uint32, first unsafe.Pointer, size int32)

//go:wasmimport webgl texSubImage2D
func texSubImage2D(top, width, height int32, format, kind uint32, first unsafe.Pointer, size int32)

//go:wasmimport webgl readPixels
func readPixels(x, y, width, height int32, format, kind uint32, first unsafe.Pointer, size int32)

//go:wasmimport webgl shaderSource
func ShaderSource(shader uint32, source string)

//go:wasmimport webgl getParameter
func GetInteger(name uint32) int32

//go:wasmimport webgl getUniformLocation
func GetUniformLocation(program uint32, name string) int32

//go:wasmimport webgl drawElements
func DrawElements(mode uint32, count int32, kind uint32, offset int32)

//go:wasmimport webgl vertexAttribPointer
func VertexAttribPointer(index uint32, size int32, kind uint32, normalised bool, stride, offset int32)

//go:wasmimport webgl depthRange
func DepthRange(near, far float32)

//go:wasmimport webgl createBuffer
func CreateBuffer() uint32

//go:wasmimport webgl createFramebuffer
func CreateFramebuffer() uint32

//go:wasmimport webgl createRenderbuffer
func CreateRenderbuffer() uint32

//go:wasmimport webgl createTexture
func CreateTexture() uint32

//go:wasmimport webgl createVertexArray
func CreateVertexArray() uint32

//go:wasmimport webgl deleteBuffer
func DeleteBuffer(name uint32)

//go:wasmimport webgl deleteFramebuffer
func DeleteFramebuffer(name uint32)

//go:wasmimport webgl deleteRenderbuffer
func DeleteRenderbuffer(name uint32)

//go:wasmimport webgl deleteTexture
func DeleteTexture(name uint32)

//go:wasmimport webgl deleteVertexArray
func DeleteVertexArray(name uint32)

//go:wasmimport webgl activeTexture
func ActiveTexture(unit uint32)

//go:wasmimport webgl attachShader
func AttachShader(program, shader uint32)

//go:wasmimport webgl bindBuffer
func BindBuffer(target, buffer uint32)

//go:wasmimport webgl bindFramebuffer
func BindFramebuffer(target, framebuffer uint32)

//go:wasmimport webgl bindRenderbuffer
func BindRenderbuffer(target, renderbuffer uint32)

//go:wasmimport webgl bindTexture
func BindTexture(target, texture uint32)

//go:wasmimport webgl bindVertexArray
func BindVertexArray(array uint32)

//go:wasmimport webgl blendFunc
func BlendFunc(source, destination uint32)

//go:wasmimport webgl checkFramebufferStatus
func CheckFramebufferStatus(target uint32) uint32

//go:wasmimport webgl clear
func Clear(buffers uint32)

//go:wasmimport webgl clearColor
func ClearColor(r, g, b, a float32)

//go:wasmimport webgl colorMask
func ColorMask(r, g, b, a bool)

//go:wasmimport webgl compileShader
func CompileShader(shader uint32)

//go:wasmimport webgl createProgram
func CreateProgram() uint32

//go:wasmimport webgl createShader
func CreateShader(kind uint32) uint32

//go:wasmimport webgl deleteProgram
func DeleteProgram(program uint32)

//go:wasmimport webgl deleteShader
func DeleteShader(shader uint32)

//go:wasmimport webgl depthFunc
func DepthFunc(comparison uint32)

//go:wasmimport webgl depthMask
func DepthMask(written bool)

//go:wasmimport webgl disable
func Disable(capability uint32)

//go:wasmimport webgl disableVertexAttribArray
func DisableVertexAttribArray(index uint32)

//go:wasmimport webgl drawArrays
func DrawArrays(mode uint32, first, count int32)

//go:wasmimport webgl enable
func Enable(capability uint32)

//go:wasmimport webgl enableVertexAttribArray
func EnableVertexAttribArray(index uint32)

//go:wasmimport webgl finish
func Finish()

//go:wasmimport webgl flush
func Flush()

//go:wasmimport webgl getError
func GetError() uint32

//go:wasmimport webgl linkProgram
func LinkProgram(program uint32)

//go:wasmimport webgl pixelStorei
func PixelStorei(name uint32, value int32)

//go:wasmimport webgl scissor
func Scissor(x, y, width, height int32)

//go:wasmimport webgl texParameteri
func TexParameteri(target, name uint32, value int32)

//go:wasmimport webgl uniform1f
func Uniform1f(location int32, value float32)

//go:wasmimport webgl uniform1i
func Uniform1i(location, value int32)

//go:wasmimport webgl useProgram
func UseProgram(program uint32)

//go:wasmimport webgl viewport
func Viewport(x, y, width, height int32)

//go:wasmimport webgl blitFramebuffer
func BlitFramebuffer(x0, y0, x1, y1, toX0, toY0, toX1, toY1 int32, buffers, filter uint32)

//go:wasmimport webgl framebufferRenderbuffer
func FramebufferRenderbuffer(target, attachment, kind, renderbuffer uint32)

//go:wasmimport webgl framebufferTexture2D
func FramebufferTexture2D(target, attachment, kind, texture uint32, level int32)

//go:wasmimport webgl renderbufferStorageMultisample
func RenderbufferStorageMultisample(target uint32, samples int32, format uint32, width, height int32)
