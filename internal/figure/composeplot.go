package figure

import (
	"image"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/overlay"
	"errorscape/internal/picture"
	"errorscape/internal/scene"
)

// composedPlot is what is left of a plot once its overlay has been drawn.
type composedPlot struct {
	surface picture.Surface
	targets overlay.Targets
	// labels is those of the scene that found a place.
	labels []scene.Label
}

func composePlot(l *plotLayout, frame Frame, view camera.View) (composed composedPlot) {
	p := l.plot
	selected := p.selected(frame)
	paths := overlay.Paths{
		Context: &overlay.Context{
			Pen:    l.pen,
			Plot:   l.content,
			Mesh:   p.mesh,
			View:   view,
			Placer: l.newPlacer(),
			Cache:  &p.overlays,
		},
		Order:    l.content.DrawingOrder(p.Scene.Picture, selected),
		Selected: selected,
		Step:     frame.Step,
		Arrows:   p.Scene.Picture.HasArrows(),
		Solid:    p.shows(scene.PartSolids),
		Shadows:  p.shows(scene.PartShadows),
	}
	l.pen.Clipped(l.viewport, func() {
		composed.targets, composed.labels = l.drawOnSurface(paths)
		l.drawAroundSurface(frame, l.framing.spills(view, 30*l.pen.Unit))
	})

	composed.surface = picture.Surface{Viewport: pixelsOf(l.viewport), View: view, Backdrop: l.backdrop(frame, view)}
	if p.Scene.Picture.Field {
		composed.surface.Ribbons = []picture.Ribbon{overlay.GradientField(paths.Context)}
	}
	paths.AddTo(&composed.surface, composed.targets, frame.Draft)
	return composed
}

func pixelsOf(r draw.Rect) image.Rectangle {
	return image.Rect(int(r.Min[0]), int(r.Min[1]), int(r.Max[0]), int(r.Max[1]))
}

// drawOnSurface draws what moves with the camera. Labels that are drawn earlier get the better places.
func (l *plotLayout) drawOnSurface(paths overlay.Paths) (overlay.Targets, []scene.Label) {
	p, c := l.plot, paths.Context
	if p.shows(scene.PartAxes) {
		l.axes.Draw(c.View, c.Placer)
	}
	overlay.DrawDeadUnitLabel(c)
	if p.shows(scene.PartPaths) {
		overlay.DrawCentre(c)
	}
	targets := paths.Draw()
	labels := overlay.DrawFlags(c, p.Scene.Picture.Labels, paths.Order)
	p.basins.drawMarks(c)
	if p.shows(scene.PartContours) && p.basins.shown == nil {
		overlay.DrawContourLabels(c, theme.MapNamed(p.Scene.Picture.Colours))
	}
	return targets, labels
}

// drawAroundSurface draws the words, the legend and the colour bar.
// If veiled, each has a ground of its own that keeps it legible with the surface behind it.
func (l *plotLayout) drawAroundSurface(frame Frame, veiled bool) {
	u := l.pen.Unit
	veil := func(r draw.Rect) {
		if veiled {
			l.pen.Fill(r, theme.Fade(l.pen.Theme.Background, 0.9), 8*u)
		}
	}
	for _, words := range l.wordRects() {
		veil(words.Inset(-10*u, -6*u))
	}
	l.title.Draw()
	l.legend.Draw(legend.State{
		Step:         frame.Step,
		Selected:     l.plot.selected(frame),
		MarkSelected: frame.Controls,
		Veiled:       veiled,
	})
	if l.plot.shows(scene.PartColourBar) && l.colourBar.Legible() {
		veil(l.colourBar.Inset(-10*u, -10*u))
		l.colourBar.Draw(l.viewport, l.plot.clipped())
	}
	l.caption.Draw()
}
