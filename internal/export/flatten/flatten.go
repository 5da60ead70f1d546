// Package flatten turns a picture into one display list, for a file of vectors.
package flatten

import (
	"image"
	imagedraw "image/draw"

	"errorscape/internal/draw"
	"errorscape/internal/picture"
)

// Rasteriser hands over a picture's pixels in bands, from the top down.
type Rasteriser func(p *picture.Picture, receive func(band *image.RGBA) error) error

// Picture returns a list that paints all of a picture but its background, in the picture's pixels.
func Picture(p *picture.Picture, rasterise Rasteriser) (draw.List, error) {
	if len(p.Surfaces) == 0 {
		return p.Overlay, nil
	}
	surfaces := picture.Picture{Size: p.Size, Background: p.Background, Surfaces: p.Surfaces}
	pixels := image.NewRGBA(image.Rectangle{Max: p.Size})
	err := rasterise(&surfaces, func(band *image.RGBA) error {
		imagedraw.Draw(pixels, band.Rect, band, band.Rect.Min, imagedraw.Src)
		return nil
	})
	whole := draw.Rect{Max: [2]float32{float32(p.Size.X), float32(p.Size.Y)}}
	return append(draw.List{draw.Image{Rect: whole, Pixels: pixels}}, p.Overlay...), err
}
