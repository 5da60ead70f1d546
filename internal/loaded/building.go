package loaded

import (
	"fmt"
	"maps"
	"slices"

	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/nn"
)

// Buildable returns nil unless the scene has a network whose loss, at least, can be changed.
func (s Scene) Buildable() kind.Buildable {
	ability, _ := s.Definition().(kind.Buildable)
	return ability
}

// Scalable returns nil unless the scene has data that may be standardised.
func (s Scene) Scalable() kind.Scalable {
	ability, _ := s.Definition().(kind.Scalable)
	return ability
}

// Points returns nil unless the scene has data.
func (s Scene) Points() kind.Points {
	ability, _ := s.Definition().(kind.Points)
	return ability
}

// Rebuilt takes in an edit that one of those abilities has made. It makes a model again without reading any file.
// A title or a rate that was the default for the old network becomes that for the new one.
func (s Scene) Rebuilt(edited scene.Scene) (Scene, error) {
	old := s.Definition()
	built := s
	built.Scene = edited
	if built.Title == old.Defaults().Title {
		built.Title = ""
	}
	built.Training.Rates = maps.Clone(built.Training.Rates)
	for _, o := range nn.Optimizers() {
		if rate, listed := built.Training.Rates[scene.NameOf(o)]; listed && rate == old.DefaultRate(o) {
			delete(built.Training.Rates, scene.NameOf(o))
		}
	}
	if s.contents == nil {
		return built.WithKindDefaults(), nil
	}
	hasNewLayers := !slices.Equal(edited.Model.Hidden, s.Model.Hidden)
	built, err := built.withSuitedPlane(s.contents, hasNewLayers)
	if err != nil {
		return s, err
	}
	if hasNewLayers {
		built.Model.Precision = ""
		built = built.withSuitedPrecision()
	}
	return built, nil
}

// WithLoss gives a scene that is [Scene.Buildable] another loss, on a height of its own.
func (s Scene) WithLoss(loss nn.Loss) (Scene, error) {
	edited, err := s.Buildable().WithLoss(loss)
	if err != nil {
		return s, err
	}
	edited.Surface.Z.Range = nil
	return s.Rebuilt(edited)
}

// WithLossNamed is [Scene.WithLoss] for any scene. One that has that loss already stays as it is.
func (s Scene) WithLossNamed(name string) (Scene, error) {
	loss, err := scene.LossNamed(name)
	switch {
	case err != nil:
		return s, err
	case s.Buildable() == nil:
		return s, fmt.Errorf("this is for a network, and the surface is %s", s.Traits().Name)
	case s.Task().Loss.Name == name:
		return s, nil
	}
	changed, err := s.WithLoss(loss)
	return changed, scene.WithoutPlace(err)
}

// WithStandardised standardises the data of a scene that is [Scene.Scalable], or not.
func (s Scene) WithStandardised(on bool) (Scene, error) {
	edited := s.Scalable().WithStandardised(on)
	edited.Surface.Z.Range = nil
	return s.Rebuilt(edited)
}
