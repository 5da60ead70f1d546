package figure

import (
	"context"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/legend"
	"errorscape/internal/parallel"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
)

// Composition is a frame that has been drawn as data. It knows what is where, and more may be drawn over it.
type Composition struct {
	Layout Layout
	// Canvas holds all that lies over the surfaces. The figure's next composition takes it over.
	Canvas *draw.Canvas

	figure *Figure
	frame  Frame
	// plots is empty if the panel fills the picture.
	plots []composedPlot
}

// Compose computes the heights that a frame needs, and draws it. The layout must have been arranged since the last
// Adopt, for a frame that differs from this one in no more than its pose and step.
func (f *Figure) Compose(frame Frame, layout Layout) (*Composition, error) {
	return f.compose(parallel.Now(), frame, layout)
}

// Still arranges and composes a frame to be saved. It first finishes the map of basins, which a window does meanwhile.
func (f *Figure) Still(ctx context.Context, frame Frame) (*Composition, error) {
	for _, p := range f.Plots {
		if err := p.finishBasins(ctx, frame); err != nil {
			return nil, err
		}
	}
	job := parallel.Now()
	job.Context = ctx
	return f.compose(job, frame, f.Arrange(frame))
}

func (f *Figure) compose(job parallel.Job, frame Frame, layout Layout) (*Composition, error) {
	if err := f.showMoments(job, frame, layout); err != nil {
		return nil, err
	}
	f.canvas.Reset()
	c := &Composition{Layout: layout, Canvas: f.canvas, figure: f, frame: frame}
	for _, l := range layout.plots {
		c.plots = append(c.plots, composePlot(l, frame, l.view(frame, layout.Framing)))
	}
	switch {
	case layout.chart != nil:
		c.drawChartPanel()
	case layout.Panel.W() > 0:
		f.Panel.drawLesson(frame, &layout)
	}
	layout.panelCaption.Draw()
	return c, nil
}

// showMoments computes the surfaces that a frame draws, or cuts a section from.
func (f *Figure) showMoments(job parallel.Job, frame Frame, layout Layout) error {
	if _, cuts := layout.chart.(sectionPanel); cuts && frame.FullPanel && f.Plot.interpolatesSection() {
		return f.Plot.showMoment(job, f.Plot.moment(f.Panel.pattern(frame), frame), frame.Hurried)
	}
	for _, l := range layout.plots {
		if !l.plot.needsGrid() {
			continue
		}
		if err := l.plot.showMoment(job, l.plot.moment(l.pattern, frame), frame.Hurried); err != nil {
			return err
		}
	}
	return nil
}

// Picture returns the composition with all that has been drawn on its canvas so far.
func (c *Composition) Picture() *picture.Picture {
	p := &picture.Picture{
		Size:       c.frame.Size,
		Background: c.background(),
		Overlay:    c.Canvas.List(),
		Draft:      c.frame.Draft,
		InMotion:   c.frame.InMotion,
	}
	for _, composed := range c.plots {
		if composed.curve == nil {
			p.Surfaces = append(p.Surfaces, composed.surface)
		}
	}
	return p
}

// background is a lesson's ground, since a clear is far cheaper than a blended rectangle.
// The plots cover it with their own.
func (c *Composition) background() color.NRGBA {
	colours := c.Layout.pen.Theme
	switch {
	case c.frame.Transparent:
		return color.NRGBA{}
	case c.Layout.chart != nil, c.Layout.Panel.W() == 0:
		return colours.Background
	}
	return colours.Panel
}

// legend returns the first plot's, as it was drawn. It may be empty.
func (c *Composition) legend() *legend.Legend {
	if inPanel := c.Layout.panelLegend(); inPanel != nil {
		return inPanel
	}
	return &c.first().surround.legend
}

// first returns the first plot, or an empty one if the panel fills the picture.
func (c *Composition) first() *composedPlot {
	if len(c.plots) == 0 {
		return &composedPlot{}
	}
	return &c.plots[0]
}

// Covers reports whether the first plot's legend, its inset or a pointer to a ball is at a pixel.
func (c *Composition) Covers(pixel mgl32.Vec2) bool {
	_, _, onPointer := c.first().pointers.At(pixel)
	return onPointer || c.legend().Contains(pixel) || c.first().surround.onInset(pixel)
}

// Inset returns the first plot's card with the small map. It is empty unless the view is close.
func (c *Composition) Inset() draw.Rect { return c.first().surround.inset.Rect }

// PlaceAt returns the x and y in the first plot's box that its small map shows at a pixel,
// or those of the ball whose pointer is there.
func (c *Composition) PlaceAt(pixel mgl32.Vec2) (place mgl32.Vec2, found bool) {
	if s := &c.first().surround; s.onInset(pixel) {
		return s.inset.smallMap.PlaceAt(pixel)
	}
	_, place, found = c.first().pointers.At(pixel)
	return place, found
}

// PathAt returns the path of the first plot whose legend row, pointer or ball is at a pixel.
func (c *Composition) PathAt(pixel mgl32.Vec2) (index int, found bool) {
	if index, found = c.legend().PathAt(pixel, c.frame.Selected); found {
		return index, true
	}
	if index, _, found = c.first().pointers.At(pixel); found || c.Covers(pixel) {
		return index, found
	}
	return c.first().picker().BallAt(pixel)
}

// StartAt returns a path of the first plot that starts at a pixel, the selected one for choice.
func (c *Composition) StartAt(pixel mgl32.Vec2) (index int, found bool) {
	return c.first().picker().StartAt(pixel)
}

// DrawReadout marks a pixel, and shows beside it the point of the first plot's surface that is there.
func (c *Composition) DrawReadout(pixel mgl32.Vec2, point plot.Point) {
	if len(c.plots) == 0 {
		return
	}
	// The usual digits tell pixels apart until one unit of the box is so many units on screen.
	const usualScale = 1000
	l, view := c.Layout.plots[0], c.first().surface.View
	moreDigits := 0
	if !l.plot.isCurve() {
		magnified := float64(view.Focal() / view.Distance / l.pen.Unit / usualScale)
		moreDigits = int(math.Ceil(math.Log10(max(magnified, 1))))
	}
	legend.DrawReadout(l.axes, l.room, pixel, point, l.content.Variables(), moreDigits)
}
