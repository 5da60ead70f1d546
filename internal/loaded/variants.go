package loaded

import (
	"errors"
	"fmt"
	"maps"

	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/nn"
)

// These edits are here, and not in package edit, because splits make their plots with them.

// WithLoss gives a written network or a model another loss. What was said of the old one goes: its name, its symbol
// and its range.
func (s Scene) WithLoss(name string) (Scene, error) {
	if s.Weights() == nil {
		return s, fmt.Errorf("a loss is for a network, and the surface is %s", s.Traits().Name)
	}
	if s.Task().Loss.Name == name {
		return s, nil
	}
	changed := s
	changed.Surface.Z.Range = nil
	changed.Surface.Z.Label = ""
	changed.Notation.Loss = ""
	changed.Lesson.LossName = ""
	if _, isModel := s.Definition().(kind.Remakeable); isModel {
		changed.Model.Loss = name
		changed.Model.ExpectLoss = scene.ExpectedLoss{}
		return changed.Remade(false)
	}
	changed.Network.Loss = name
	if _, err := changed.Definition().Complete(); err != nil {
		return s, scene.WithoutPlace(err)
	}
	return changed.WithKindDefaults(), nil
}

// WithStandardised has a model learn from standardised features, or from raw ones. The ranges and the starts that
// were in the other units go, and so do the rates that were only chosen to suit those.
func (s Scene) WithStandardised(on bool) (Scene, error) {
	summary := s.Summary()
	switch {
	case summary == nil:
		return s, fmt.Errorf("features are scaled for a model with --data, and the surface is %s", s.Traits().Name)
	case summary.Standardised == on:
		return s, nil
	case summary.Checkpoints > 0:
		return s, errors.New("trained weights fit only the scaling that they were trained on; use a new network")
	}
	d := s.Definition()
	s.Training.Rates = maps.Clone(s.Training.Rates)
	for _, o := range nn.Optimizers() {
		if s.Training.Rates[scene.NameOf(o)] == d.DefaultRate(o) {
			delete(s.Training.Rates, scene.NameOf(o))
		}
	}
	s.Model.Standardise = &on
	s.Model.Plane = scene.FixedPlane{}
	s.Surface.X = scene.Axis{Parameter: s.Surface.X.Parameter}
	s.Surface.Y = scene.Axis{Parameter: s.Surface.Y.Parameter}
	s.Surface.Z.Range = nil
	s.Picture.Labels = nil
	s.Paths = s.Paths.With(scene.EveryPath, func(p *scene.Path) { p.Start = nil })
	return s.Remade(false)
}
