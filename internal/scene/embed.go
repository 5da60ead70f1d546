package scene

import (
	"cmp"
	"fmt"
	"slices"

	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// The values of Picture.Embed: how much of its scene a PNG holds. An empty one stands for the first.
const (
	EmbedShown = "shown"
	EmbedAll   = "all"
	EmbedNone  = "none"
)

// Embeds lists the values of Picture.Embed.
func Embeds() []string { return []string{EmbedShown, EmbedAll, EmbedNone} }

// Embedding is how much of its scene the picture holds.
func (p Picture) Embedding() string { return cmp.Or(p.Embed, EmbedShown) }

// HasMoreThanAPicture reports whether a scene has a description, a tour or a trained path that is hidden.
func (s Scene) HasMoreThanAPicture() bool {
	hides := slices.ContainsFunc(s.Trained(), func(path Path) bool { return path.Hidden })
	return s.Description != "" || len(s.Tour) > 0 || hides
}

// WithoutPaths removes the paths with some indices, in rising order. The others keep their numbers, and a
// selected one stays selected.
func (s Scene) WithoutPaths(indices []int) Scene {
	whole := s
	s.Paths, s.Picture.Path, s.Tour = []Path{}, 0, nil
	for index, path := range whole.Paths {
		if slices.Contains(indices, index) {
			continue
		}
		if number := whole.NumberOf(index); number != s.NumberOf(len(s.Paths))+1 {
			path.Number = number
		}
		s.Paths = append(s.Paths, path)
		if index+1 == whole.Picture.Path {
			s.Picture.Path = len(s.Paths)
		}
	}
	return s.WithinPaths()
}

// WithoutOwnStart sets the network's two parameters on the axes to 0, unless a path starts from them.
func (s Scene) WithoutOwnStart() Scene {
	if !s.HasNetwork() || slices.ContainsFunc(s.Paths, func(path Path) bool { return path.Start == nil }) {
		return s
	}
	x, y := s.Plane()
	s, _ = s.With(Change{quantity.Pass{}.Parameter(x), 0}, Change{quantity.Pass{}.Parameter(y), 0}) // which is valid
	return s
}

// WithoutIdleTraining drops the rates and settings that no path has. Plain descent's rate stays if a lesson
// teaches it, and the training's own if there is a map of basins.
func (s Scene) WithoutIdleTraining() Scene {
	s = s.Suited()
	used := func(o nn.Optimizer) bool {
		taught := o == nn.GD && s.Picture.HasLesson() && !s.HasGuest()
		mapped := o == s.optimizerOf(Path{}) && s.Picture.Basins
		return taught || mapped || slices.ContainsFunc(s.Trained(), func(p Path) bool { return s.optimizerOf(p) == o })
	}
	rates := map[string]float64{}
	for _, o := range nn.Optimizers() {
		if used(o) {
			rates[NameOf(o)] = s.rateOf(o)
		}
	}
	s.Training.Rate, s.Training.Rates = nil, rates
	if len(s.Trained()) == 0 && !s.Picture.Basins {
		s.Training.Tuning = Tuning{Seed: s.Training.Seed}
	}
	return s
}

// WithNamesOnly keeps those of the network's names that are seen. One that has to stay in a list becomes its number.
func (s Scene) WithNamesOnly(seen func(name string) bool) Scene {
	only := func(names []string, form string) []string {
		if !slices.ContainsFunc(names, seen) {
			return nil
		}
		names = slices.Clone(names)
		for i, name := range names {
			if !seen(name) {
				names[i] = fmt.Sprintf(form, i+1)
			}
		}
		return names
	}
	n := &s.Network
	n.Inputs, n.Outcomes = only(n.Inputs, "input %d"), only(n.Outcomes, "outcome %d")
	n.Layers = slices.Clone(n.Layers)
	for l := range n.Layers {
		n.Layers[l].Units = only(n.Layers[l].Units, "unit %d")
	}
	return s
}
