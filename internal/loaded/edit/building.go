package edit

import (
	"reflect"
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/internal/teach/lesson"
	"errorscape/nn"
)

// These edits change the network of a scene that is [loaded.Scene.Buildable].

// SetUnits gives a hidden layer so many units. With none, the layer goes.
func SetUnits(s loaded.Scene, layer, units int) (loaded.Scene, error) {
	return reshape(s, kind.Resizing(s.Task().Network, layer, units))
}

// AddLayer adds a hidden layer before the last layer.
func AddLayer(s loaded.Scene) (loaded.Scene, error) {
	return reshape(s, kind.Deepening(s.Task().Network))
}

// reshape also has the lesson teach the network that is being built, in place of any guest.
func reshape(s loaded.Scene, r kind.Reshaping) (loaded.Scene, error) {
	edited, err := s.Buildable().Reshaped(r)
	edited.Lesson.Scene, edited.Lesson.Set = "", nil
	if hasOnlyQuotedTour(edited) {
		edited.Tour = nil
	}
	return rebuild(s, edited, err)
}

// SetActivation changes a layer's activation.
func SetActivation(s loaded.Scene, layer int, activation nn.Activation) (loaded.Scene, error) {
	edited, err := s.Buildable().WithActivation(layer, activation)
	return rebuild(s, edited, err)
}

// SetLoss changes the loss.
func SetLoss(s loaded.Scene, loss nn.Loss) (loaded.Scene, error) {
	built, err := s.WithLoss(loss)
	return settled(s, built, err)
}

// SetStandardised standardises the data of a scene that is [loaded.Scene.Scalable], or not.
func SetStandardised(s loaded.Scene, on bool) (loaded.Scene, error) {
	built, err := s.WithStandardised(on)
	return settled(s, built, err)
}

// DrawWeights draws new first weights from a seed.
func DrawWeights(s loaded.Scene, seed float64) (loaded.Scene, error) {
	if err := scene.HyperparameterNamed(scene.SeedKey).Check(seed); err != nil {
		return s, err
	}
	return rebuild(s, s.Buildable().WithWeightsFrom(uint64(seed)), nil)
}

// DrawPoints draws generated data afresh from a seed, in place of any points that were placed by hand.
func DrawPoints(s loaded.Scene, seed float64) (loaded.Scene, error) {
	edited := s.Scene
	edited.Model.DataSeed, edited.Model.Points = &seed, nil
	edited.Model.Plane = scene.FixedPlane{}
	return rebuild(s, edited, scene.HyperparameterNamed(scene.SeedKey).Check(seed))
}

// rebuild takes in an edit of a scene, unless that has failed.
func rebuild(s loaded.Scene, edited scene.Scene, err error) (loaded.Scene, error) {
	if err != nil {
		return s, err
	}
	built, err := s.Rebuilt(edited)
	return settled(s, built, err)
}

// settled suits the panel and the tour to a network that has changed, unless that has failed.
func settled(old, s loaded.Scene, err error) (loaded.Scene, error) {
	if err != nil {
		return old, err
	}
	s.Picture.Panel = panelFor(s)
	if !samePlan(old, s) {
		s.Lesson.Step = 0
	}
	s.Tour = slices.Clone(s.Tour)
	for i, stop := range s.Tour {
		if !stop.HasLesson() {
			continue
		}
		s.Tour[i].Panel = panelFor(s.At(stop))
		if !samePlan(old.At(stop), s.At(s.Tour[i])) {
			s.Tour[i].LessonStep = 0
		}
	}
	return s.WithDefaults().WithinPaths(), nil
}

// panelFor returns a scene's panel, or the nearest that it can still show.
func panelFor(s loaded.Scene) string {
	switch {
	case !s.Picture.HasLesson() || s.HasGuest():
	case lesson.MostCycles(s) == 0:
		return scene.PanelDescent
	case s.CheckPanel() != nil:
		return scene.PanelCycle
	}
	return s.Picture.Panel
}

// samePlan reports whether a step's number means the same in the lessons of two scenes.
func samePlan(a, b loaded.Scene) bool {
	if !a.Picture.HasLesson() || a.HasGuest() && b.HasGuest() {
		return true
	}
	if !b.Picture.HasLesson() || a.HasGuest() {
		return false
	}
	first, firstErr := lesson.New(a)
	second, secondErr := lesson.New(b)
	return firstErr == nil && secondErr == nil && reflect.DeepEqual(first.Plan, second.Plan)
}
