package plot

import (
	"math"
	"slices"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/scene"
	"errorscape/internal/source"
)

// interpolated returns a tabulated source that is smooth on the scale that it is drawn on. If the scene leaves that
// scale open, it is chosen here.
func (l *Landscape) interpolated(src source.Source, table source.Tabulated, earlier *Landscape) source.Source {
	axes := &l.Scene.Surface
	if axes.Z.Scale == "" {
		steep := !source.PropertiesOf(src).Rate && wantsLog(knownHeights(src, table, *axes))
		axes.Z.Scale = scaleFor(axes.Z, steep)
	}
	// The earlier source may have taken many logarithms already.
	old, ok := earlier.surface.source.(source.Tabulated)
	if ok && old.Table() == table.Table() && earlier.Scene.Surface.Z.Scale == axes.Z.Scale {
		return earlier.surface.source
	}
	if axes.Z.Scale == scene.ScaleLog {
		return inLogarithms(table)
	}
	return src
}

// knownHeights returns the true heights within the ranges, of all the curves on the height's axis if there are several.
func knownHeights(src source.Source, table source.Tabulated, axes scene.Surface) (heights []float64) {
	charted, ok := src.(source.Charted)
	if !ok {
		return table.Table().Within(axes.X.Range, axes.Y.Range).Heights
	}
	for _, series := range charted.Chart().Heights {
		heights = append(heights, series.Samples.Table().Within(axes.X.Range, nil).Heights...)
	}
	return heights
}

func inLogarithms(table source.Tabulated) source.Source {
	return table.InLogarithms(decade(smallSize(thinned(table.Table().Heights))))
}

// KnownSamples returns the true heights within the ranges, if the surface is only an interpolation of some.
func (l *Landscape) KnownSamples() (*gridfile.Grid, bool) {
	table, ok := l.surface.source.(source.Tabulated)
	if !ok {
		return nil, false
	}
	return table.Table().Within(l.Scene.Surface.X.Range, l.Scene.Surface.Y.Range), true
}

// smoothSamples is how many samples a side a surface needs to show no facets.
const smoothSamples = 257

// smoothCounts returns enough samples along x and y to draw a table smoothly. If its own are evenly spaced and all
// there, they are among them.
func smoothCounts(table *gridfile.Grid) (counts []int) {
	if slices.ContainsFunc(table.Heights, math.IsNaN) { // whose mesh can then be fitted to a view
		side := sideWithin(4*max(len(table.X), len(table.Y)), smoothSamples, 2*smoothSamples-1)
		return []int{side, side}
	}
	for _, own := range [][]float64{table.X, table.Y} {
		narrowest := math.Inf(1)
		for i := 1; i < len(own); i++ {
			narrowest = min(narrowest, own[i]-own[i-1])
		}
		evenCells := math.Round((own[len(own)-1] - own[0]) / narrowest)
		cells := max(int(min(evenCells, 1024)), len(own)-1)
		counts = append(counts, cells*((smoothSamples-2)/cells+1)+1)
	}
	return counts
}

// surfaceThrough returns the smooth surface through a grid's samples.
func surfaceThrough(grid Grid, logScale bool) Surface {
	interpolant := source.NewInterpolant(&gridfile.Grid{X: grid.X, Y: grid.Y, Heights: grid.Heights})
	if logScale {
		return newSurface(inLogarithms(interpolant), true)
	}
	return newSurface(interpolant, false)
}

// Smoothed returns what to draw of a surface's samples. A progressive surface is too slow to be asked again, so it
// gives way to the smooth one through them.
func (s Surface) Smoothed(grid Grid, logScale bool) (Surface, Grid) {
	if !s.progressive() {
		return s, grid
	}
	smooth := surfaceThrough(grid, logScale)
	if counts := smooth.suitableCounts(); counts[0]*counts[1] > len(grid.Heights) {
		grid = grid.resized(counts[0], counts[1])
		grid.Heights = smooth.Sample(grid)
	}
	return smooth, grid
}

// CoarseSurface is [Landscape.ShownSurface], but it is always cheap to ask.
// Of a progressive landscape it is the surface through the sketch, which [Landscape.HeightRange] must have made.
func (l *Landscape) CoarseSurface(path int, step float64) Surface {
	if sketch := l.analysis.sketch.Load(); sketch != nil {
		return surfaceThrough(*sketch, l.HeightScale() == scene.ScaleLog)
	}
	return l.ShownSurface(path, step)
}
