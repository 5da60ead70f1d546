package figure

import (
	"image/color"

	"errorscape/internal/draw"
	"errorscape/internal/parallel"
	"errorscape/internal/picture"
	"errorscape/internal/scene"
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
func (f *Figure) Still(job parallel.Job, frame Frame) (*Composition, error) {
	for _, p := range f.Plots {
		if err := p.finishBasins(job, frame); err != nil {
			return nil, err
		}
	}
	frame.saved = true
	layout := f.Arrange(frame)
	if err := f.checkFit(layout); err != nil {
		return nil, scene.Invalid(err)
	}
	return f.compose(job, frame, layout)
}

func (f *Figure) compose(job parallel.Job, frame Frame, layout Layout) (*Composition, error) {
	if err := f.showMoments(job, frame, layout); err != nil {
		return nil, err
	}
	f.canvas.Reset()
	c := &Composition{Layout: layout, Canvas: f.canvas, figure: f, frame: frame}
	for _, l := range layout.plots {
		c.plots = append(c.plots, composePlot(l, frame, l.view(frame, layout.plots[0])))
	}
	if layout.multiples != nil {
		layout.multiples.draw(frame)
	}
	switch {
	case layout.chart != nil:
		c.drawChartPanel()
	case layout.Panel.W() > 0:
		if layout.multiples != nil && !frame.Transparent {
			f.canvas.Fill(layout.Panel, layout.pen.Theme.Panel, 0)
		}
		f.Panel.drawLesson(frame, &layout)
	}
	layout.panelCaption.Draw()
	if layout.pen.OnPage() {
		c.drawDesk()
	}
	return c, nil
}

// showMoments computes the surfaces that a frame draws, or cuts a section from.
func (f *Figure) showMoments(job parallel.Job, frame Frame, layout Layout) error {
	if _, cuts := layout.chart.(sectionPanel); cuts && frame.FullPanel && f.Panel.plot.interpolatesSection() {
		p := f.Panel.plot
		return p.showMoment(job, p.moment(p.pattern(frame), frame), frame.haste())
	}
	for _, l := range layout.plots {
		if !l.plot.needsGrid() {
			continue
		}
		if err := l.plot.showMoment(job, l.plot.moment(l.pattern, frame), frame.haste()); err != nil {
			return err
		}
	}
	return nil
}

// Picture returns the composition with all that has been drawn on its canvas so far.
func (c *Composition) Picture() *picture.Picture {
	page, dpi := c.figure.Scene.Picture.PageOf(c.frame.Size)
	p := &picture.Picture{
		Size:       c.frame.Size,
		DPI:        dpi,
		Inches:     [2]float64{page.Width, page.Height},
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
// One plot covers it with its own, but several leave gaps.
func (c *Composition) background() color.NRGBA {
	colours := c.Layout.pen.Theme
	switch {
	case c.frame.Transparent:
		return color.NRGBA{}
	case c.Layout.chart != nil, c.Layout.Panel.W() == 0, c.Layout.multiples != nil:
		return colours.Background
	}
	return colours.Panel
}
