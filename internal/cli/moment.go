package cli

import (
	"cmp"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

func (o *options) addMomentFlags(f flags) {
	f.add("step", "N", "", "show the paths as they are after this step", o.setNumber(func(float64) error { return nil }, func(s *loaded.Scene, v float64) { s.Picture.Step = &v }))
	f.add("path", "N", "", "the path that the panel, the arrows and a moving surface follow", o.setCount(1, func(s *loaded.Scene, n int) { s.Picture.Path = n }))
	panel := "beside the plot: none, descent, or the lessons cycle and derivation"
	cycle := "show the panel, and the ball, at this cycle"
	holdBack := "hide each result of the lesson until the next key press"
	switch o.command {
	case inCycle:
		panel = "the lesson: cycle or derivation"
		cycle = "begin with this cycle"
		holdBack = "print the question sheet, with a blank for each result"
	case inGrid:
		cycle = "a moving surface as it is at the start of this cycle"
	}
	panels := []string{scene.PanelNone, scene.PanelCycle, scene.PanelDerivation, scene.PanelDescent}
	f.add("panel", "NAME", "", panel, o.setChoice(func(s *loaded.Scene) *string { return &s.Picture.Panel }, panels...))
	o.addSwitch(f, "panel-only", "let the panel fill the picture", func(s *loaded.Scene, on bool) { s.Picture.PanelOnly = on })
	f.add("lesson-step", "N", "", "show the panel at this step; 0 is the set-up", o.setCount(0, func(s *loaded.Scene, n int) { s.Lesson.Step = n }))
	f.add("lesson-cycle", "N", "", cycle, o.setCount(1, func(s *loaded.Scene, n int) { s.Lesson.Cycle = n }))
	o.addSwitch(f, "hold-back", holdBack, func(s *loaded.Scene, on bool) {
		s.Lesson.HoldBack, s.Lesson.Revealed = on, false
	})
}

// withMoment lets the moment and the panel that the source has give way to flags that would clash with them.
func (o *options) withMoment(s, source loaded.Scene) loaded.Scene {
	p := &s.Picture
	wantsLesson := o.given("lesson-step") && !p.HasLesson() || o.given("lesson-cycle") && p.Panel == ""
	switch bare := cmp.Or(p.Panel, scene.PanelNone) == scene.PanelNone; {
	case o.given("panel"):
		if p.Panel != source.Picture.Panel && source.Picture.HasLesson() && !o.given("lesson-step") {
			s.Lesson.Step = 0
		}
		p.PanelOnly = p.PanelOnly && (!bare || o.given("panel-only"))
	case s.HasNetwork() && (wantsLesson || bare && p.PanelOnly && s.AllPlain()):
		p.Panel = scene.PanelCycle
	case bare && p.PanelOnly:
		p.Panel = scene.PanelDescent
	}
	if !s.HasNetwork() {
		s.Lesson = scene.Lesson{}
	}
	if !o.given("path") {
		p.Path = s.WithinPaths().Picture.Path
	}
	if ended := p.Step != nil && *p.Step == float64(source.LastStep()); !o.given("step") {
		if p.Step = s.WithinPaths().Picture.Step; ended && o.given("steps") || !s.HasGuest() && (o.given("lesson-cycle") || o.given("lesson-step")) {
			p.Step = nil
		}
	} else if !s.HasGuest() && !o.given("lesson-cycle") {
		s.Lesson.Cycle = 0
	}
	return s
}
