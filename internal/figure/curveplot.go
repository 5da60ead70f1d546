package figure

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/curve"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// isCurve reports whether the plot is drawn in one dimension. It then has no camera, and no colour bar.
func (p *Plot) isCurve() bool { return p.Scene.Curved() }

// arrangeCurve chooses the place of the words that leaves a curve the most room.
func (l *plotLayout) arrangeCurve(area draw.Rect) {
	const widest = 1.9 // times its height, beyond which a chart gains nothing
	size := func(r draw.Rect) float32 { return max(min(r.W(), widest*r.H()), 0) * max(min(r.H(), r.W()), 0) }
	candidates, _ := l.wordArrangements(area)
	l.arrangement = candidates[0]
	for _, candidate := range candidates[1:] {
		if size(candidate.box) > 1.02*size(l.box) {
			l.arrangement = candidate
		}
	}
	if l.box.Min[1] > area.Min[1] {
		l.box.CutTop(12 * l.pen.Unit)
	}
	if l.columnFoot.W() > 0 {
		l.box.CutLeft(24 * l.pen.Unit)
	}
	if size(l.box) < size(area)/16 { // the text leaves no room, so the curve goes behind it
		l.box = area
	}
	if l.hasLegend() {
		l.legend.Rect = l.legendRect
	}
	l.frameBox(&l.content.Box, overhang{})
}

// composeCurve draws a plot that is a curve. All of it is in the display list.
func composeCurve(l *plotLayout, frame Frame) (composed composedPlot) {
	p := l.plot
	composed.surround = surround{title: l.title, legend: l.legend, caption: l.caption}
	picture := p.Scene.Picture
	picture.Transparent = frame.Transparent
	state := p.curveState(l.content, l.pattern, frame)
	state.Conceal = l.concealLoss
	if !frame.Transparent && p.Scene.Picture.HasLesson() && l.cell == nil { // whose ground is the picture's
		l.pen.Fill(l.viewport, l.pen.Theme.Background, 0)
	}
	l.pen.Clipped(l.viewport, func() {
		chart := curve.New(l.pen, curve.Subject{Plot: l.content, Names: l.axes.Names, Picture: picture}, l.box)
		composed.curve = chart.Draw(state)
		l.drawSurround(frame, &composed.surround)
	})
	composed.labels = composed.curve.Labels
	return composed
}

// CurvePoint is the point of a curve that a pointer picks, and where that is drawn.
type CurvePoint struct {
	plot.Point
	Pixel mgl32.Vec2
	// Inside says that the pointer is within the curve's axes. Otherwise the point is the nearest.
	Inside bool
}

// CurveAt returns the point over or under a pixel, if the plot with an index is a curve.
func (c *Composition) CurveAt(index int, pixel mgl32.Vec2) (at CurvePoint, isCurve bool) {
	if index >= len(c.plots) || c.plots[index].curve == nil {
		return at, false
	}
	drawing := c.plots[index].curve
	point := drawing.PointAt(pixel)
	return CurvePoint{Point: point, Pixel: drawing.PixelOf(point), Inside: drawing.Frame().Contains(pixel)}, true
}

// picker finds the balls and the starts of a plot on screen.
type picker interface {
	BallAt(pixel mgl32.Vec2) (path int, found bool)
	StartAt(pixel mgl32.Vec2) (path int, found bool)
}

func (c *composedPlot) picker() picker {
	if c.curve != nil {
		return c.curve
	}
	return c.targets
}

// hasColourBar reports whether the plot's colours have a key.
func (p *Plot) hasColourBar() bool { return p.shows(scene.PartColourBar) && !p.isCurve() }
