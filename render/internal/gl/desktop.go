//go:build !js

package gl

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// ES reports that the context is WebGL 2, whose shaders are in GLSL ES.
const ES = false

// Enabled has no extension to turn on, since OpenGL 4.1 has in its core all that WebGL's give.
func Enabled(Extension) bool { return true }

func created(generate func(int32, *uint32)) (name uint32) {
	generate(1, &name)
	return name
}

func pointer(data []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }

// failure returns the log of a shader or a program whose status is false.
func failure(
	id, status uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8),
) (log string, failed bool) {
	var succeeded, length int32
	get(id, status, &succeeded)
	if succeeded == gl.TRUE {
		return "", false
	}
	text := make([]byte, mostText)
	getLog(id, mostText, &length, &text[0])
	return string(text[:length]), true
}

func ShaderFailure(shader uint32) (log string, failed bool) {
	return failure(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

func ProgramFailure(program uint32) (log string, failed bool) {
	return failure(program, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
}

func ShaderSource(shader uint32, source string) {
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
}

func GetString(name uint32) string { return gl.GoStr(gl.GetString(name)) }

func GetInteger(name uint32) (value int32) {
	gl.GetIntegerv(name, &value)
	return value
}

func GetUniformLocation(program uint32, name string) int32 {
	return gl.GetUniformLocation(program, gl.Str(name+"\x00"))
}

func Uniform2fv(location int32, v []float32) { gl.Uniform2fv(location, int32(len(v)/2), &v[0]) }
func Uniform3fv(location int32, v []float32) { gl.Uniform3fv(location, int32(len(v)/3), &v[0]) }
func Uniform4fv(location int32, v []float32) { gl.Uniform4fv(location, int32(len(v)/4), &v[0]) }

func UniformMatrix4fv(location int32, m []float32) { gl.UniformMatrix4fv(location, 1, false, &m[0]) }

func BufferData(target uint32, data []byte, usage uint32) {
	gl.BufferData(target, len(data), pointer(data), usage)
}

func TexImage2D(level, internal, width, height int32, format, kind uint32, data []byte) {
	gl.TexImage2D(TEXTURE_2D, level, internal, width, height, 0, format, kind, pointer(data))
}

func TexSubImage2D(top, width, height int32, format, kind uint32, data []byte) {
	gl.TexSubImage2D(TEXTURE_2D, 0, 0, top, width, height, format, kind, pointer(data))
}

func ReadPixels(x, y, width, height int32, format, kind uint32, data []byte) {
	gl.ReadPixels(x, y, width, height, format, kind, pointer(data))
}

func DrawElements(mode uint32, count int32, kind uint32, offset int32) {
	gl.DrawElementsWithOffset(mode, count, kind, uintptr(offset))
}

func VertexAttribPointer(index uint32, size int32, kind uint32, normalised bool, stride, offset int32) {
	gl.VertexAttribPointerWithOffset(index, size, kind, normalised, stride, uintptr(offset))
}

func DepthRange(near, far float32) { gl.DepthRange(float64(near), float64(far)) }

func CreateBuffer() uint32       { return created(gl.GenBuffers) }
func CreateFramebuffer() uint32  { return created(gl.GenFramebuffers) }
func CreateRenderbuffer() uint32 { return created(gl.GenRenderbuffers) }
func CreateTexture() uint32      { return created(gl.GenTextures) }
func CreateVertexArray() uint32  { return created(gl.GenVertexArrays) }

func DeleteBuffer(name uint32)       { gl.DeleteBuffers(1, &name) }
func DeleteFramebuffer(name uint32)  { gl.DeleteFramebuffers(1, &name) }
func DeleteRenderbuffer(name uint32) { gl.DeleteRenderbuffers(1, &name) }
func DeleteTexture(name uint32)      { gl.DeleteTextures(1, &name) }
func DeleteVertexArray(name uint32)  { gl.DeleteVertexArrays(1, &name) }

func ActiveTexture(unit uint32)                      { gl.ActiveTexture(unit) }
func AttachShader(program, shader uint32)            { gl.AttachShader(program, shader) }
func BindBuffer(target, buffer uint32)               { gl.BindBuffer(target, buffer) }
func BindFramebuffer(target, framebuffer uint32)     { gl.BindFramebuffer(target, framebuffer) }
func BindRenderbuffer(target, renderbuffer uint32)   { gl.BindRenderbuffer(target, renderbuffer) }
func BindTexture(target, texture uint32)             { gl.BindTexture(target, texture) }
func BindVertexArray(array uint32)                   { gl.BindVertexArray(array) }
func BlendFunc(source, destination uint32)           { gl.BlendFunc(source, destination) }
func CheckFramebufferStatus(target uint32) uint32    { return gl.CheckFramebufferStatus(target) }
func Clear(buffers uint32)                           { gl.Clear(buffers) }
func ClearColor(r, g, b, a float32)                  { gl.ClearColor(r, g, b, a) }
func ColorMask(r, g, b, a bool)                      { gl.ColorMask(r, g, b, a) }
func CompileShader(shader uint32)                    { gl.CompileShader(shader) }
func CreateProgram() uint32                          { return gl.CreateProgram() }
func CreateShader(kind uint32) uint32                { return gl.CreateShader(kind) }
func DeleteProgram(program uint32)                   { gl.DeleteProgram(program) }
func DeleteShader(shader uint32)                     { gl.DeleteShader(shader) }
func DepthFunc(comparison uint32)                    { gl.DepthFunc(comparison) }
func DepthMask(written bool)                         { gl.DepthMask(written) }
func Disable(capability uint32)                      { gl.Disable(capability) }
func DisableVertexAttribArray(index uint32)          { gl.DisableVertexAttribArray(index) }
func DrawArrays(mode uint32, first, count int32)     { gl.DrawArrays(mode, first, count) }
func Enable(capability uint32)                       { gl.Enable(capability) }
func EnableVertexAttribArray(index uint32)           { gl.EnableVertexAttribArray(index) }
func Finish()                                        { gl.Finish() }
func Flush()                                         { gl.Flush() }
func GetError() uint32                               { return gl.GetError() }
func LinkProgram(program uint32)                     { gl.LinkProgram(program) }
func PixelStorei(name uint32, value int32)           { gl.PixelStorei(name, value) }
func Scissor(x, y, width, height int32)              { gl.Scissor(x, y, width, height) }
func TexParameteri(target, name uint32, value int32) { gl.TexParameteri(target, name, value) }
func Uniform1f(location int32, value float32)        { gl.Uniform1f(location, value) }
func Uniform1i(location, value int32)                { gl.Uniform1i(location, value) }
func UseProgram(program uint32)                      { gl.UseProgram(program) }
func Viewport(x, y, width, height int32)             { gl.Viewport(x, y, width, height) }

func BlitFramebuffer(x0, y0, x1, y1, toX0, toY0, toX1, toY1 int32, buffers, filter uint32) {
	gl.BlitFramebuffer(x0, y0, x1, y1, toX0, toY0, toX1, toY1, buffers, filter)
}

func FramebufferRenderbuffer(target, attachment, kind, renderbuffer uint32) {
	gl.FramebufferRenderbuffer(target, attachment, kind, renderbuffer)
}

func FramebufferTexture2D(target, attachment, kind, texture uint32, level int32) {
	gl.FramebufferTexture2D(target, attachment, kind, texture, level)
}

func RenderbufferStorageMultisample(target uint32, samples int32, format uint32, width, height int32) {
	gl.RenderbufferStorageMultisample(target, samples, format, width, height)
}
