// Package picture describes a finished picture as plain data: three-dimensional surfaces, and a display list over
// them. It knows nothing of scenes or of OpenGL, so any back end can draw one.
//
// Whatever a picture points to is immutable. A back end may therefore cache its work by a pointer's identity, and a
// picture may be drawn on another goroutine than the one that composed it.
package picture

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"errorscape/internal/draw"
)

// Picture is one frame. Its positions are pixels from the top left corner.
type Picture struct {
	Size image.Point
	// DPI is how many pixels make an inch. Inches is the exact width and height, which Size has to the nearest pixel.
	DPI    float64
	Inches [2]float64
	// Background fills what no surface's viewport covers.
	Background color.NRGBA
	// Surfaces have viewports that do not overlap.
	Surfaces []Surface
	// Overlay is drawn over the surfaces.
	Overlay draw.List
	// Draft allows a back end to trade detail for speed, as for a frame in motion.
	Draft bool
	// InMotion says that the picture is seen for only an instant, as a movie's frame is, so it needs less than a still.
	InMotion bool
	// DepthsOnly asks a back end for the depths of the meshes in place of any colours. See [Depth].
	DepthsOnly bool
}

// Depth reads a pixel of a picture that was drawn with DepthsOnly. It runs from 0 at the view's near plane to 1 where
// there is no mesh, as a depth buffer's does.
func Depth(depths *image.RGBA, at image.Point) float32 {
	return float32(binary.NativeEndian.Uint32(depths.Pix[depths.PixOffset(at.X, at.Y):])) / math.MaxUint32
}

// LargestWhole gives the longest side and the most pixels of a picture that a back end delivers in one band.
// A larger one is drawn in tiles, so that memory does not grow with it.
func LargestWhole() image.Point { return image.Pt(4096, 2304) }
