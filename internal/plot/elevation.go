package plot

import (
	"sync"

	"errorscape/internal/source"
)

// closeHeights gives a terrain's heights between its samples. Goroutines may share it.
type closeHeights struct {
	surface func() Surface
	// idle holds height functions that no goroutine is using.
	idle sync.Pool
}

// mostCostBetween is the cost of a height that can be computed for thousands of places in each frame.
const mostCostBetween = 250

// Interpolate has a close view show a surface between the terrain's samples, and not the facets that join them.
// If its heights are too slow for that, the view shows the smooth surface through the samples.
func (t *Terrain) Interpolate(surface Surface) {
	_, tabulated := surface.source.(source.Tabulated)
	grid, logScale := t.Grid, t.Z.Log
	t.between = &closeHeights{surface: sync.OnceValue(func() Surface {
		if tabulated || surface.source.Cost() <= mostCostBetween {
			return surface
		}
		return surfaceThrough(grid, logScale)
	})}
}

// NewLevelFunc returns the level that a close view draws at shares of the way along x and y. It is for one goroutine.
func (t *Terrain) NewLevelFunc() func(at [2]float64) float64 {
	if t.between == nil {
		return t.sampledLevel
	}
	height := t.between.surface().Height()
	return func(at [2]float64) float64 { return t.levelOf(height, at) }
}

func (t *Terrain) sampledLevel(at [2]float64) float64 { return t.cellAt(at).level() }

// levelOf keeps a level that is far out of sight as near as the samples' levels are.
func (t *Terrain) levelOf(height source.HeightFunc, at [2]float64) float64 {
	x := min(t.X.Value(at[0]), t.X.Hi) // since a stored grid has no height beyond its ends
	y := min(t.Y.Value(at[1]), t.Y.Hi)
	return min(max(t.Z.Fraction(height(x, y)), lowestLevel), highestLevel)
}

// closeLevel is a [Terrain.NewLevelFunc] for any goroutine.
func (t *Terrain) closeLevel(at [2]float64) float64 {
	if t.between == nil {
		return t.sampledLevel(at)
	}
	height, found := t.between.idle.Get().(source.HeightFunc)
	if !found {
		height = t.between.surface().Height()
	}
	defer t.between.idle.Put(height)
	return t.levelOf(height, at)
}

// Elevation returns the z of the surface as a close view draws it. Past the edges it stays level, and in a hole it
// is NaN.
func (t *Terrain) Elevation(x, y float32) float32 {
	return float32(BoxHeight * t.closeLevel(t.sharesAt(x, y)))
}
