package figure

import (
	"fmt"
	"slices"

	"errorscape/camera"
	"errorscape/internal/figure/surface"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// contours is the ruling of the height, or the chosen contours, with all their lines listed if a view is a map.
func (p *Plot) contours(height *plot.Scale, gaps plot.ContourGaps, isMap bool) picture.Contours {
	if !p.showsHeightContours() {
		return picture.Contours{Gaps: gaps}
	}
	if chosen := p.chosenLevels(); chosen != nil {
		c := picture.Contours{Chosen: true}
		for _, value := range chosen {
			c.Lines = append(c.Lines, picture.Contour{Level: height.Fraction(value), Major: true})
		}
		return c
	}
	c := contoursOf(height)
	c.Gaps = gaps
	if isMap {
		for _, line := range height.ContourLines(gaps) {
			c.Lines = append(c.Lines, picture.Contour(line))
		}
	}
	return c
}

// contourGaps remembers those of the last view, which stay the same while a timeline plays under a still camera.
type contourGaps struct {
	key  gapsKey
	gaps plot.ContourGaps
}

type gapsKey struct {
	mesh      *surface.Mesh
	view      camera.View
	lineWidth float32
}

func (c *contourGaps) of(key gapsKey) plot.ContourGaps {
	if key != c.key {
		*c = contourGaps{key, key.mesh.Terrain.ContourGaps(key.view, key.lineWidth)}
	}
	return c.gaps
}

func contoursOf(height *plot.Scale) picture.Contours {
	if !height.Log {
		return picture.Contours{Ruling: ruled(height, height.ContourRuling(0))}
	}
	from, to, base := height.Decades()
	r := height.ContourRuling(base)
	c := picture.Contours{
		Ruling:     picture.Ruling{From: from, To: to, Major: r.Major},
		Levels:     []float32{},
		Base:       base / r.Unit,
		Knee:       height.Knee > 0,
		EachDecade: !height.InSteps(),
	}
	for _, value := range height.ContourValues() {
		c.Levels = append(c.Levels, float32(height.Fraction(value)))
	}
	return c
}

// chosenLevels returns, in rising order, those of the scene's levels that are inside the height's range.
// It is nil only if the scene has none.
func (p *Plot) chosenLevels() []float64 {
	levels := p.Scene.Picture.Levels
	if len(levels) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Sorted(slices.Values(levels)), func(value float64) bool { return !p.spans(value) })
}

// spans reports whether a height is between the floor and the top of the box.
func (p *Plot) spans(height float64) bool { return height > p.Terrain.Z.Lo && height < p.Terrain.Z.Hi }

// CheckLevels returns an error that names those of some contours' heights that no plot has in its range.
// NoneFits reports that this is all of them.
func (f *Figure) CheckLevels(levels []float64) (noneFits bool, err error) {
	var outside []string
	for _, level := range levels {
		if !slices.ContainsFunc(f.Plots, func(p *Plot) bool { return p.spans(level) }) {
			outside = append(outside, notation.Rounded(level, 12))
		}
	}
	if outside == nil {
		return false, nil
	}
	z := f.Plot.Terrain.Z
	const form = "no contour can be at %s, since the heights run from %s to %s"
	err = fmt.Errorf(form, scene.Listed(outside, "or"), notation.Rounded(z.Lo, 9), notation.Rounded(z.Hi, 9))
	return len(outside) == len(levels), err
}
