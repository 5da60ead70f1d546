package overlay

import (
	"math"
	"slices"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/content"
	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
)

// chosenPlaces has, for each chosen contour, the places for its label that are clear of the paths, the best first.
type chosenPlaces struct {
	values []float64
	places [][]contourLabel
}

func findChosenPlaces(t *plot.Terrain, trails []content.Trail, values []float64) chosenPlaces {
	crossed, grid := crossedCells(trails), newSearchGrid(t)
	found := chosenPlaces{values: values}
	for i, value := range values {
		gap := 1.0
		for _, other := range slices.Concat(values[max(i-1, 0):i], values[i+1:min(i+2, len(values))]) {
			gap = min(gap, math.Abs(t.Z.Fraction(other)-t.Z.Fraction(value)))
		}
		places := grid.candidates(value, float32(gap)*plot.BoxHeight)
		found.places = append(found.places, slices.DeleteFunc(places, func(l contourLabel) bool {
			return crossed.near(l.at)
		}))
	}
	return found
}

// drawChosenLabels gives each contour one label before any has a second. Those with the fewest places choose first.
func drawChosenLabels(c *Context, colours theme.Map, values []float64) {
	cache := c.cache()
	if !slices.Equal(cache.chosen.values, values) {
		cache.chosen = findChosenPlaces(c.terrain(), c.Plot.Trails, values)
		slices.SortStableFunc(cache.chosen.places, func(a, b []contourLabel) int { return len(a) - len(b) })
	}
	var drawn []contourLabel
	try := func(label contourLabel) bool {
		fits := drawContourLabel(c, colours, label, notation.Rounded(label.value, 12))
		if fits {
			drawn = append(drawn, label)
		}
		return fits
	}
	tryApart := func(label contourLabel) bool { return !slices.ContainsFunc(drawn, label.crowds) && try(label) }
	for _, places := range cache.chosen.places {
		_ = slices.ContainsFunc(places, tryApart) || slices.ContainsFunc(places, try)
	}
	for _, label := range slices.Concat(cache.chosen.places...) {
		if label.merit > ampleMerit {
			tryApart(label)
		}
	}
}
