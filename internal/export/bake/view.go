package bake

import (
	"cmp"
	"slices"

	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// joined puts the baked sources side by side, under the view and the tour of the whole.
func (b baker) joined(sources []loaded.Scene) loaded.Scene {
	s := sources[0]
	if isFrozen(b.whole) {
		s = b.withFigureKeys(s, len(sources) > 1)
	}
	s.Camera = b.whole.Camera
	s.Others = nil
	for _, other := range sources[1:] {
		other.Scene = scene.Held(other.Scene)
		s.Others = append(s.Others, other)
	}
	s.Picture.View = b.mended(s.Picture.View, sources)
	s.Tour = slices.Clone(s.Tour)
	for i, stop := range s.Tour {
		s.Tour[i].View = b.mended(stop.View, sources)
	}
	return s
}

// withFigureKeys gives the first frozen plot all that its source had for the whole figure.
func (b baker) withFigureKeys(first loaded.Scene, several bool) loaded.Scene {
	whole := b.whole.Words().Truthful()
	first.Title = cmp.Or(b.whole.FigureTitle(), first.Heading)
	if !several {
		first.Heading = ""
	}
	first.Description = whole.Description
	first.Lesson = whole.Lesson
	first.Picture = whole.Picture
	first.Picture.View = b.ofFirstPlot(whole.Picture.View)
	first.Tour = slices.Clone(whole.Tour)
	for i, stop := range first.Tour {
		first.Tour[i].View = b.ofFirstPlot(stop.View)
	}
	return first
}

// ofFirstPlot turns a view of the first source into one of its first plot, with the same plot selected.
func (b baker) ofFirstPlot(view scene.View) scene.View {
	hasPath := func(shown figure.Shown) bool {
		return shown.Plot.Source == 0 && slices.Contains(shown.Plot.Paths, max(view.Path-1, 0))
	}
	if selected := slices.IndexFunc(b.plots, hasPath); view.Plot == 0 && selected > 0 {
		view.Plot = selected + 1
	}
	first := b.plots[0]
	view.Path = slices.Index(first.Plot.Paths, view.Path-1) + 1
	return view
}

// mended leaves out of a view what none of the baked sources can show. The panel is left to
// [loaded.Scene.WithinPanels].
func (b baker) mended(view scene.View, sources []loaded.Scene) scene.View {
	hasInputs := func(s loaded.Scene) bool {
		s.Picture.Inputs = view.Inputs
		return s.HasNetwork() && s.CheckInputs() == nil
	}
	if !slices.ContainsFunc(sources, hasInputs) { // which may be the names of columns
		view.Inputs = nil
	}
	if !slices.ContainsFunc(sources, func(s loaded.Scene) bool { return s.HeightIsPenalised() }) {
		view.PenaltyContours = false
	}
	// The basins of a slice are not those of its model.
	if !slices.ContainsFunc(b.whole.Sources(), descendsOnPlane) {
		view.Basins = false
	}
	return view
}

// Lost names what a scene shows, at its opening or at a stop of its tour, and its baked form cannot.
func Lost(original, baked loaded.Scene) (names []string) {
	shows := func(s loaded.Scene, has func(scene.View) bool) bool {
		return has(s.Picture.View) || slices.ContainsFunc(s.Tour, func(stop scene.Stop) bool { return has(stop.View) })
	}
	for _, part := range []struct {
		name string
		has  func(scene.View) bool
	}{
		{"the function panel", func(v scene.View) bool { return v.Panel == scene.PanelFunction }},
		{"the penalty's contours", func(v scene.View) bool { return v.PenaltyContours }},
		{"the basins", func(v scene.View) bool { return v.Basins }},
	} {
		if shows(original, part.has) && !shows(baked, part.has) {
			names = append(names, part.name)
		}
	}
	return names
}
