package render

import (
	"image"
	"image/color"
	"slices"

	"errorscape/internal/picture"
)

// manyRibbons is how many make their pixels worth keeping.
const manyRibbons = 10

// crowdCache keeps the pixels of a backdrop with many ribbons on it, once those have stood still for a frame.
type crowdCache struct {
	// ribbons is those of the last frame, and kept reports that pixels has them.
	ribbons []picture.Ribbon
	kept    bool
	pixels  *Target
}

// forget is for when the backdrop changes.
func (c *crowdCache) forget() { c.ribbons = nil }

// draw fills an area from the cache if it can, and else by paint. The area's size must stay the same.
func (c *crowdCache) draw(
	ribbons []picture.Ribbon, dst *Target, area image.Rectangle, paint func(*Target, image.Rectangle) error,
) (err error) {
	if !slices.Equal(ribbons, c.ribbons) {
		c.ribbons = ribbons
		c.kept = false
		return paint(dst, area)
	}
	if c.pixels == nil {
		c.pixels, err = NewTarget(area.Size(), 0)
		if err != nil {
			return err
		}
	}
	if !c.kept {
		c.pixels.Clear(color.NRGBA{})
		if err := paint(c.pixels, image.Rectangle{Max: area.Size()}); err != nil {
			return err
		}
		c.kept = true
	}
	c.pixels.stretchTo(dst, area)
	return nil
}
