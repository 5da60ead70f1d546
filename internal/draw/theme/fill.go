package theme

import (
	"image/color"

	"errorscape/internal/draw/halftone"
)

// Fill is how an area is told from others. In a patterned theme its colour is a grey, which is drawn as its pattern.
type Fill struct {
	Colour  color.NRGBA
	Pattern halftone.Pattern
}

// HatchPitch is the distance between the lines of a fill's pattern, in units.
const HatchPitch = 9

// patterns lists those that a reader can tell apart, the most different first.
func patterns() []halftone.Pattern {
	return []halftone.Pattern{
		{Angle: 45, Kind: halftone.Dots},
		{Angle: 45},
		{Kind: halftone.Crossed, Coarse: true},
		{Angle: -45},
		{Angle: 90},
		{Angle: 45, Kind: halftone.Crossed, Coarse: true},
		{},
		{Kind: halftone.Dots, Coarse: true},
		{Angle: 22, Coarse: true},
		{Angle: -68, Coarse: true},
	}
}
