package curve

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/plot"
)

// PointAt returns the point of the curve over or under a pixel, or the nearest in its range. Its height may be NaN.
func (d *Drawing) PointAt(pixel mgl32.Vec2) plot.Point {
	value := min(max(d.valueAt(float64(pixel[0])), d.along.Lo), d.along.Hi)
	if d.hasSeries() { // whose only true heights are its samples
		near, _, _ := d.Plot.Series[0].Samples.Table().Nearest(value, 0)
		value = min(max(near, d.along.Lo), d.along.Hi)
	}
	return d.state.Section.Point(value, d.height(value))
}

// PixelOf returns where a point is drawn, brought within the frame.
func (d *Drawing) PixelOf(p plot.Point) mgl32.Vec2 {
	at := d.place(p).pixel()
	at[1] = mgl32.Clamp(at[1], d.frame.Min[1], d.frame.Max[1])
	return at
}

// BallAt returns the path whose ball is uppermost at a pixel.
func (d *Drawing) BallAt(pixel mgl32.Vec2) (path int, found bool) {
	for _, b := range d.balls {
		if b.At.Sub(pixel).Len() <= b.Radius {
			path, found = b.path, true
		}
	}
	return path, found
}

// StartAt returns the uppermost path that starts at a pixel. Before its first step, its ball counts too.
func (d *Drawing) StartAt(pixel mgl32.Vec2) (path int, found bool) {
	for _, start := range d.starts {
		onBall, isBall := d.BallAt(pixel)
		if start.at.Sub(pixel).Len() <= ballRadius*d.pen.Unit || isBall && onBall == start.path && d.state.Step == 0 {
			path, found = start.path, true
		}
	}
	return path, found
}
