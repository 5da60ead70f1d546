// Package vector writes display lists as PDF and SVG. Text stays text, in subsets of its fonts, and the same pages
// always give the same bytes. It knows nothing of scenes or OpenGL.
package vector

import (
	"cmp"
	"image"
	"image/color"

	"errorscape/internal/draw"
)

// Page is a display list on a sheet of some size.
type Page struct {
	// Size is in the list's pixels, and DPI of them make an inch.
	Size image.Point
	DPI  float64
	// Inches, unless it is zero, is the exact width and height, which Size has to the nearest pixel.
	Inches [2]float64
	// Background is painted first. Its zero value leaves the page transparent.
	Background color.NRGBA
	List       draw.List
}

// Info is what a file says of itself. Either part may be empty.
type Info struct {
	Title string
	// Scene is a text that the file carries, unseen.
	Scene []byte
}

const pointsPerInch = 72

// extent is the page's exact size, in a unit of which there are so many to an inch.
func (p Page) extent(perInch float64) (width, height float64) {
	inches := cmp.Or(p.Inches, [2]float64{float64(p.Size.X) / p.DPI, float64(p.Size.Y) / p.DPI})
	return inches[0] * perInch, inches[1] * perInch
}

// paint draws the background, to a little past the edges, and then the list.
func (p Page) paint(d device) {
	sheet := draw.XYWH(0, 0, float32(p.Size.X), float32(p.Size.Y))
	whole := player{device: d, opacity: 1, motion: draw.Identity(), visible: sheet}
	whole.fill(draw.Fill{Shape: draw.RoundedRect{Rect: sheet.Inset(-1, -1)}, Paint: p.Background})
	whole.play(p.List)
}
