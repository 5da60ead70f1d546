package loaded

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"errorscape/assets"
	"errorscape/internal/plural"
	"errorscape/internal/scene"
	"errorscape/internal/scene/tomltext"
	"errorscape/internal/teach/notation/mathtext"
)

// withOthers changes each of the scenes that a scene holds.
func (s Scene) withOthers(change func(Scene) Scene) Scene {
	s.Others = slices.Clone(s.Others)
	for i, other := range s.Others {
		s.Others[i] = change(other)
	}
	return s
}

// data returns the plain data of each source, and withData replaces it.
func (s Scene) data() (all []scene.Scene) {
	for _, source := range s.Sources() {
		all = append(all, source.Scene)
	}
	return all
}

func (s Scene) withData(all []scene.Scene) Scene {
	s.Scene = all[0]
	s.Others = slices.Clone(s.Others)
	for i := range s.Others {
		s.Others[i].Scene = all[i+1]
	}
	return s
}

// Beside returns the scene with all the sources of another after its own. Each keeps its heading.
func (s Scene) Beside(other Scene) Scene {
	if len(s.Others) == 0 && s.titlesFigure() {
		s.Heading = cmp.Or(s.Heading, s.Title)
		s.Title = s.Heading
	}
	s.Others = slices.Clone(s.Others)
	for index, source := range other.Sources() {
		if index == 0 && len(other.Others) > 0 && source.titlesFigure() {
			source.Title = source.ownHeading(0)
		}
		source.Scene = scene.Held(source.Scene)
		s.Others = append(s.Others, source)
	}
	return s
}

// WithoutSource removes one of two or more sources.
func (s Scene) WithoutSource(index int) Scene {
	if index == 0 {
		s, index = s.WithFirst(1), 1
	}
	figureTitle := s.FigureTitle()
	s.Others = slices.Concat(s.Others[:index-1], s.Others[index:]) // which is nil if none is left
	if len(s.Others) == 0 {
		s.Title = cmp.Or(figureTitle, s.Title)
		s.Heading = ""
	}
	s.Picture.Plot = 0
	if !s.CanShowLesson() {
		s.Lesson = scene.Lesson{}
	}
	return s.WithinPanels().WithinPaths()
}

// WithFirst moves a held source to the front, where it takes over the figure's view and title. The tour goes, since
// its stops point at the other surface.
func (s Scene) WithFirst(index int) Scene {
	sources := s.Sources()
	first, old := sources[index], sources[0]
	if old.titlesFigure() {
		old.Title = old.ownHeading(0)
	}
	old.Scene = scene.Held(old.Scene)
	first.Others = slices.Concat([]Scene{old}, sources[1:index], sources[index+1:])

	own := first.Picture
	first.Camera = s.Camera.OfWholePlot()
	first.Picture = s.Picture
	first.Picture.Labels, first.Picture.Path, first.Picture.Plot = own.Labels, own.Path, 0
	first.Picture.Caption = s.Words().View().Caption
	if first.titlesFigure() {
		first.Heading = first.ownHeading(index)
		first.Title = first.Heading
	}
	first.Title = cmp.Or(s.FigureTitle(), first.Title)
	return first
}

// Headings returns the name of each source among the others.
func (s Scene) Headings() (headings []string) {
	for index, source := range s.Sources() {
		headings = append(headings, source.ownHeading(index))
	}
	return headings
}

// WithHeading names a source among the others. An empty heading gives it its default title again.
func (s Scene) WithHeading(index int, heading string) Scene {
	source := s.Sources()[index]
	if index > 0 || !source.titlesFigure() {
		source.Title = heading
	}
	source.Heading = heading
	return s.WithSource(index, source.WithKindDefaults())
}

// WithDistinctHeadings gives each source whose heading another has too its own name from a list.
func (s Scene) WithDistinctHeadings(names []string) Scene {
	headings := s.Headings()
	for index, heading := range headings {
		others := slices.Delete(slices.Clone(headings), index, index+1)
		name := mathtext.Escape(names[index])
		if heading != "" && slices.Contains(others, heading) && scene.CheckText(name) == nil {
			s = s.WithHeading(index, name)
		}
	}
	return s
}

// mergedOthers is [Scene.Merged] for the scenes that three scenes hold.
func mergedOthers(own, from, to []Scene) []Scene {
	if reflect.DeepEqual(from, to) {
		return own
	}
	if len(own) != len(from) || len(from) != len(to) {
		return to
	}
	merged := slices.Clone(to)
	for i := range merged {
		if own[i].SameKind(to[i]) {
			merged[i] = own[i].Merged(from[i], to[i])
		}
	}
	return merged
}

// defaultsOf returns the values of the keys that a scene of some kind leaves out.
func defaultsOf(s scene.Scene) scene.Scene {
	if kindOf(s).Traits().ReadsFiles {
		return scene.DefaultsForFiles()
	}
	return scene.Defaults()
}

// parseOthers checks and completes the scenes that a file holds beside its first.
func parseOthers(file scene.File, text []byte) (others []Scene, _ error) {
	if len(file.Beside) == 0 {
		return nil, nil
	}
	written := tomltext.PlacesIn(text)
	for index, entry := range file.Beside {
		other, err := parseOther(entry, written.Within(tomltext.Item(scene.BesideKey, index)))
		if err != nil {
			return nil, scene.AtItem(scene.BesideKey, index, err)
		}
		others = append(others, other)
	}
	return others, nil
}

// parseOther starts from the built-in that an entry names, unless the entry has a surface of its own.
func parseOther(entry scene.Scene, written tomltext.Places) (Scene, error) {
	base := defaultsOf(entry)
	hasSurface := len(entry.Network.Layers) > 0 || kindOf(entry) != kinds()[0]
	if !hasSurface {
		if entry.BuiltIn == "" {
			return Scene{}, errors.New(`this needs a surface: a built-in, as in built_in = "xor", ` +
				"or a [beside.network], [beside.model] or [beside.surface]")
		}
		text, found := assets.Scene(strings.ToLower(entry.BuiltIn))
		if !found {
			return Scene{}, scene.At("built_in", scene.CheckChoice(entry.BuiltIn, assets.SceneNames()...))
		}
		builtIn, _ := decode(text) // which is valid
		base = builtIn.Scene
		if entry.Training.Rate != nil {
			base.Training.Rates = nil // in whose place the one rate stands
		}
	}
	s, err := complete(Scene{Scene: scene.Held(scene.Over(base, entry, written))})
	if err != nil {
		return s, err
	}
	return quotingOrigin(s), nil
}

// WithinSplit drops the scene's own split, if an edit has left that with a single plot.
func (s Scene) WithinSplit() Scene {
	if s.CheckSplit() != nil {
		s.Split = scene.Split{}
	}
	return s
}

// WithinPlots is [Scene.WithinSplit] for every source, and brings the selected plot back to those that there are.
func (s Scene) WithinPlots() Scene {
	s = s.withOthers(Scene.WithinSplit).WithinSplit()
	switch {
	case !s.HasSeveralPlots():
		s.Picture.Plot = 0
	case !s.AnyUnread():
		s.Picture.Plot = min(s.Picture.Plot, len(s.divided()))
	}
	return s
}

// CheckSplit refuses a split that gives the scene's own source a single plot, or a plot that cannot be.
func (s Scene) CheckSplit() error {
	split, found := splitNamed(s.Split.By)
	if !found || s.Unread() {
		return nil
	}
	plots, err := split.plotsOf(s.Sources()[0])
	if err == nil && len(plots) < 2 {
		return fmt.Errorf("a split by %s gives one plot here; %s", split.Name, split.Advice)
	}
	return err
}

// CheckPlotCount refuses more plots than fit side by side, and more steps than all of them together may have.
func (s Scene) CheckPlotCount() error {
	if !s.HasSeveralPlots() {
		return nil
	}
	plots := s.divided()
	if len(plots) > scene.MaxPlots {
		return fmt.Errorf("this makes %d plots, and at most %d fit side by side", len(plots), scene.MaxPlots)
	}
	steps := 0
	for _, plot := range plots {
		steps += len(plot.Scene.Paths.Trained()) * plot.Scene.Training.Steps
	}
	return scene.CheckTotalSteps(steps)
}

// CheckSelectedPlot accepts the plot that the picture has selected.
func (s Scene) CheckSelectedPlot() error {
	if s.Picture.Plot == 0 || s.AnyUnread() && s.Picture.Plot > 0 {
		return nil
	}
	if count := len(s.divided()); s.Picture.Plot < 0 || s.Picture.Plot > count {
		return fmt.Errorf("the scene has %s; found %d", plural.Count(count, "plot"), s.Picture.Plot)
	}
	return nil
}

// checkPlotKeys checks what a file says of its plots.
func (s Scene) checkPlotKeys() error {
	lossesErr := scene.At("split.losses", s.Split.CheckLosses())
	if err := cmp.Or(lossesErr, scene.At("split.by", s.CheckSplit())); err != nil {
		return err
	}
	key := "split"
	if len(s.Others) > 0 {
		key = tomltext.Item(scene.BesideKey, len(s.Others)-1)
	}
	return cmp.Or(scene.At(key, s.CheckPlotCount()), scene.At("picture.plot", s.CheckSelectedPlot()))
}
