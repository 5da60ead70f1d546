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

// addImage loses nothing. The alpha channel, if it is needed, is an image of its own.
func (f *pdfFile) addImage(pixels *image.NRGBA) types.IndirectRef {
	var alpha []byte
	masking := parallel.Go(func() {
		if !pixels.Opaque() {
			alpha = deflated(rowDifferences(pixels, 3, 1))
		}
	})
	colours := deflated(rowDifferences(pixels, 0, 3))
	masking.Wait()
	dict := imageDict(pixels.Rect.Size(), "DeviceRGB", 3)
	if alpha != nil {
		dict["SMask"] = f.add(imageDict(pixels.Rect.Size(), "DeviceGray", 1), alpha)
	}
	return f.add(dict, colours)
}

func imageDict(size image.Point, space string, channels int) types.Dict {
	const pngPredictors = 15
	return types.Dict{
		"Subtype": types.Name("Image"), "Width": types.Integer(size.X), "Height": types.Integer(size.Y),
		"ColorSpace": types.Name(space), "BitsPerComponent": types.Integer(8), "Interpolate": types.Boolean(true),
		"Filter": types.Name("FlateDecode"),
		"DecodeParms": types.Dict{
			"Predictor": types.Integer(pngPredictors), "Colors": types.Integer(channels), "Columns": types.Integer(size.X),
		},
	}
}

// rowDifferences has some channels of each row as their difference from the row above, after a byte that says so.
func rowDifferences(pixels *image.NRGBA, first, channels int) []byte {
	const filterUp = 2
	size := pixels.Rect.Size()
	length := 1 + channels*size.X
	data := make([]byte, length*size.Y)
	above := make([]byte, pixels.Stride)
	for y := range size.Y {
		row := pixels.Pix[y*pixels.Stride:][:len(above)]
		filtered := data[y*length:][:length]
		filtered[0] = filterUp
		for channel := range channels {
			for from, to := first+channel, 1+channel; from < len(row); from, to = from+4, to+channels {
				filtered[to] = row[from] - above[from]
			}
		}
		above = row
	}
	return data
}
