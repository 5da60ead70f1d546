package lessons

import (
	"errorscape/internal/scene"
	"errorscape/internal/teach/panel"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// These choose what a lesson shows besides its steps: a chain, a unit's activation, and the layers' gradients.

func (s *Stepper) view() *scene.View { return &s.Editor.Document().Scene.Picture.View }

// ShowsChain reports whether the lesson is one parameter's chain.
func (s *Stepper) ShowsChain() bool { return s.view().HasChain() }

// ToggleChain shows the chain of the parameter on the x axis, or goes back to the cycle.
func (s *Stepper) ToggleChain() {
	switch {
	case s.ShowsChain():
		s.showChain("")
	case s.view().HasLesson():
		x, _ := s.Editor.Scene().Plane()
		s.showChain(scene.ParameterName(x))
		s.Notices.Show("Click a weight in the diagram for its chain, or a unit for its bias's")
	}
}

func (s *Stepper) showChain(name string) {
	if s.Figure.Switching() {
		return
	}
	d := s.Editor.Document()
	d.Scene.Picture.Panel = scene.PanelCycle
	d.Scene.Picture.Chain = name
	d.Scene = d.Scene.WithinNetwork() // a guest's unit may be none of this network's
	s.StopAutoplay()
	s.Editor.Changed(false)
	cycle := s.place.Cycle
	s.Figure.WhenCurrent(func() {
		if s.Figure.Panel.FollowsBall() { // whose ball may have to take its step back
			s.Player.Seek(min(cycle+s.Figure.Panel.Lead(s.place), s.Player.LastStep()))
		}
	})
}

// ShowsUnit reports whether the lesson charts a unit's activation.
func (s *Stepper) ShowsUnit() bool { return s.view().Unit != "" }

// ToggleUnit charts the first unit's activation, or none.
func (s *Stepper) ToggleUnit() {
	switch {
	case s.ShowsUnit():
		s.view().Unit = ""
	case s.view().HasLesson():
		s.view().Unit = scene.UnitName(nn.Parameter{})
		s.Notices.Show("Click a unit in the diagram for its curve")
	}
}

// ShowsBars reports whether the lesson has a bar for each layer's gradient.
func (s *Stepper) ShowsBars() bool { return s.view().GradientBars }

// ToggleBars shows each layer's gradient, or not.
func (s *Stepper) ToggleBars() { s.view().GradientBars = !s.ShowsBars() && s.view().HasLesson() }

// DiagramClick returns what a click on a spot chooses while a chain or a unit is on show, with a hint that says so.
// Otherwise it returns nil.
func (s *Stepper) DiagramClick(spot panel.Spot) (click func(), hint string) {
	isUnit := spot.Parameter.Input == nn.Bias
	chain := func() { s.showChain(scene.ParameterName(spot.Parameter)) }
	switch {
	case !spot.InDiagram:
	case isUnit && s.ShowsUnit():
		return func() { s.view().Unit = scene.UnitName(spot.Parameter) }, "Click to chart this unit"
	case isUnit && s.ShowsChain():
		return chain, "Click for the chain to its bias"
	case s.ShowsChain():
		return chain, "Click for the chain to this weight"
	}
	return nil, ""
}

// InScene returns one of the present cycle's givens as the scene knows it.
func (s *Stepper) InScene(given quantity.Quantity) quantity.Quantity {
	return s.Figure.Panel.Sheet(s.frame()).InScene(given)
}
