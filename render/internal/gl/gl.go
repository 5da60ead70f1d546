// Package gl is the part of OpenGL that 4.1 core and WebGL 2 share, as far as drawing needs it. Its functions have
// WebGL's names, and act on the current context. Objects are numbers, with 0 for none, and images are 2D textures.
package gl

import "unsafe"

// mostText is the longest name or log that is read, in bytes.
const mostText = 4096

// Extension is something that OpenGL 4.1 has, and WebGL 2 may lack.
type Extension string

const (
	FloatFiltering Extension = "OES_texture_float_linear"
	ClipDistances  Extension = "WEBGL_clip_cull_distance"
)

// Bytes returns the memory of some plain values.
func Bytes[T comparable](values []T) []byte {
	first := unsafe.SliceData(values)
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), len(values)*int(unsafe.Sizeof(*first)))
}

const (
	ARRAY_BUFFER            = 0x8892
	BLEND                   = 0x0BE2
	CLAMP_TO_EDGE           = 0x812F
	CLIP_DISTANCE0          = 0x3000
	CLIP_DISTANCE1          = 0x3001
	COLOR_ATTACHMENT0       = 0x8CE0
	COLOR_BUFFER_BIT        = 0x00004000
	COMPUTE_SHADER          = 0x91B9
	DEPTH_ATTACHMENT        = 0x8D00
	DEPTH_BUFFER_BIT        = 0x00000100
	DEPTH_COMPONENT         = 0x1902
	DEPTH_COMPONENT24       = 0x81A6
	DEPTH_TEST              = 0x0B71
	DRAW_FRAMEBUFFER        = 0x8CA9
	ELEMENT_ARRAY_BUFFER    = 0x8893
	FLOAT                   = 0x1406
	FRAGMENT_SHADER         = 0x8B30
	FRAMEBUFFER             = 0x8D40
	FRAMEBUFFER_COMPLETE    = 0x8CD5
	LEQUAL                  = 0x0203
	LESS                    = 0x0201
	LINEAR                  = 0x2601
	LINEAR_MIPMAP_LINEAR    = 0x2703
	MAJOR_VERSION           = 0x821B
	MAX_RENDERBUFFER_SIZE   = 0x84E8
	MAX_SAMPLES             = 0x8D57
	MAX_TEXTURE_BUFFER_SIZE = 0x8C2B
	MAX_TEXTURE_SIZE        = 0x0D33
	MINOR_VERSION           = 0x821C
	NEAREST                 = 0x2600
	NO_ERROR                = 0
	ONE                     = 1
	ONE_MINUS_SRC_ALPHA     = 0x0303
	OUT_OF_MEMORY           = 0x0505
	PACK_ROW_LENGTH         = 0x0D02
	R32F                    = 0x822E
	R8                      = 0x8229
	READ_FRAMEBUFFER        = 0x8CA8
	RED                     = 0x1903
	RENDERBUFFER            = 0x8D41
	RENDERER                = 0x1F01
	RG                      = 0x8227
	RG32F                   = 0x8230
	RGBA                    = 0x1908
	RGBA32F                 = 0x8814
	RGBA8                   = 0x8058
	SCISSOR_TEST            = 0x0C11
	STATIC_DRAW             = 0x88E4
	STREAM_DRAW             = 0x88E0
	TEXTURE0                = 0x84C0
	TEXTURE_2D              = 0x0DE1
	TEXTURE_MAG_FILTER      = 0x2800
	TEXTURE_MIN_FILTER      = 0x2801
	TEXTURE_WRAP_S          = 0x2802
	TEXTURE_WRAP_T          = 0x2803
	TRIANGLES               = 0x0004
	TRIANGLE_STRIP          = 0x0005
	UNSIGNED_BYTE           = 0x1401
	UNSIGNED_INT            = 0x1405
	UNSIGNED_SHORT          = 0x1403
	VERSION                 = 0x1F02
	VERTEX_SHADER           = 0x8B31
)
