package loaded

import (
	"bytes"
	"cmp"
	"slices"

	"errorscape/internal/scene"
	"errorscape/internal/scene/tomltext"
	"errorscape/internal/source/kind"
	"errorscape/nn"
)

// Text returns the scene as TOML, which [Parse] reads back as the same picture and the same paths.
func (s Scene) Text() ([]byte, error) { return encode(s, nil) }

// TextOver is [Scene.Text] as an edit of an earlier, valid text. A table that means what it did stays as it is,
// and no comment is lost from one that is written again.
func (s Scene) TextOver(earlier []byte) ([]byte, error) {
	if len(earlier) == 0 {
		return s.Text()
	}
	old, err := parseWithFilesOf(s, earlier)
	if err != nil {
		return nil, err
	}
	written := tomltext.PlacesIn(earlier)
	before, beforeErr := encode(old.WithDefaults(), written)
	after, afterErr := encode(s, written)
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return nil, err
	}
	revision := scene.Revise(earlier, before, after, s.Scene)
	text := revision.Minimal()
	// One table can change what another means, as training does for the paths.
	again, err := parseWithFilesOf(s, text)
	if err != nil || !sameText(again.WithDefaults(), s.WithDefaults()) {
		return revision.Whole(), nil
	}
	return text, nil
}

// parseWithFilesOf gives a text's scene the contents of another's files, if it names the same ones.
func parseWithFilesOf(s Scene, text []byte) (Scene, error) {
	other, err := Parse(text)
	if err != nil {
		return other, err
	}
	return other.withFilesOfAny(s), nil
}

// withFilesOfAny gives each source the contents of one of another scene's, where that names the same files. It
// prefers the one in the same place.
func (s Scene) withFilesOfAny(other Scene) Scene {
	known := other.Sources()
	for index, source := range s.Sources() {
		candidates := slices.Concat(known[min(index, len(known)):], known)
		same := slices.IndexFunc(candidates, func(k Scene) bool {
			sameData := k.Model.Data == source.Model.Data && k.Model.Test == source.Model.Test
			return k.SameKind(source) && k.Surface.File == source.Surface.File && sameData
		})
		if same < 0 {
			continue
		}
		if index == 0 {
			source = s
		}
		if filled, err := source.WithFilesOf(candidates[same]); err == nil {
			s = s.WithSource(index, filled)
		}
	}
	return s
}

func sameText(a, b Scene) bool {
	first, firstErr := a.Text()
	second, secondErr := b.Text()
	return cmp.Or(firstErr, secondErr) == nil && bytes.Equal(first, second)
}

// encode leaves out the values that are defaults, unless the user has written their keys.
func encode(s Scene, written tomltext.Places) ([]byte, error) {
	s = s.WithinPlots()
	if len(s.Others) > 0 && s.titlesFigure() { // which may have taken the place of a built-in's title
		s.Heading = s.ownHeading(0)
	}
	text, err := scene.Encode(withoutDefaults(s, written))
	for index, other := range s.Others {
		own := written.Within(tomltext.Item(scene.BesideKey, index))
		table, otherErr := scene.EncodeBeside(withoutDefaults(other, own))
		text = append(text, table...)
		err = cmp.Or(err, otherErr)
	}
	return text, err
}

func withoutDefaults(s Scene, written tomltext.Places) scene.Scene {
	s = withUsedHyperparameters(s.WithinPaths())
	s = withUsedRates(s, written)
	s.BuiltIn = origin(s)
	defaults := defaultsOf(s.Scene)
	own := s.Definition().Defaults()
	defaults.Title = cmp.Or(s.Heading, own.Title)
	defaults.Surface.Z.Label = own.HeightLabel
	defaults.Surface.Grid = own.Grid
	return scene.OmitDefaults(s.Scene, defaults, written)
}

// withUsedHyperparameters drops those that no path's optimizer has any more, which a file may not hold.
func withUsedHyperparameters(s Scene) Scene {
	for _, h := range scene.Hyperparameters() {
		if h.In(s.Training.Tuning) != nil && s.CheckUse(h, s.Paths...) != nil {
			h.Put(&s.Training.Tuning, nil)
		}
		s.Paths = s.Paths.With(scene.EveryPath, func(p *scene.Path) {
			if h.In(p.Tuning) != nil && s.CheckUse(h, *p) != nil {
				h.Put(&p.Tuning, nil)
			}
		})
	}
	return s
}

// withUsedRates states each rate once. Every optimizer that a path names is listed, since it would otherwise take
// the training's own rate when the file is read.
func withUsedRates(s Scene, written tomltext.Places) Scene {
	d := s.Definition()
	own := s.OptimizerOf(scene.Path{})
	suitsEachPlot := s.Split.By == scene.SplitScaling && s.Training.Rate == nil
	s.Training.Rate = nil
	s.Training.Rates = nil
	for _, o := range nn.Optimizers() {
		takesRate := func(p scene.Path) bool { return p.Rate == nil && s.OptimizerOf(p) == o }
		used := !suitsEachPlot && slices.ContainsFunc(s.Paths.Trained(), takesRate)
		taught := o == nn.GD && s.Traits().HasLesson
		listed := written.Has("training.rates." + scene.NameOf(o))
		if rate := kind.RateOf(d, o); used || taught || listed || rate != d.DefaultRate(o) {
			s.Training = s.Training.WithRate(o, own, rate)
		}
	}
	return s
}
