// Package vector writes display lists as PDF and SVG. Text stays text, in subsets of its fonts, and the same pages
// always give the same bytes. It knows nothing of scenes or OpenGL.
package vector

import (
	"image"
	"image/color"

	"errorscape/internal/draw"
)

// Page is a display list on a sheet of some size.
type Page struct {
	// Size is in the list's pixels, and DPI of them make an inch.
	Size image.Point
	DPI  float64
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
