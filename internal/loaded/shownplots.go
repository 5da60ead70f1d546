package loaded

import (
	"cmp"
	"maps"
	"slices"

	"errorscape/internal/scene"
)

// WithShownPlots returns the scene for a saved picture. It is given each of [Scene.Plots] with the ranges that were
// chosen for it, and without what the picture does not show. The split stays if it gives those very plots. Otherwise
// each plot becomes a source of its own.
func (s Scene) WithShownPlots(shown []Scene) Scene {
	if !s.HasSeveralPlots() {
		return shown[0]
	}
	plots := s.Plots()
	apart := s.asSources(plots, shown)
	if len(s.Others) > 0 {
		return apart
	}
	split := s.asSplit(plots, apart)
	if slices.EqualFunc(split.Plots(), apart.Plots(), drawnAlike) {
		return split
	}
	return apart
}

// asSources makes a source of each plot.
func (s Scene) asSources(plots []Plot, shown []Scene) Scene {
	selected := slices.IndexFunc(plots, func(plot Plot) bool { return plot.Selected })
	sources := slices.Clone(shown)
	for i := range sources {
		sources[i].Heading = plots[i].Heading
		sources[i].Title = plots[i].Heading
		if i > 0 {
			sources[i].Scene = scene.Held(sources[i].Scene)
		}
	}
	whole := sources[0]
	whole.Others = sources[1:]
	if s.Picture.Shows(scene.PartTitle) {
		whole.Title = cmp.Or(s.FigureTitle(), whole.Title)
	}
	whole.Picture.Plot = 0
	if selected > 0 {
		whole.Picture.Plot = selected + 1
	}
	// Each plot has only as much of the figure's view as it can show.
	followed := shown[s.panelAmong(plots)]
	whole.Picture.Inputs, whole.Picture.Chain = followed.Picture.Inputs, followed.Picture.Chain
	whole.Picture.Panel, whole.Picture.PanelOnly = followed.Picture.Panel, followed.Picture.PanelOnly
	if whole.CanShowLesson() {
		whole.Lesson.Cycle, whole.Lesson.Step = followed.Lesson.Cycle, followed.Lesson.Step
		whole.Lesson.HoldBack, whole.Lesson.Revealed = followed.Lesson.HoldBack, followed.Lesson.Revealed
	}
	for _, one := range shown {
		if step := one.Picture.Step; step != nil && (whole.Picture.Step == nil || *step > *whole.Picture.Step) {
			whole.Picture.Step = step
		}
	}
	return whole
}

// asSplit gathers the paths and the rates of a split's plots in one source again.
func (s Scene) asSplit(plots []Plot, apart Scene) Scene {
	split := apart
	split.Others = nil
	split.Split = s.Split
	split.Heading = ""
	split.Title = apart.FigureTitle()
	split.Training.Rates = map[string]float64{}
	numbered := map[int]scene.Path{}
	selectedNumber := 0
	for i, source := range apart.Sources() {
		maps.Copy(split.Training.Rates, source.Training.Rates)
		for index, path := range source.Paths {
			path.Number = source.Paths.NumberOf(index)
			numbered[path.Number] = path
		}
		if plots[i].Selected && source.Picture.Path > 0 {
			selectedNumber = source.Paths.NumberOf(source.Picture.Path - 1)
		}
	}
	split.Paths = scene.Paths{}
	for _, number := range slices.Sorted(maps.Keys(numbered)) {
		path := numbered[number]
		if number == split.Paths.NumberOf(len(split.Paths))+1 {
			path.Number = 0
		}
		split.Paths = append(split.Paths, path)
	}
	split.Picture.Path = split.Paths.Numbered(selectedNumber) + 1
	return split.WithKindDefaults()
}

// drawnAlike reports whether two plots differ in nothing that a picture could show.
func drawnAlike(a, b Plot) bool {
	return a.Heading == b.Heading && a.Selected == b.Selected && sameText(asDrawn(a.Scene), asDrawn(b.Scene))
}

// asDrawn gives each path its own rate, and spells the rest of a plot's scene in one way.
func asDrawn(s Scene) Scene {
	drawn := s
	drawn.Title = ""
	drawn.Picture.Path = max(s.Picture.Path, 1)
	drawn.Paths = s.Paths.With(scene.EveryPath, func(p *scene.Path) { p.Rate = new(s.DescentOf(*p).Rate) })
	if !s.Picture.HasLesson() && !s.Picture.Basins {
		drawn.Training.Rate, drawn.Training.Rates = nil, nil
	}
	return drawn
}
