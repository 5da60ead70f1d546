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
	sameFile := other.Surface.File == s.Surface.File && other.Model.Data == s.Model.Data
	if err != nil || !other.SameKind(s) || !sameFile {
		return other, err
	}
	if filled, err := other.WithFilesOf(s); err == nil {
		return filled, nil
	}
	return other, nil
}

func sameText(a, b Scene) bool {
	first, firstErr := a.Text()
	second, secondErr := b.Text()
	return cmp.Or(firstErr, secondErr) == nil && bytes.Equal(first, second)
}

// encode leaves out the values that are defaults, unless the user has written their keys.
func encode(s Scene, written tomltext.Places) ([]byte, error) {
	s = withUsedHyperparameters(s.WithinPaths())
	s = withUsedRates(s, written)
	s.BuiltIn = origin(s)
	defaults := scene.Defaults()
	if s.Traits().ReadsFiles {
		defaults = scene.DefaultsForFiles()
	}
	own := s.Definition().Defaults()
	defaults.Title = own.Title
	defaults.Surface.Z.Label = own.HeightLabel
	defaults.Surface.Grid = own.Grid
	return scene.Encode(scene.OmitDefaults(s.Scene, defaults, written))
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
	s.Training.Rate = nil
	s.Training.Rates = nil
	for _, o := range nn.Optimizers() {
		takesRate := func(p scene.Path) bool { return p.Rate == nil && s.OptimizerOf(p) == o }
		used := slices.ContainsFunc(s.Paths.Trained(), takesRate)
		taught := o == nn.GD && s.Traits().HasLesson
		listed := written.Has("training.rates." + scene.NameOf(o))
		if rate := kind.RateOf(d, o); used || taught || listed || rate != d.DefaultRate(o) {
			s.Training = s.Training.WithRate(o, own, rate)
		}
	}
	return s
}
