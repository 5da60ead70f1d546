package figure

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/figure/legend"
	"errorscape/internal/plot"
)

// Drawn is one plot of a composition, as a pointer meets it.
type Drawn struct {
	Plot *Plot
	// Index is its place among the figure's plots.
	Index int
	View  camera.View
	// Offset is how far it is from the first plot, for which a frame's pose is given.
	Offset mgl32.Vec2
}

// PlotAt returns the plot at a pixel, or else the nearest.
func (c *Composition) PlotAt(pixel mgl32.Vec2) Drawn { return c.Drawn(c.indexAt(pixel)) }

// Drawn returns the plot with an index. It has no view if the composition lacks it.
func (c *Composition) Drawn(index int) Drawn {
	d := Drawn{Plot: c.figure.PlotAt(index), Index: index}
	if index < len(c.plots) {
		d.View = c.plots[index].surface.View
		d.Offset = c.Layout.plots[index].framing.room.Min.Sub(c.Layout.Room().Min)
	}
	return d
}

// Pick returns the place on the surface of the plot with an index that is at a pixel.
// A curve has [Composition.CurveAt].
func (c *Composition) Pick(index int, pixel mgl32.Vec2) (place Pointed, found bool) {
	if index >= min(len(c.plots), len(c.figure.Plots)) {
		return place, false
	}
	place.Plot = index
	terrain, ray := c.figure.Plots[index].Terrain, c.plots[index].surface.View.Ray(pixel)
	distance, found := terrain.Pick(ray)
	place.X, place.Y = terrain.Locate(ray.At(distance))
	return place, found
}

func (c *Composition) indexAt(pixel mgl32.Vec2) (nearest int) {
	margin := func(index int) float32 {
		return c.Layout.plots[index].viewport.Margin(draw.Rect{Min: pixel, Max: pixel})
	}
	for index := range c.plots {
		if margin(index) > margin(nearest) {
			nearest = index
		}
	}
	return nearest
}

// at returns the plot nearest to a pixel, or an empty one if the panel fills the picture.
func (c *Composition) at(pixel mgl32.Vec2) *composedPlot {
	if len(c.plots) == 0 {
		return &composedPlot{}
	}
	return &c.plots[c.indexAt(pixel)]
}

// Covers reports whether a legend, an inset or a pointer to a ball is at a pixel. Among several plots, so does all that
// is outside their cells.
func (c *Composition) Covers(pixel mgl32.Vec2) bool {
	if inPanel := c.Layout.panelLegend(); inPanel != nil && inPanel.Contains(pixel) {
		return true
	}
	if len(c.plots) > 1 && c.Layout.Figure.Contains(pixel) &&
		!c.Layout.plots[c.indexAt(pixel)].viewport.Contains(pixel) {
		return true
	}
	p := c.at(pixel)
	_, _, onPointer := p.pointers.At(pixel)
	return onPointer || p.surround.legend.Contains(pixel) || p.surround.onInset(pixel)
}

// Inset returns the card with the small map. It is empty unless the view is close.
func (c *Composition) Inset() draw.Rect {
	for i := range c.plots {
		if card := c.plots[i].surround.inset.Rect; card.H() > 0 {
			return card
		}
	}
	return draw.Rect{}
}

// PlaceAt returns the x and y in the box that the small map shows at a pixel, or those of the ball whose pointer is
// there.
func (c *Composition) PlaceAt(pixel mgl32.Vec2) (place mgl32.Vec2, found bool) {
	p := c.at(pixel)
	if p.surround.onInset(pixel) {
		return p.surround.inset.smallMap.PlaceAt(pixel)
	}
	_, place, found = p.pointers.At(pixel)
	return place, found
}

// PathAt returns the path whose legend row, pointer or ball is at a pixel.
func (c *Composition) PathAt(pixel mgl32.Vec2) (path Selection, found bool) {
	if inPanel := c.Layout.panelLegend(); inPanel != nil && inPanel.Contains(pixel) {
		return c.figure.Panel.pathAt(inPanel, pixel, c.frame)
	}
	path.Plot = c.indexAt(pixel)
	p := c.at(pixel)
	if path.Path, found = p.surround.legend.PathAt(pixel, c.figure.PlotAt(path.Plot).selected(c.frame)); found {
		return path, true
	}
	if path.Path, _, found = p.pointers.At(pixel); found || c.Covers(pixel) {
		return path, found
	}
	path.Path, found = p.picker().BallAt(pixel)
	return path, found
}

// StartAt returns a path that starts at a pixel, the selected one for choice.
func (c *Composition) StartAt(pixel mgl32.Vec2) (path Selection, found bool) {
	path.Plot = c.indexAt(pixel)
	path.Path, found = c.at(pixel).picker().StartAt(pixel)
	return path, found
}

// DrawReadout marks a pixel, and shows beside it the point of the surface that is there.
func (c *Composition) DrawReadout(pixel mgl32.Vec2, point plot.Point) {
	if len(c.plots) == 0 {
		return
	}
	// The usual digits tell pixels apart until one unit of the box is so many units on screen.
	const usualScale = 1000
	l, view := c.Layout.plots[c.indexAt(pixel)], c.at(pixel).surface.View
	moreDigits := 0
	var readings []legend.Reading
	if chart := c.at(pixel).curve; chart != nil {
		readings = chart.Readings(point.X)
	} else {
		magnified := float64(view.Focal() / view.Distance / l.pen.Unit / usualScale)
		moreDigits = int(math.Ceil(math.Log10(max(magnified, 1))))
	}
	named := l.axes
	named.Pen = l.pen
	named.Names = named.Names.WithUnit(l.pen.Unit)
	legend.DrawReadout(named, c.Layout.plotRoom, pixel, point, l.content.Variables(), moreDigits, readings...)
}
