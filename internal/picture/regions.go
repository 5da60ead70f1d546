package picture

import (
	"image/color"

	"errorscape/internal/draw/halftone"
)

// Regions is areas of a few colours, on a square grid that spans the box. In it x varies fastest.
type Regions struct {
	Side    int
	Colours []color.NRGBA
	// Patterns, if not nil, has one for each colour, which is then a grey and gives its share of black.
	// Pitch is the distance between their lines, in cells.
	Patterns []halftone.Pattern
	Pitch    float32
	// Paints has each sample's index into Colours, and Paleness the share of Pale that is mixed into that.
	Paints   []uint8
	Paleness []float32
	Pale     color.NRGBA
	// Border is the line between two colours, or the zero value. Its width is in cells.
	Border      color.NRGBA
	BorderWidth float32
}
