package render

import (
	"image"
	"math"
	"slices"

	"errorscape/render/internal/gl"
	"errorscape/shaders"
)

// newTexture leaves the new 2D texture bound.
func newTexture(filter int32) (texture uint32) {
	texture = gl.CreateTexture()
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return texture
}

// newFloatTexture takes a value for each of its format's channels, or none.
func newFloatTexture(format, filter int32, size image.Point, values []float32) uint32 {
	texture := newTexture(filter)
	channels := map[int32]uint32{gl.R32F: gl.RED, gl.RG32F: gl.RG, gl.RGBA32F: gl.RGBA}[format]
	gl.TexImage2D(0, format, int32(size.X), int32(size.Y), channels, gl.FLOAT, gl.Bytes(values))
	return texture
}

// newFarthestDepth makes a depth texture that is 1 all over. See [standInSide] for its size.
func newFarthestDepth() uint32 {
	texture := newTexture(gl.NEAREST)
	farthest := gl.Bytes(slices.Repeat([]uint32{math.MaxUint32}, standInSide*standInSide))
	gl.TexImage2D(0, gl.DEPTH_COMPONENT24, standInSide, standInSide, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT, farthest)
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
		source = halved(source)
		uploadLevel(source, level)
	}
	return texture
}

// halved returns the next mipmap level, each of whose pixels is the mean of four.
func halved(source *image.RGBA) *image.RGBA {
	size := source.Rect.Size()
	half := image.NewRGBA(image.Rect(0, 0, max(size.X/2, 1), max(size.Y/2, 1)))
	pair := func(i, from, to int) (int, int) {
		first := max((2*i+1)*from/(2*to)-1, 0)
		return first, min(first+1, from-1)
	}
	for y := range half.Rect.Dy() {
		top, bottom := pair(y, size.Y, half.Rect.Dy())
		upper, lower := source.Pix[top*source.Stride:], source.Pix[bottom*source.Stride:]
		for x := range half.Rect.Dx() {
			left, right := pair(x, size.X, half.Rect.Dx())
			for c := range 4 {
				sum := int(upper[4*left+c]) + int(upper[4*right+c]) + int(lower[4*left+c]) + int(lower[4*right+c])
				half.Pix[y*half.Stride+4*x+c] = uint8((sum + 2) / 4)
			}
		}
	}
	return half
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
	gl.TexImage2D(level, gl.RGBA8, width, height, gl.RGBA, gl.UNSIGNED_BYTE, source.Pix)
}

func (t imageTexture) release() { gl.DeleteTexture(uint32(t)) }

// texelArray is a list of vec4 that a shader reads through array.glsl. At least two zeros follow it.
type texelArray uint32

func newTexelArray(values []float32) texelArray {
	const width, rowLength = shaders.ArrayWidth, 4 * shaders.ArrayWidth
	whole := len(values) / rowLength
	// No height is a power of two, for which llvmpipe would compile a shader again.
	texture := newFloatTexture(gl.RGBA32F, gl.NEAREST, image.Pt(width, (whole+2)|3), nil)
	if whole > 0 {
		gl.TexSubImage2D(0, width, int32(whole), gl.RGBA, gl.FLOAT, gl.Bytes(values))
	}
	rest := make([]float32, 2*rowLength)
	copy(rest, values[whole*rowLength:])
	gl.TexSubImage2D(int32(whole), width, 2, gl.RGBA, gl.FLOAT, gl.Bytes(rest))
	return texelArray(texture)
}

func (a texelArray) release() { gl.DeleteTexture(uint32(a)) }
