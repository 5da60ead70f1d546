package locator

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
)

// relief is all that decides the picture of a surface from above.
type relief struct {
	mesh picture.Mesh
	// colourMap and tint are as a [picture.Backdrop] has them.
	colourMap, tint *image.RGBA
	size            image.Point
	// ink is a line drawing's, whose contours are lineWidth pixels wide.
	ink       color.NRGBA
	lineWidth float32
}

// paint shades the slopes lightly, from the upper left, or else draws contours. A hole is transparent.
func (r relief) paint() *image.RGBA {
	levels := r.levels()
	pixels := image.NewRGBA(image.Rectangle{Max: r.size})
	width := r.size.X
	// A level's change over two pixels, times this, is the slope in the box.
	steepness := r.mesh.BoxHeight * float32(max(r.size.X, r.size.Y)) / 4
	for y := range r.size.Y {
		above, below := levels[max(y-1, 0)*width:], levels[min(y+1, r.size.Y-1)*width:]
		for x, level := range levels[y*width : (y+1)*width] {
			if math.IsNaN(float64(level)) {
				continue
			}
			if r.ink.A > 0 {
				row := levels[y*width:]
				change := mgl32.Vec2{row[min(x+1, width-1)] - row[max(x-1, 0)], below[x] - above[x]}.Len() / 2
				pixels.SetRGBA(x, y, r.contoured(r.colour(x, y, level), level, change))
				continue
			}
			rise := steepness * (below[min(x+1, width-1)] - above[max(x-1, 0)])
			pixels.SetRGBA(x, y, shaded(r.colour(x, y, level), rise))
		}
	}
	return pixels
}

// levels interpolates the field at the middle of each pixel. Rows run from the high end of y down.
func (r relief) levels() []float32 {
	field := r.mesh.Field
	levels := make([]float32, 0, r.size.X*r.size.Y)
	blended := make([]float32, field.Size.X)
	for y := range r.size.Y {
		row, v := sampleAt(r.size.Y-1-y, r.size.Y, field.Size.Y)
		first, second := field.Levels[row*field.Size.X:], field.Levels[(row+1)*field.Size.X:]
		for i := range blended {
			blended[i] = first[i] + v*(second[i]-first[i])
		}
		for x := range r.size.X {
			column, u := sampleAt(x, r.size.X, field.Size.X)
			levels = append(levels, blended[column]+u*(blended[column+1]-blended[column]))
		}
	}
	return levels
}

// sampleAt returns the sample before the middle of a pixel, and the share of the way from there to the next.
func sampleAt(pixel, pixels, samples int) (index int, share float32) {
	at := (float32(pixel) + 0.5) / float32(pixels) * float32(samples-1)
	return int(at), at - float32(int(at))
}

func (r relief) colour(x, y int, level float32) color.RGBA {
	if r.tint != nil {
		size := r.tint.Rect.Size()
		column, u := sampleAt(x, r.size.X, size.X)
		row, v := sampleAt(r.size.Y-1-y, r.size.Y, size.Y)
		return r.tint.RGBAAt(column+int(2*u), row+int(2*v))
	}
	if height := level * r.mesh.BoxHeight; height > r.mesh.Ceiling || height < r.mesh.Floor {
		ground, _ := theme.Cut(height > r.mesh.Ceiling)
		return color.RGBA(ground)
	}
	last := float32(r.colourMap.Rect.Dx() - 1)
	return r.colourMap.RGBAAt(int(mgl32.Clamp(level, 0, 1)*last+0.5), 0)
}

// contoured inks a pixel that is on one of a few evenly spaced contours. Its level changes by so much to the next.
func (r relief) contoured(c color.RGBA, level, change float32) color.RGBA {
	const contours, widths = 8, 0.7
	nearest := mgl32.Round(level*contours, 0)
	cover := widths*r.lineWidth/2 + 0.5 - mgl32.Abs(level-nearest/contours)/change
	if r.tint != nil || nearest < 1 || nearest > contours || !(cover > 0) {
		return c
	}
	return color.RGBA(theme.Mix(color.NRGBA(c), r.ink, min(cover, 1)))
}

// shaded lightens ground that rises away from the light, and darkens ground that falls away.
func shaded(c color.RGBA, rise float32) color.RGBA {
	if math.IsNaN(float64(rise)) {
		return c
	}
	light := 1 + 0.3*rise/(1.5+mgl32.Abs(rise))
	scale := func(channel uint8) uint8 { return uint8(min(float32(channel)*light, 255)) }
	return color.RGBA{R: scale(c.R), G: scale(c.G), B: scale(c.B), A: c.A}
}
