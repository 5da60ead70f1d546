package loaded

import (
	"cmp"
	"slices"

	"errorscape/internal/scene"
)

// Plot is one of the plots that a scene shows side by side.
type Plot struct {
	// Scene has this plot alone, with the camera and the picture of the whole. Its paths keep their numbers.
	Scene Scene
	// Heading is text like a title's, such as "η = 0.1". It is empty for a formula with no title, which heads itself.
	Heading string
	// Source is an index into [Scene.Sources].
	Source int
	// Paths has, for each of the scene's paths, its index in that source's.
	Paths []int
	// Selected is true of one plot: the one that the panel follows.
	Selected bool
}

// HasSeveralPlots reports whether the scene is split or holds others. An edit may leave a split with only one plot.
func (s Scene) HasSeveralPlots() bool { return s.Split.By != "" || len(s.Others) > 0 }

// Sources returns the scene without the others that it holds, and then each of those.
func (s Scene) Sources() []Scene {
	others := s.Others
	s.Others = nil
	return append([]Scene{s}, others...)
}

// WithSource replaces one of the [Scene.Sources].
func (s Scene) WithSource(index int, source Scene) Scene {
	if index == 0 {
		source.Others = s.Others
		return source
	}
	s.Others = slices.Clone(s.Others)
	s.Others[index-1] = source
	return s
}

// Plots returns the plots of each source in turn. There is at least one, and for most scenes just the scene itself.
func (s Scene) Plots() []Plot {
	if !s.HasSeveralPlots() {
		return []Plot{{Scene: s, Paths: everyIndex(s.Paths), Selected: true}}
	}
	plots := s.divided()
	plots = plots[:min(len(plots), scene.MaxPlots)]
	plots[s.selectedAmong(plots)].Selected = true
	for i := range plots {
		plots[i].Scene = s.viewing(plots[i])
	}
	return plots
}

// CanShowLesson reports whether any source has one. The place in it belongs to the whole scene.
func (s Scene) CanShowLesson() bool {
	return slices.ContainsFunc(s.Sources(), func(source Scene) bool { return source.Traits().HasLesson })
}

// PanelScene returns that of the plot which the panel is about.
func (s Scene) PanelScene() Scene {
	plots := s.Plots()
	return plots[s.panelAmong(plots)].Scene
}

// panelAmong returns the index of the selected plot, or if that cannot have the panel then of the first that can.
func (s Scene) panelAmong(plots []Plot) int {
	selected := slices.IndexFunc(plots, func(p Plot) bool { return p.Selected })
	hasPanel := func(p Plot) bool { return p.Scene.Picture.Panel == s.Picture.Panel }
	if first := slices.IndexFunc(plots, hasPanel); first >= 0 && !hasPanel(plots[selected]) {
		return first
	}
	return selected
}

// divided returns every plot, however many, with the view of its own source.
func (s Scene) divided() (plots []Plot) {
	for index, source := range s.Sources() {
		for _, plot := range splitOf(source) {
			plot.Source = index
			if len(s.Others) > 0 {
				plot.Heading = joinHeadings(source.ownHeading(index), plot.Heading)
			}
			plots = append(plots, plot)
		}
	}
	return plots
}

// FigureTitle returns the title above all the plots. Among several sources it is empty if it only names the first.
func (s Scene) FigureTitle() string {
	if len(s.Others) > 0 && !s.titlesFigure() {
		return ""
	}
	return s.Words().Title()
}

// titlesFigure reports whether the title is more than a name for the scene's own plot.
func (s Scene) titlesFigure() bool {
	if s.Heading != "" {
		return s.Title != s.Heading
	}
	return !s.Quoted.Has(s.Title) && s.Title != s.Definition().Defaults().Title
}

// ownHeading names the source with an index.
func (s Scene) ownHeading(index int) string {
	if index == 0 && s.titlesFigure() {
		s.Title = s.Definition().Defaults().Title
		if s.builtIn != nil && s.Quoted.Has(s.builtIn.Title) {
			s.Title = s.builtIn.Title
		}
	}
	return cmp.Or(s.Heading, s.Words().Title())
}

func joinHeadings(ofSource, ofSplit string) string {
	if ofSource == "" || ofSplit == "" {
		return ofSource + ofSplit
	}
	return ofSource + ", " + ofSplit
}

func (s Scene) selectedAmong(plots []Plot) int {
	if s.Picture.Plot > 0 {
		return min(s.Picture.Plot, len(plots)) - 1
	}
	hasPath := func(p Plot) bool { return p.Source == 0 && slices.Contains(p.Paths, max(s.Picture.Path-1, 0)) }
	return max(slices.IndexFunc(plots, hasPath), 0)
}

// viewing returns a plot's scene as the whole shows it. Its labels and its selected path are those of its source.
func (s Scene) viewing(plot Plot) Scene {
	one := plot.Scene
	own := one.Picture
	one.Split = scene.Split{}
	one.Heading = ""
	one.Tour = nil
	one.Camera = s.Camera
	one.Picture = s.Picture
	one.Picture.Plot = 0
	one.Picture.Labels = own.Labels
	one.Picture.Path = slices.Index(plot.Paths, own.Path-1) + 1
	if one.Traits().HasLesson {
		one.Lesson.Cycle, one.Lesson.Step = s.Lesson.Cycle, s.Lesson.Step
		one.Lesson.HoldBack, one.Lesson.Revealed = s.Lesson.HoldBack, s.Lesson.Revealed
	}
	if one.CheckPanel() != nil {
		one.Picture.Panel = scene.PanelNone
		one.Picture.PanelOnly = false
	}
	return one.WithinPaths()
}

func everyIndex(paths scene.Paths) []int {
	indices := make([]int, len(paths))
	for i := range indices {
		indices[i] = i
	}
	return indices
}
