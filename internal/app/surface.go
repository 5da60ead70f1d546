package app

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// drawSurfacePage has the formula, the ranges and what is drawn on the surface.
func (a *app) drawSurfacePage(w *widgets, header, body canvas.Rect) {
	s, u := a.document.scene, w.unit
	room := header.CutLeft(78 * u)
	w.chooser(room, s.Picture.Colours, nil, "Choose the colours", func() { a.pickColours(room) })
	w.toggle(header.CutLeft(44*u), "Log", "A logarithmic height (J)", a.heightScale() == scene.ScaleLog, a.toggleLog)
	w.toggle(header.CutLeft(52*u), "Field", "The gradient all over the surface (G)", s.Picture.Field, a.toggleField)
	w.toggle(header.CutLeft(64*u), "Basins", "Where does each start end? (K)", s.Picture.Basins, a.toggleBasins)
	w.toggle(header.CutLeft(66*u), "Arrows", "Gradient, momentum and step at the selected ball (U)", s.Picture.HasArrows() && !s.HasModel(), a.toggleArrows)
	w.button(header.CutLeft(48*u), word("Map"), "The contour map from the top (T)", false, a.navigator.top)

	height := body.H() / 3
	a.formulaBox(w, body.CutTop(height))
	a.rangeFields(w, body.CutBottom(height))
	switch s = a.document.scene; { // which the typing may have changed
	case a.drawer.draft.err != nil:
		a.drawDraftError(w, body)
	case len(s.Files.Metrics) > 1:
		a.metricChooser(w, body)
	case s.HasNetwork() || len(s.Surface.Parameters) == 0:
		body.CutLeft(36 * u)
		w.note(body, w.theme.Muted, formulaHint)
	default:
		a.parameterSliders(w, body)
	}
}

// metricChooser picks the height of a stored grid that has several.
func (a *app) metricChooser(w *widgets, row canvas.Rect) {
	files := a.document.scene.Files
	names := files.Metrics.Names()
	w.labelled(&row, "Height")
	room := row.CutLeft(190 * w.unit)
	shown := w.canvas.Shorten(w.font(), files.Grid.Metric(), room.W()-36*w.unit)
	w.chooser(room, shown, nil, "What the surface measures", func() {
		a.openMenu(menu{
			width: 220, count: len(names), chosen: slices.Index(files.Metrics, files.Grid),
			row:    func(i int) (notation.Node, string) { return notation.Word(names[i]), "" },
			choose: func(i int) { a.edit(a.document.scene.WithMetric(names[i])) },
		}, room)
	})
}

func (a *app) parameterSliders(w *widgets, row canvas.Rect) {
	s := a.document.scene
	names := s.Formula().Parameters()
	width := max(row.W()/float32(max(len(names), 3)), 150*w.unit)
	w.count += 100 // past the ranges, however many these are
	w.scrolled("parameters", row.Inset(0, -2*w.unit), mgl32.Vec2{width*float32(len(names)) - 1, 0}, func(origin mgl32.Vec2) {
		for i, name := range names {
			value := s.Surface.Parameters[name]
			reach := max(5, 2*value, -2*value)
			a.slider(w, canvas.XYWH(origin[0]+float32(i)*width, row.Min[1], width, row.H()), name, number{
				name: "parameter " + name, tip: "The formula's " + name, value: value, reshapes: true,
				with: func(value float64) (loaded.Scene, error) { return a.document.scene.WithParameter(name, value) },
				drag: func(from, distance float64) float64 {
					return roundedWithin(from+distance*max(1, from, -from)/50, max(1, from, -from))
				},
			}, track{-reach, reach, evenly})
		}
	})
}

func (a *app) scale(axis int) plot.Scale {
	box := a.figure.Terrain.Box
	return [...]plot.Scale{box.X, box.Y, box.Z}[axis]
}

// axisDrag moves a value by the width that its axis had when the drag began, in 300 units.
func (a *app) axisDrag(axis int) func(from, distance float64) float64 {
	return func(from, distance float64) float64 {
		f := &a.drawer.field
		if f.track == (track{}) {
			f.track = track{lo: a.scale(axis).Lo, hi: a.scale(axis).Hi}
		}
		width := f.track.hi - f.track.lo
		return roundedWithin(from+distance*width/300, width)
	}
}

func rangeOf(s *loaded.Scene, axis int) *[]float64 {
	return [...]*[]float64{&s.Surface.X.Range, &s.Surface.Y.Range, &s.Surface.Z.Range}[axis]
}

// ends is an axis's range in the document, or the one that was chosen for it.
func (a *app) ends(axis int) []float64 {
	if own := *rangeOf(&a.document.scene, axis); own != nil {
		return slices.Clone(own)
	}
	return []float64{notation.Round(a.scale(axis).Lo, 12), notation.Round(a.scale(axis).Hi, 12)}
}

func (a *app) rangeFields(w *widgets, row canvas.Rect) {
	u := w.unit
	for axis, name := range []string{"x", "y", "z"} {
		w.labelled(&row, a.rangeName(axis, name))
		row.CutLeft(6 * u)
		for end, value := range a.ends(axis) {
			if end == 1 {
				w.label(row.CutLeft(26*u), "to")
			}
			a.numberField(w, w.nextID(), row.CutLeft(70*u).Inset(0, 3*u), w.screen, number{
				name: name + " range, " + []string{"low", "high"}[end] + " end", tip: "Drag sideways, or click and type", value: value, reshapes: true, drag: a.axisDrag(axis),
				with: func(value float64) (loaded.Scene, error) { return a.withEnd(axis, end, value) },
			})
		}
		row.CutLeft(20 * u)
	}
	row.Min[0] -= 14 * u
	w.toggle(row.CutLeft(54*u), "Auto", "Let the height's range suit the surface", a.document.scene.Surface.Z.Range == nil, a.toggleFixedHeight)
}

// withEnd moves one end of a range. An end that is typed past the other takes that along, so that the two can be typed in any order.
func (a *app) withEnd(axis, end int, value float64) (loaded.Scene, error) {
	s, ends := a.document.scene, a.ends(axis)
	width := ends[1] - ends[0]
	if ends[end] = value; ends[0] >= ends[1] && !a.drawer.field.dragging {
		ends[1-end] = value + float64(1-2*end)*width
	}
	*rangeOf(&s, axis) = ends
	if axis == 2 {
		s.Surface.Z.Scale = a.heightScale()
	}
	if err := scene.CheckRange(ends); err != nil || !s.HasFunction() || a.drawer.field.dragging {
		return s, err
	}
	if restarted, moved := s.WithoutLostStarts(); moved {
		a.notify("The paths were all outside, and now start in the plot")
		return restarted.Refitted(a.document.scene).Suited(), nil
	}
	return s, nil
}

func (a *app) toggleFixedHeight() {
	s := a.document.scene
	if s.Surface.Z.Range != nil {
		s.Surface.Z.Range = nil
		a.edit(s, nil)
		return
	}
	s.Surface.Z.Range, s.Surface.Z.Scale = a.ends(2), a.heightScale()
	a.edit(s, scene.CheckRange(s.Surface.Z.Range))
}

// heightScale is the document's, or the one that was chosen for it.
func (a *app) heightScale() string {
	return cmp.Or(a.document.scene.Surface.Z.Scale, a.figure.Scene.Surface.Z.Scale)
}

func (a *app) toggleLog() {
	s := a.document.scene
	other := map[string]string{scene.ScaleLinear: scene.ScaleLog, scene.ScaleLog: scene.ScaleLinear}
	s.Surface.Z.Scale = other[a.heightScale()]
	a.edit(s, nil)
}

func (a *app) toggleField()  { a.document.scene.Picture.Field = !a.document.scene.Picture.Field }
func (a *app) toggleBasins() { a.document.scene.Picture.Basins = !a.document.scene.Picture.Basins }
func (a *app) toggleArrows() {
	if a.document.scene.HasModel() {
		a.notify(scene.NoArrows)
		return
	}
	a.document.scene.Picture.Arrows = new(!a.document.scene.Picture.HasArrows())
}

func (a *app) pickColours(over canvas.Rect) {
	names := theme.MapNames()
	a.openMenu(menu{
		width: 150, count: len(names), chosen: slices.Index(names, a.document.scene.Picture.Colours),
		row:    func(i int) (notation.Node, string) { return notation.Word(names[i]), "" },
		choose: func(i int) { a.document.scene.Picture.Colours = names[i] },
	}, over)
}
