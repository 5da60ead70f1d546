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
		Pale:     c.palette.Unarrived,
	}
	var fills []theme.Fill
	for i, reached := range c.Reached {
		fill := c.fillOf(reached, 0)
		index := slices.Index(fills, fill)
		if index < 0 {
			index = len(fills)
			fills = append(fills, fill)
		}
		r.Paints[i] = uint8(index)
		if reached >= 0 {
			r.Paleness[i] = paleness(c.Excess[i])
		}
	}
	for _, fill := range fills {
		r.Colours = append(r.Colours, fill.Colour)
		if c.patterned {
			r.Patterns, r.Pitch = append(r.Patterns, fill.Pattern), float32(c.Side-1)/c.hatchLines
		}
	}
	switch {
	case bordered && c.patterned:
		r.Border, r.BorderWidth = c.palette.Border, 4
	case bordered:
		r.Border, r.BorderWidth = c.palette.Border, 2
	}
	return r
}
