package edit

import (
	"fmt"
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// These edits take from a scene what its picture does not show, so that a PNG gives nothing else away.

// RemovePaths removes the tour, and the paths with some indices. The others keep their numbers, and a selected one
// stays selected.
func RemovePaths(whole loaded.Scene, indices []int) loaded.Scene {
	s := whole
	s.Paths = scene.Paths{}
	s.Picture.Path = 0
	s.Tour = nil
	for index, path := range whole.Paths {
		if slices.Contains(indices, index) {
			continue
		}
		if number := whole.Paths.NumberOf(index); number != s.Paths.NumberOf(len(s.Paths))+1 {
			path.Number = number
		}
		s.Paths = append(s.Paths, path)
		if index+1 == whole.Picture.Path {
			s.Picture.Path = len(s.Paths)
		}
	}
	return s.WithinPaths()
}

// DropOwnStart sets a written network's two parameters on the axes to 0, unless a path starts from them.
func DropOwnStart(s loaded.Scene) loaded.Scene {
	if s.Numbers() == nil || s.Paths.AnyFromOwnWeights() {
		return s
	}
	x, y := s.Plane()
	zero := func(p nn.Parameter) scene.Change { return scene.Change{Of: quantity.Pass{}.Parameter(p)} }
	s, _ = SetNumbers(s, zero(x), zero(y)) // which is valid
	return s
}

// DropIdleTraining drops the rates and hyperparameters that no path has. Plain descent's rate stays if a lesson
// teaches it, and the training's own if there is a map of basins.
func DropIdleTraining(s loaded.Scene) loaded.Scene {
	s = s.WithDefaults()
	trained := s.Paths.Trained()
	rates := map[string]float64{}
	for _, o := range nn.Optimizers() {
		taught := o == nn.GD && s.Picture.HasLesson() && !s.HasGuest()
		mapped := o == s.OptimizerOf(scene.Path{}) && s.Picture.Basins
		if taught || mapped || slices.ContainsFunc(trained, func(p scene.Path) bool { return s.OptimizerOf(p) == o }) {
			rates[scene.NameOf(o)] = kind.RateOf(s.Definition(), o)
		}
	}
	s.Training.Rate = nil
	s.Training.Rates = rates
	if len(trained) == 0 && !s.Picture.Basins {
		s.Training.Tuning = scene.Tuning{Seed: s.Training.Seed}
	}
	return s
}

// KeepNames keeps those of the network's names that are seen. One that has to stay in a list becomes its number.
func KeepNames(s loaded.Scene, seen func(name string) bool) loaded.Scene {
	only := func(names []string, noun string) []string {
		if !slices.ContainsFunc(names, seen) {
			return nil
		}
		names = slices.Clone(names)
		for i, name := range names {
			if !seen(name) {
				names[i] = fmt.Sprintf("%s %d", noun, i+1)
			}
		}
		return names
	}
	n := &s.Network
	n.Inputs = only(n.Inputs, "input")
	n.Outcomes = only(n.Outcomes, "outcome")
	n.Layers = slices.Clone(n.Layers)
	for l := range n.Layers {
		n.Layers[l].Units = only(n.Layers[l].Units, "unit")
	}
	return s
}
