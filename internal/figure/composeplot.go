package figure

import (
	"image"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/figure/curve"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/locator"
	"errorscape/internal/figure/overlay"
	"errorscape/internal/parallel"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// composedPlot is what is left of a plot once its overlay has been drawn.
type composedPlot struct {
	// curve is nil unless the plot is one, in place of its surface.
	curve   *curve.Drawing
	surface picture.Surface
	targets overlay.Targets
	// labels is those of the scene that found a place.
	labels   []scene.Label
	surround surround
	pointers locator.Pointers
}

func composePlot(l *plotLayout, frame Frame, view camera.View) (composed composedPlot) {
	p := l.plot
	if p.isCurve() {
		return composeCurve(l, frame)
	}
	selected := p.selected(frame)
	composed.surround = l.surround(frame, view)
	paths := overlay.Paths{
		Context: &overlay.Context{
			Pen:    l.pen,
			Plot:   l.content,
			Mesh:   p.mesh,
			View:   view,
			Placer: l.newPlacer(&composed.surround),
			Cache:  &p.overlays,
		},
		Order:    l.content.DrawingOrder(p.Scene.Picture, selected),
		Selected: selected,
		Step:     frame.Step,
		Arrows:   p.showsArrows(frame),
		Solid:    p.shows(scene.PartSolids),
		Shadows:  p.shows(scene.PartShadows),
		Draft:    frame.Draft,
		Fading:   frame.InMotion,
	}
	composed.surface = picture.Surface{Viewport: pixelsOf(l.viewport), View: view}
	gaps := p.gaps.of(gapsKey{p.mesh, view, l.pen.Unit})
	awaitBackdrop := l.startBackdrop(frame, view, &composed.surface.Backdrop)
	l.pen.Clipped(l.viewport, func() {
		s := &composed.surround
		if p.Scene.Picture.Panel == scene.PanelSection && p == p.figure.Panel.plot {
			composed.surface.Ribbons = l.markSection(paths.Context, frame)
		}
		composed.targets, composed.labels = l.drawOnSurface(paths)
		l.pen.Faded(s.closeness, func() { composed.pointers = l.drawPointers(paths, s) })
		l.drawValues(paths, gaps, s.closeness)
		l.drawSurround(frame, s)
		awaitBackdrop()
		composed.surface.Backdrop.Contours = p.contours(&l.content.Box.Z, gaps, view.Parallel == 1)
		l.pen.Faded(s.closeness, func() { l.drawInset(s.inset, paths, &composed.surface.Backdrop) })
	})

	if p.Scene.Picture.Field {
		composed.surface.Ribbons = append(composed.surface.Ribbons, overlay.GradientField(paths.Context))
	}
	if p.showsPenaltyContours() {
		ribbons := overlay.PenaltyRibbons(paths.Context, p.shows(scene.PartContours))
		composed.surface.Ribbons = append(composed.surface.Ribbons, ribbons...)
	}
	paths.AddTo(&composed.surface, composed.targets)
	return composed
}

// startBackdrop fills a backdrop in: on another goroutine if a close mesh has to be made for it, and otherwise at once.
func (l *plotLayout) startBackdrop(frame Frame, view camera.View, into *picture.Backdrop) (await func()) {
	fill := func() { *into = l.backdrop(frame, view) }
	if l.plot.mesher.HasWork(view, frame.Draft) {
		return parallel.Go(fill).Wait
	}
	fill()
	return func() {}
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
	if p.shows(scene.PartPaths) {
		overlay.DrawMarks(c)
	}
	targets := paths.Draw()
	overlay.DrawDeadUnitLabel(c, targets)
	labels := overlay.DrawFlags(c, p.Scene.Picture.Labels, paths.Order)
	p.basins.drawMarks(c)
	if p.showsPenaltyContours() {
		overlay.DrawPenaltyKey(c, paths.Order)
	}
	return targets, labels
}

func (l *plotLayout) drawPointers(paths overlay.Paths, s *surround) locator.Pointers {
	if !l.plot.shows(scene.PartLocator) {
		return nil
	}
	pointers := locator.NewPointers(paths, s.covered())
	pointers.Draw(l.pen, paths.Placer)
	return pointers
}

// drawValues writes the heights on a whole map's contours, and in a close view the values of some lines.
func (l *plotLayout) drawValues(paths overlay.Paths, gaps plot.ContourGaps, closeness float32) {
	p := l.plot
	values := locator.Values{
		Paths:   paths,
		Axes:    p.shows(scene.PartAxes),
		Heights: p.showsHeightContours() && p.basins.shown == nil,
		Colours: l.heightColours(),
		Gaps:    gaps,
		Chosen:  p.chosenLevels(),
	}
	if values.Heights {
		l.pen.Faded(1-2*closeness, func() { overlay.DrawContourLabels(paths.Context, values.Colours, values.Chosen) })
	}
	l.pen.Faded(2*closeness-1, values.Draw)
}

// drawSurround draws the words, the legend and the colour bar.
func (l *plotLayout) drawSurround(frame Frame, s *surround) {
	u := l.pen.Unit
	if s.overSurface {
		for _, card := range s.cards {
			l.pen.Ground(card, s.closeness)
		}
	}
	s.title.Draw()
	s.legend.Draw(legend.State{
		Step:         frame.Step,
		Selected:     l.plot.selected(frame),
		MarkSelected: l.marksSelection(frame),
		Borderless:   s.closeness,
	})
	s.caption.Draw()
	if !l.plot.hasColourBar() || !l.colourBar.Legible() {
		return
	}
	l.pen.Faded(1-s.closeness, func() {
		if s.overSurface {
			l.pen.Ground(l.colourBar.Inset(-cardPadding*u, -cardPadding*u), 0)
		}
		l.colourBar.Draw(l.viewport, l.plot.clipped())
	})
}

// marksSelection is true in the window, and among several plots also of the one that a panel is about.
func (l *plotLayout) marksSelection(frame Frame) bool {
	switch panel := l.plot.figure.Panel; {
	case l.cell == nil:
		return frame.Controls
	case frame.Controls:
		return l.cell.lead
	default:
		return panel.Shown() && panel.plot == l.plot
	}
}

func (l *plotLayout) drawInset(i inset, paths overlay.Paths, backdrop *picture.Backdrop) {
	if i.H() == 0 {
		return
	}
	l.pen.Ground(i.Rect, 1)
	if i.colourBar.H() > 0 {
		i.colourBar.Draw(l.viewport, l.plot.clipped())
	}
	if i.smallMap.H() > 0 {
		i.smallMap.Draw(paths, backdrop, &l.plot.locator)
	}
}
