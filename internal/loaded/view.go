package loaded

import (
	"errors"
	"fmt"
	"slices"

	"errorscape/internal/plural"
	"errorscape/internal/scene"
)

// At returns the scene as a stop of a tour shows it. A step or a path that it no longer has becomes its last.
func (s Scene) At(stop scene.Stop) Scene {
	s.Scene = scene.AtStop(s.Scene, stop)
	return s.WithinPaths()
}

// WithinPaths brings the picture's step and its selected path back to those that the scene has.
func (s Scene) WithinPaths() Scene {
	if s.Unread() {
		return s
	}
	s.Picture.Path = min(s.Picture.Path, len(s.Paths))
	if s.Picture.Step != nil {
		s.Picture.Step = new(min(*s.Picture.Step, float64(s.LastStep())))
	}
	return s
}

// Rides reports whether the camera follows a ball. With no path it shows the whole plot instead.
func (s Scene) Rides() bool { return s.Camera.Follow && len(s.Paths) > 0 }

// WithoutMoment leaves out the step, the selection and the place in the lesson at which a scene opens.
func (s Scene) WithoutMoment() Scene {
	s.Picture.Step = nil
	s.Picture.Path = 0
	s.Picture.Plot = 0
	s.Picture.PanelOnly = false
	s.Lesson.Cycle, s.Lesson.Step = 0, 0
	return s
}

// LastStep returns the step at which the longest path should end. A source with no path counts only if none has one.
func (s Scene) LastStep() int {
	hasPaths := func(source Scene) bool { return len(source.Paths) > 0 || source.Unread() }
	anyHasPaths := hasPaths(s) || slices.ContainsFunc(s.Others, hasPaths)
	last := 0
	if hasPaths(s) || !anyHasPaths {
		last = s.ownLastStep()
	}
	for _, other := range s.Others {
		if hasPaths(other) || !anyHasPaths {
			last = max(last, other.ownLastStep())
		}
	}
	return last
}

func (s Scene) ownLastStep() int {
	if s.Unread() {
		return scene.MaxSteps
	}
	var steps []int
	if s.contents != nil {
		steps = filesOf(s).RecordedSteps()
	}
	if len(steps) == 0 || len(s.Paths) == 0 || len(s.Paths.Trained()) > 0 {
		steps = append(steps, s.Training.Steps)
	}
	return slices.Max(steps)
}

// CheckStep accepts the step that the picture shows.
func (s Scene) CheckStep() error {
	if step := s.Picture.Step; step != nil && !(*step >= 0 && *step <= float64(s.LastStep())) {
		return fmt.Errorf("the paths have the steps 0 to %d; found %v", s.LastStep(), *step)
	}
	return nil
}

// CheckSelected accepts the path that the picture has selected.
func (s Scene) CheckSelected() error {
	if path := s.Picture.Path; path < 0 || path > len(s.Paths) && !s.Unread() {
		return fmt.Errorf("the scene has %s; found %d", plural.Count(len(s.Paths), "path"), path)
	}
	return nil
}

// anotherAccepts reports whether one of the scene's other sources passes a check with the scene's picture.
func (s Scene) anotherAccepts(check func(Scene) error) bool {
	return slices.ContainsFunc(s.Others, func(other Scene) bool {
		other.Picture = s.Picture
		return check(other) == nil
	})
}

// CheckPanel accepts the panel that the picture shows, if any of its sources can have that.
func (s Scene) CheckPanel() error {
	if s.anotherAccepts(Scene.CheckPanel) {
		return nil
	}
	if s.Picture.HasLesson() && !s.Traits().HasLesson {
		return fmt.Errorf("%w; use another panel, such as descent", s.errNoLesson())
	}
	if s.Picture.Panel == scene.PanelFunction && !s.HasNetwork() {
		return fmt.Errorf("the function panel needs a network with its data, and the surface is %s", s.Traits().Name)
	}
	if s.Picture.Panel == scene.PanelDerivation && !s.Network.Derivable() {
		return errors.New("a derivation needs squared error, " +
			"and at most 3 layers of one unit each, 3 inputs and 4 patterns; use cycle")
	}
	return s.Picture.CheckPanelOnly()
}

// WithinPanels suits the picture and the tour to an edit. The descent panel stands in for one that no source can
// have any longer, and inputs that are gone give way to the usual ones.
func (s Scene) WithinPanels() Scene {
	within := func(there Scene, view *scene.View) {
		if there.WithoutMoment().CheckPanel() != nil {
			view.Panel = scene.PanelDescent
			view.Chain, view.Unit = "", ""
		}
		if there.CheckInputs() != nil {
			view.Inputs = nil
		}
	}
	within(s, &s.Picture.View)
	s.Tour = slices.Clone(s.Tour)
	for i, stop := range s.Tour {
		within(s.At(stop), &s.Tour[i].View)
	}
	return s
}

// CheckPattern accepts the pattern that the surface shows.
func (s Scene) CheckPattern() error {
	if traits := s.Traits(); s.Surface.Pattern != 0 && !traits.HasLesson {
		return fmt.Errorf("%s has no patterns to show one by one", traits.Name)
	}
	if patterns := len(s.Network.Patterns); s.Surface.Pattern < 0 || s.Surface.Pattern > patterns {
		return fmt.Errorf("expected a pattern from 1 to %d, or 0 for all", patterns)
	}
	return nil
}
