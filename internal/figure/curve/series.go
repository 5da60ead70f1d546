package curve

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/figure/legend"
	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
)

// hasSeries reports whether the chart draws the curves of [content.Plot.Series], in place of one section.
func (c *Chart) hasSeries() bool { return c.Plot.Series != nil }

// areaOfSeries leaves only a little room around the curves, and a row above them for the names of marks.
// A chart without any keeps that row too, so that its ticks are level with those of its neighbours.
func (c *Chart) areaOfSeries() draw.Rect {
	u := c.pen.Unit
	area := c.frame.Inset(min(8*u, c.frame.W()/8), min(8*u, c.frame.H()/8))
	area.CutTop(min(c.markFont().Pitch(), area.H()/4))
	return area
}

// nameAmongSeries sets the name of x or of the height. The latter shares its row with the key and the second axis's.
func (c *Chart) nameAmongSeries(axis int) typeset.Box {
	setter, room := c.pen.Setter(longNameSize), mgl32.Vec2{0.9 * c.bounds.W(), 44 * c.pen.Unit}
	if axis == 2 {
		setter.Ink = c.axisInk(false, setter.Ink)
		room[0] /= 2
	}
	return setter.Name(c.Plot.AxisNames[axis], room, draw.Left)
}

func (c *Chart) styleOf(series plot.Series) theme.Style {
	return c.pen.Theme.Series(series.Variant, series.OnRateAxis)
}

// seriesWidth is that of a curve in a style. One with symbols is finer.
func (c *Chart) seriesWidth(style theme.Style) float32 {
	if style.Symbol.Shape != theme.NoShape {
		return 1.5 * c.pen.Unit
	}
	return c.pen.Either(3.2, 2.6) * c.pen.Unit
}

// drawSeries draws the first curve over the others.
func (d *Drawing) drawSeries() {
	for _, series := range slices.Backward(d.Plot.Series) {
		style := d.styleOf(series)
		width := d.seriesWidth(style)
		for _, line := range series.Lines {
			pixels := d.pixelsOf(line)
			if len(pixels) == 1 {
				d.pen.Disc(pixels[0], width, style.Line)
				continue
			}
			d.pen.Trace(style, width, 0, pixels...)
			d.keepOff(pixels...)
		}
		d.drawSymbols(series, style)
	}
}

// symbolRadius is in units.
const symbolRadius = 4

// drawSymbols spreads a style's symbol evenly along x. Curves that run together take turns.
func (d *Drawing) drawSymbols(series plot.Series, style theme.Style) {
	const count = 10
	if style.Symbol.Shape == theme.NoShape {
		return
	}
	for i := range count {
		x := d.along.Value((float64(i) + 0.25 + 0.5*float64(series.Variant%2)) / count)
		if height := series.Samples.At(x, 0); !math.IsNaN(height) {
			d.pen.Point(style, d.pixelOn(series, x, height), symbolRadius*d.pen.Unit)
		}
	}
}

func (c *Chart) pixelOn(series plot.Series, x, height float64) mgl32.Vec2 {
	if series.OnRateAxis {
		return c.atShares(c.along.Fraction(x), height).pixel()
	}
	return c.at(x, height).pixel()
}

// Readings returns one for each series that has a sample nearest to an x.
func (c *Chart) Readings(x float64) (readings []legend.Reading) {
	for _, series := range c.Plot.Series {
		near, _, height := series.Samples.Table().Nearest(x, 0)
		if math.IsNaN(height) {
			continue
		}
		reading := legend.Reading{Name: series.Name, Value: notation.Rounded(height, 4)}
		if series.OnRateAxis {
			reading.Value = percent(height, 1)
		}
		reading.Pixel = c.pixelOn(series, near, height)
		readings = append(readings, reading)
	}
	return readings
}
