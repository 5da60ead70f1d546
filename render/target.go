package render

import (
	"image"
	"image/color"

	"errorscape/render/internal/gl"
)

// Target is colour and depth to draw into. Its rectangles count pixels from the top left.
type Target struct {
	framebuffer uint32
	size        image.Point
	samples     int
	// These are textures, or renderbuffers if it is multisampled.
	colour, depth uint32
}

// Screen returns the window's own target, which needs no release.
func Screen(size image.Point) *Target { return &Target{size: size} }

// NewTarget makes an offscreen target, which is multisampled unless samples is 0.
func NewTarget(size image.Point, samples int) (*Target, error) {
	t := &Target{size: size, samples: samples}
	width, height := int32(size.X), int32(size.Y)
	t.framebuffer = gl.CreateFramebuffer()
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	attach := func(attachment, format, channels, kind uint32) (buffer uint32) {
		if samples == 0 {
			buffer = newTexture(gl.NEAREST)
			gl.TexImage2D(0, int32(format), width, height, channels, kind, nil)
			gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, buffer, 0)
			return buffer
		}
		buffer = gl.CreateRenderbuffer()
		gl.BindRenderbuffer(gl.RENDERBUFFER, buffer)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, int32(samples), format, width, height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer)
		return buffer
	}
	t.colour = attach(gl.COLOR_ATTACHMENT0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE)
	t.depth = attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT)
	if gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		t.Release()
		gl.GetError() // reported here, so not again by Finish
		return nil, errOutOfMemory
	}
	return t, nil
}

// Release frees the target, which may be nil.
func (t *Target) Release() {
	if t == nil {
		return
	}
	gl.DeleteFramebuffer(t.framebuffer)
	free := gl.DeleteTexture
	if t.samples > 0 {
		free = gl.DeleteRenderbuffer
	}
	free(t.colour)
	free(t.depth)
}

// Size returns the target's width and height.
func (t *Target) Size() image.Point { return t.size }

// Bind directs the drawing that follows to the whole target.
func (t *Target) Bind() { t.bindArea(image.Rectangle{Max: t.size}) }

func (t *Target) bindArea(area image.Rectangle) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.Viewport(t.flip(area))
}

// flip gives a rectangle as OpenGL counts it, from the bottom left.
func (t *Target) flip(area image.Rectangle) (x, y, width, height int32) {
	return int32(area.Min.X), int32(t.size.Y - area.Max.Y), int32(area.Dx()), int32(area.Dy())
}

// Clear fills the target with one colour, at the farthest depth, and binds it.
func (t *Target) Clear(background color.NRGBA) {
	t.Bind()
	gl.ClearColor(premultiplied(background).Elem())
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
}

// clearDepth leaves the colours, and binds the target.
func (t *Target) clearDepth() {
	t.Bind()
	gl.Clear(gl.DEPTH_BUFFER_BIT)
}

// resolve averages a multisampled target into a plain one of the same size, depth included.
func (t *Target) resolve(dst *Target) {
	t.blit(dst, image.Rectangle{Max: t.size}, gl.COLOR_BUFFER_BIT|gl.DEPTH_BUFFER_BIT)
}

// stretchTo copies the colours into an area of dst, and interpolates them if that is of another size.
func (t *Target) stretchTo(dst *Target, area image.Rectangle) { t.blit(dst, area, gl.COLOR_BUFFER_BIT) }

func (t *Target) blit(dst *Target, area image.Rectangle, buffers uint32) {
	filter := uint32(gl.NEAREST)
	if area.Size() != t.size {
		filter = gl.LINEAR
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.framebuffer)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, dst.framebuffer)
	x, y, width, height := dst.flip(area)
	gl.BlitFramebuffer(0, 0, int32(t.size.X), int32(t.size.Y), x, y, x+width, y+height, buffers, filter)
}

// Read fills an image with the colours from a pixel on. They are premultiplied, as the image's are.
func (t *Target) Read(pixels *image.RGBA, from image.Point) {
	t.read(pixels, from, gl.RGBA, gl.UNSIGNED_BYTE)
}

// readDepths fills an image's four bytes a pixel with the depths instead.
func (t *Target) readDepths(pixels *image.RGBA, from image.Point) {
	t.read(pixels, from, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT)
}

func (t *Target) read(pixels *image.RGBA, from image.Point, format, kind uint32) {
	size := pixels.Rect.Size()
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.framebuffer)
	gl.PixelStorei(gl.PACK_ROW_LENGTH, int32(pixels.Stride/4))
	x, y, width, height := t.flip(image.Rectangle{Max: size}.Add(from))
	gl.ReadPixels(x, y, width, height, format, kind, pixels.Pix)
	gl.PixelStorei(gl.PACK_ROW_LENGTH, 0)
	flipRows(pixels)
}

// flipRows turns an image upside down.
func flipRows(pixels *image.RGBA) {
	size := pixels.Rect.Size()
	spare := make([]byte, 4*size.X)
	for y := range size.Y / 2 {
		top, bottom := pixels.Pix[y*pixels.Stride:], pixels.Pix[(size.Y-1-y)*pixels.Stride:]
		copy(spare, top)
		copy(top, bottom[:len(spare)])
		copy(bottom, spare)
	}
}
