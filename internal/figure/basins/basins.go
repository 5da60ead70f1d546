// Package basins turns a map of where each start leads into the surface's colours, their key, and marks for the minima.
package basins

import (
	"image"
	"slices"
	"sync"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/overlay"
	"errorscape/internal/figure/pen"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
)

// Map is basins ready to be drawn. It is immutable.
type Map struct {
	// Tint has a pixel for each start, with the lowest y in its first row.
	Tint    *image.RGBA
	Regions *picture.Regions
	Key     axes.Swatches
	Marks   []overlay.Minimum
	// Starts is the side of the grid on which every start was run.
	Starts int
	// onSlide and onPage make the same map for a theme that has no colours.
	onSlide, onPage func() *Map
}

// NewMap colours the basins that were found in a box.
func NewMap(found *plot.Basins, box plot.Box) *Map {
	hatched := func(lines float32) func() *Map {
		return sync.OnceValue(func() *Map { return newMap(found, box, theme.Named(theme.Print), lines) })
	}
	m := newMap(found, box, theme.Named(theme.Light), 0)
	m.onSlide, m.onPage = hatched(48), hatched(25) // which are about as dense as the key's samples
	return m
}

// In returns the map as a pen draws it.
func (m *Map) In(p pen.Pen) *Map {
	switch {
	case !p.Theme.Patterned:
		return m
	case p.OnPage():
		return m.onPage()
	}
	return m.onSlide()
}

func newMap(found *plot.Basins, box plot.Box, t theme.Theme, hatchLines float32) *Map {
	c := coloured{Basins: found, box: box, patterned: t.Patterned, hatchLines: hatchLines, palette: t.BasinFills()}
	c.fills = chooseFills(found, c.palette.Basins)
	cover := c.borderCover()
	return &Map{
		Tint: c.tint(cover), Regions: c.regions(slices.Max(cover) > 0),
		Key: c.key(), Marks: c.marks(), Starts: found.Starts,
	}
}

// coloured is basins with a fill for each minimum.
type coloured struct {
	*plot.Basins
	box       plot.Box
	patterned bool
	// hatchLines is how many lines of a pattern cross the map.
	hatchLines float32
	palette    theme.BasinFills
	fills      []theme.Fill
}

// lettered returns how many of the lowest minima have a letter, and a line in the key.
func (c coloured) lettered() int {
	const ofMany = 5
	if len(c.Minima) > plot.MostExamined {
		return ofMany
	}
	return len(c.Minima)
}

func letter(rank int) string { return string(rune('A' + rank)) }

func (c coloured) key() (key axes.Swatches) {
	repeating, unarrived := "colours repeat", "paler ends higher"
	if c.patterned {
		repeating, unarrived = "patterns repeat", "finer ends higher"
	}
	for rank := range c.lettered() {
		swatch := axes.Swatch{Fills: c.fills[rank : rank+1], Letter: letter(rank)}
		swatch.Text, swatch.Remark = c.describe(c.Minima[rank])
		key = append(key, swatch)
	}
	if rest := c.fills[c.lettered():]; len(rest) > 0 {
		more := notation.Fixed(float64(len(rest)), 0) + " more"
		key = append(key, axes.Swatch{Fills: rest[:3], Text: more, Remark: repeating})
	}
	if slices.Contains(c.Reached, plot.Unsorted) {
		unsorted := []theme.Fill{c.fillOf(plot.Unsorted, 0)}
		key = append(key, axes.Swatch{Fills: unsorted, Text: "Other minima", Remark: "too many to list"})
	}
	if c.paleShare() > 0.003 {
		fading := []theme.Fill{c.fillOf(0, 0.05), c.fillOf(0, 0.25), c.fillOf(0, 1)}
		key = append(key, axes.Swatch{Fills: fading, Text: "Not there yet", Remark: unarrived})
	}
	if slices.Contains(c.Reached, plot.Stranded) {
		stranded := []theme.Fill{c.fillOf(plot.Stranded, 0)}
		key = append(key, axes.Swatch{Fills: stranded, Text: "Never moves", Remark: "the gradient is 0"})
	}
	if slices.Contains(c.Reached, plot.Lost) {
		lost := axes.Swatch{Fills: []theme.Fill{c.palette.Lost}, Text: "Runs away", Remark: "or meets a hole"}
		if c.SecondOrder {
			lost.Text, lost.Remark = "Ends elsewhere", "such as a saddle"
		}
		key = append(key, lost)
	}
	return key
}

// paleShare returns the share of the starts whose colour is plainly faded.
func (c coloured) paleShare() float64 {
	const plainExcess = 0.04
	pale := 0
	for _, excess := range c.Excess {
		if excess > plainExcess {
			pale++
		}
	}
	return float64(pale) / float64(len(c.Excess))
}

// describe says where a minimum is, and how low.
func (c coloured) describe(m plot.Minimum) (text, remark string) {
	switch m.Kind {
	case plot.Bottomless:
		return "No minimum", "falls without end"
	case plot.Unattained:
		return "Valley", "falls towards " + c.height(m)
	case plot.Extended:
		return "Many equal minima", "at height " + c.height(m)
	}
	return "(" + valueOn(c.box.X, m.X) + ", " + valueOn(c.box.Y, m.Y) + ")", "at height " + c.height(m)
}

// height has three digits, or more on a scale that spans little of its own size.
func (c coloured) height(m plot.Minimum) string {
	if z := c.box.Z; z.Hi-z.Lo < 0.1*max(z.Lo, -z.Hi) {
		return valueOn(z, m.Loss)
	}
	return notation.Rounded(m.Loss, 3)
}

// valueOn writes a value to about a thousandth of a scale's range.
func valueOn(scale plot.Scale, value float64) string {
	return notation.Rounded(notation.RoundWithin(value, scale.Hi-scale.Lo, 3), 12)
}
