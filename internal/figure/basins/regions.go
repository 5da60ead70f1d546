package basins

import (
	"slices"

	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
)

// regions is the tint as areas and lines, for a file of vectors.
func (c coloured) regions(bordered bool) *picture.Regions {
	r := &picture.Regions{
		Side:     c.Side,
		Paints:   make([]uint8, len(c.Reached)),
		Paleness: make([]float32, len(c.Reached)),
		Pale:     theme.Unarrived(),
	}
	for i, reached := range c.Reached {
		colour := c.colourOf(reached, 0)
		index := slices.Index(r.Colours, colour)
		if index < 0 {
			index = len(r.Colours)
			r.Colours = append(r.Colours, colour)
		}
		r.Paints[i] = uint8(index)
		if reached >= 0 {
			r.Paleness[i] = paleness(c.Excess[i])
		}
	}
	if bordered {
		r.Border, r.BorderWidth = theme.Fade(theme.Highlight(), 0.75), 2.7
	}
	return r
}
