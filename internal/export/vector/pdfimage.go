//go:build !js

package vector

import (
	"image"
	"math"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"errorscape/internal/draw"
	"errorscape/internal/parallel"
)

func (c *pdfContent) image(op draw.Image, opacity float32) {
	name := c.use("XObject", c.file.addImage(straightened(op.Pixels)))
	c.setAlpha(uint8(math.Round(float64(opacity) * opaque)))
	c.saved(func() {
		c.do(lengths(op.Rect.W(), 0, 0, -op.Rect.H(), op.Rect.Min[0], op.Rect.Max[1]), "cm")
		c.do(name, "Do")
	})
}

// addImage adds the alpha channel, if it is needed, as an image of its own.
func (f *pdfFile) addImage(pixels *image.NRGBA) types.IndirectRef {
	var alpha []byte
	masking := parallel.Go(func() {
		if !pixels.Opaque() {
			alpha = deflated(rowDifferences(pixels, 3, 1, 0))
		}
	})
	colours := compressedColours(pixels)
	masking.Wait()
	dict := imageDict(pixels.Rect.Size(), "DeviceRGB", 3)
	if alpha != nil {
		dict["SMask"] = f.add(imageDict(pixels.Rect.Size(), "DeviceGray", 1), alpha)
	}
	return f.add(dict, colours)
}

// compressedColours is exact unless that would take a slide's file past 1 MB, as a rough surface can.
// Each channel may then be out by a few levels, which unlike JPEG's errors leave lines sharp.
func compressedColours(pixels *image.NRGBA) (data []byte) {
	const slideBytes, bytesPerPixel = 780_000, 0.6
	size := pixels.Rect.Size()
	budget := max(slideBytes, int(bytesPerPixel*float64(size.X*size.Y)))
	for _, tolerance := range []int{0, 1, 3, 7} {
		if data = deflated(rowDifferences(pixels, 0, 3, tolerance)); len(data) <= budget {
			break
		}
	}
	return data
}

func imageDict(size image.Point, space string, channels int) types.Dict {
	const pngPredictors = 15
	return types.Dict{
		"Subtype": types.Name("Image"), "Width": types.Integer(size.X), "Height": types.Integer(size.Y),
		"ColorSpace": types.Name(space), "BitsPerComponent": types.Integer(8), "Interpolate": types.Boolean(true),
		"Filter": types.Name("FlateDecode"),
		"DecodeParms": types.Dict{
			"Predictor": types.Integer(pngPredictors),
			"Colors":    types.Integer(channels),
			"Columns":   types.Integer(size.X),
		},
	}
}

// rowDifferences has some channels of each row as their difference from the row above, after a byte that says so.
// It rounds the differences to fewer values, as far as leaves each channel within a tolerance.
func rowDifferences(pixels *image.NRGBA, first, channels, tolerance int) []byte {
	const filterUp = 2
	var rounded [2*opaque + 1]int16
	for i := range rounded {
		step := float64(2*tolerance + 1)
		rounded[i] = int16(step * math.Round(float64(i-opaque)/step))
	}
	size := pixels.Rect.Size()
	data := make([]byte, 0, (1+channels*size.X)*size.Y)
	above := make([]byte, channels*size.X) // as a viewer will have decoded it
	for y := range size.Y {
		row := pixels.Pix[y*pixels.Stride+first:]
		data = append(append(data, filterUp), above...)
		filtered := data[len(data)-len(above):]
		for channel := range channels {
			for from, i := channel, channel; i < len(above); from, i = from+4, i+channels {
				old := int(above[i])
				above[i] = byte(min(max(old+int(rounded[int(row[from])-old+opaque]), 0), opaque))
				filtered[i] = above[i] - byte(old)
			}
		}
	}
	return data
}
