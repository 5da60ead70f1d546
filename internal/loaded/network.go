package loaded

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"errorscape/internal/scene"
	"errorscape/nn"
)

// Task returns the network, its loss and its patterns. The scene must have [Scene.Weights].
func (s Scene) Task() nn.Task { return s.Weights().Task() }

// Shape spells the layer sizes, as in "4-2-1". The scene must have [Scene.Weights].
func (s Scene) Shape() string { return scene.Shape(s.Weights().Parameters().Network) }

// Params returns the weights and biases that are written in the scene, in the order of package nn.
func (s Scene) Params() []float64 { return s.Network.Params() }

// Patterns counts the examples that there are to learn from.
func (s Scene) Patterns() int {
	if weights := s.Weights(); weights != nil {
		return weights.Patterns()
	}
	return 0
}

// Parameter finds a weight or a bias by its name; see [scene.Parameters.Find].
func (s Scene) Parameter(name string) (nn.Parameter, error) {
	weights := s.Weights()
	if weights == nil {
		surface := s.Traits().Name
		return nn.Parameter{}, fmt.Errorf("%q names a network's parameter, and the surface is %s", name, surface)
	}
	return weights.Parameters().Find(name)
}

// Plane returns the two parameters on the axes. They are zero if the axes name none.
func (s Scene) Plane() (x, y nn.Parameter) {
	if s.Surface.X.Parameter == "" {
		return x, y
	}
	return s.Weights().Parameters().Plane()
}

// Guest returns the built-in whose cycle the panel replays, or the scene itself if it names none.
func (s Scene) Guest() Scene {
	guest, _ := s.CheckedGuest() // which is valid
	return guest
}

// CheckedGuest is [Scene.Guest] for a scene whose lesson.set may be invalid.
func (s Scene) CheckedGuest() (Scene, error) {
	if s.Lesson.Scene == "" {
		return s, nil
	}
	guest, err := Load(s.Lesson.Scene)
	if err != nil {
		return s, err
	}
	numbers := guest.Numbers()
	var changes []scene.Change
	for _, name := range slices.Sorted(maps.Keys(s.Lesson.Set)) {
		q, err := numbers.Quantity(name)
		if err != nil {
			return s, err
		}
		if slices.ContainsFunc(changes, func(c scene.Change) bool { return c.Of == q }) {
			return s, errors.New(scene.Name(q) + " is given twice")
		}
		changes = append(changes, scene.Change{Of: q, Value: s.Lesson.Set[name]})
	}
	guest.Scene, err = numbers.WithNumbers(changes...)
	return guest, err
}
