package figure

import (
	"context"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/descent"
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
	for _, l := range layout.plots {
		if err := l.plot.showMoment(job, l.plot.moment(l.pattern, frame), frame.Hurried); err != nil {
			return nil, err
		}
	}
	f.canvas.Reset()
	c := &Composition{Layout: layout, Canvas: f.canvas, figure: f, frame: frame}
	for _, l := range layout.plots {
		c.plots = append(c.plots, composePlot(l, frame, l.view(frame, layout.Framing)))
	}
	switch {
	case layout.descent != nil:
		c.drawDescentPanel()
	case layout.Panel.W() > 0:
		f.Panel.drawLesson(frame, &layout)
	}
	layout.panelCaption.Draw()
	return c, nil
}

func (c *Composition) drawDescentPanel() {
	l, p := &c.Layout, c.figure.Plot
	if !c.frame.FullPanel {
		thickness := l.descent.Unit()
		divider := draw.Rect{Min: l.Panel.Min, Max: l.Figure.Max.Add(mgl32.Vec2{thickness, thickness})}
		c.Canvas.Fill(divider.Snapped(), l.pen.Theme.Rule, 0)
	}
	l.descent.Draw(l.Panel, descent.State{
		Step:        c.frame.Step,
		Order:       c.content().DrawingOrder(p.Scene.Picture, p.selected(c.frame)),
		Interactive: c.frame.Controls,
		Arrows:      p.Scene.Picture.HasArrows(),
	})
}

// Picture returns the composition with all that has been drawn on its canvas so far.
func (c *Composition) Picture() *picture.Picture {
	p := &picture.Picture{
		Size:       c.frame.Size,
		Background: c.background(),
		Overlay:    c.Canvas.List(),
		Draft:      c.frame.Draft,
	}
	for _, composed := range c.plots {
		p.Surfaces = append(p.Surfaces, composed.surface)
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
	case c.Layout.descent != nil, c.Layout.Panel.W() == 0:
		return colours.Background
	}
	return colours.Panel
}

// PathAt returns the path of the first plot whose legend row or ball is at a pixel.
func (c *Composition) PathAt(pixel mgl32.Vec2) (index int, found bool) {
	index, found = c.Layout.legend().PathAt(pixel, c.frame.Selected)
	if found || len(c.plots) == 0 {
		return index, found
	}
	return c.plots[0].targets.BallAt(pixel)
}

// StartAt returns a path of the first plot that starts at a pixel, the selected one for choice.
func (c *Composition) StartAt(pixel mgl32.Vec2) (index int, found bool) {
	if len(c.plots) == 0 {
		return 0, false
	}
	return c.plots[0].targets.StartAt(pixel)
}

// DrawReadout marks a pixel, and shows beside it the point of the first plot's surface that is there.
func (c *Composition) DrawReadout(pixel mgl32.Vec2, point plot.Point) {
	if len(c.plots) > 0 {
		first := c.Layout.plots[0]
		legend.DrawReadout(first.axes, first.room, pixel, point)
	}
}
