package loaded

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/nn"
)

// OptimizerOf returns the optimizer that trains a path. For an empty path, that is the scene's own.
func (s Scene) OptimizerOf(path scene.Path) nn.Optimizer {
	return s.Training.OptimizerOf(path, s.Traits().Optimizer)
}

// DescentOf returns how a path trains, with every default chosen.
func (s Scene) DescentOf(path scene.Path) nn.Descent { return kind.DescentOf(s.Definition(), path) }

// Descent returns the plain gradient descent that a lesson teaches.
func (s Scene) Descent() nn.Descent {
	d := s.Definition()
	descent := nn.Descent{Rate: kind.RateOf(d, nn.GD)}
	if weights, ok := d.(kind.Weights); ok {
		descent.Frozen, _ = weights.Frozen() // which is valid
	}
	return descent
}

// AllPlain reports whether every path is plain gradient descent on the bare loss, and so can be worked through as
// a lesson.
func (s Scene) AllPlain() bool { return kind.AllPlain(s.Definition()) }

// StartOf returns the values from which a path's descent starts: every parameter of a written network, and else a
// point of the plane. It is nil for a path from a model's first weights.
func (s Scene) StartOf(path scene.Path) []float64 { return s.Definition().StartOf(path) }

// PlaceOf returns the x and y at which a path starts. It is nil for a path from a model's first weights.
func (s Scene) PlaceOf(path scene.Path) []float64 { return s.Definition().PlaceOf(path) }

// WithDefaults writes out the rates and the starts that the scene leaves to suit the surface, so that they stay as
// they are through later edits. It also restores a height's label that has been cleared.
func (s Scene) WithDefaults() Scene {
	s = s.withOthers(Scene.WithDefaults)
	d := s.Definition()
	s.Surface.Z.Label = cmp.Or(s.Surface.Z.Label, d.Defaults().HeightLabel)
	if _, anywhere := d.(kind.Function); anywhere && s.Paths.Trained().AnyFromOwnWeights() {
		start := d.StartOf(scene.Path{})[:s.Surface.Variables()]
		s.Paths = s.Paths.With(scene.EveryPath, func(p *scene.Path) {
			if p.Start == nil {
				p.Start = start
			}
		})
	}
	// Plain descent comes first, so that the rates which follow from its own need no second estimate.
	s.Training.Rates = scene.WithEntry(s.Training.Rates, scene.NameOf(nn.GD), kind.RateOf(s.Definition(), nn.GD))
	d = s.Definition()
	rates := map[string]float64{}
	for _, o := range nn.Optimizers() {
		rates[scene.NameOf(o)] = kind.RateOf(d, o)
	}
	s.Training.Rates = rates
	return s
}

// CheckUse refuses a hyperparameter that would do nothing to any of these paths.
func (s Scene) CheckUse(h scene.Hyperparameter, paths ...scene.Path) error {
	switch traits := s.Traits(); {
	case h.Key == scene.BatchKey && !traits.HasPatterns:
		return fmt.Errorf("%s has no patterns to make a batch of", traits.Name)
	case h.Key == scene.ShuffleKey && !traits.HasPatterns:
		return fmt.Errorf("%s has no patterns to shuffle", traits.Name)
	case h.Key == scene.StepSizeKey || h.Key == scene.GammaKey:
		return s.checkScheduleUses(h, paths)
	}
	var optimizers []nn.Optimizer
	for _, path := range paths {
		optimizers = append(optimizers, s.OptimizerOf(path))
	}
	return h.CheckFits(optimizers...)
}

func (s Scene) checkScheduleUses(h scene.Hyperparameter, paths []scene.Path) error {
	uses := func(path scene.Path) bool { return h.Acts(nn.Descent{Schedule: s.Training.ScheduleOf(path)}) }
	if slices.ContainsFunc(paths, uses) || len(paths) == 0 && uses(scene.Path{}) {
		return nil
	}
	return errors.New("this needs " + h.Needs)
}

// CheckSecondOrder refuses an optimizer of second order where the Hessian is not known, or is too large.
// The scene's files must have been read.
func (s Scene) CheckSecondOrder() error {
	for _, path := range append(s.Paths.Trained(), scene.Path{}) {
		info := s.OptimizerOf(path).Info()
		if !info.SecondOrder {
			continue
		}
		if traits := s.Traits(); traits.Interpolated {
			return fmt.Errorf("%s needs exact second derivatives, and %s has none", info.Title, traits.Name)
		}
		if trained := s.trainedParameters(); trained > scene.MaxSecondOrder {
			return fmt.Errorf("%s can train at most %d parameters, and this network trains %d",
				info.Title, scene.MaxSecondOrder, trained)
		}
	}
	return nil
}

// CheckPenalty refuses a penalty where the parameters are not known.
func (s Scene) CheckPenalty() error {
	if traits := s.Traits(); traits.Interpolated && !s.Penalty.IsZero() {
		return fmt.Errorf("a penalty is a sum over the parameters, and %s has only heights", traits.Name)
	}
	return nil
}

// CheckTrainable refuses paths that are to be trained where none can be.
func (s Scene) CheckTrainable() error {
	if reason := s.Traits().NoPaths; reason != "" && len(s.Paths.Trained()) > 0 {
		return errors.New(reason)
	}
	return nil
}

// trainedParameters counts those of a network that are not frozen. It is 0 for any other surface.
func (s Scene) trainedParameters() int {
	weights := s.Weights()
	if weights == nil {
		return 0
	}
	frozen, _ := weights.Frozen() // which is valid
	count := weights.Task().Network.Size()
	for _, is := range frozen {
		if is {
			count--
		}
	}
	return count
}
