package cli

import (
	"cmp"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// withMoment lets the panel and the moment of the original scene give way to flags that would clash with them.
func withMoment(s, original loaded.Scene, given *arguments) loaded.Scene {
	s = withPanel(s, original, given)
	if !s.CanShowLesson() {
		s.Lesson = scene.Lesson{}
	}
	if !given.has("chain") && !given.has("unit") {
		s = s.WithinNetwork()
	}
	if !given.has("path") {
		s.Picture.Path = s.WithinPaths().Picture.Path
	}
	return withStep(s, original, given)
}

func withPanel(s, original loaded.Scene, given *arguments) loaded.Scene {
	p := &s.Picture
	noPanel := cmp.Or(p.Panel, scene.PanelNone) == scene.PanelNone
	wantsLesson := given.has("lesson-step") && !p.HasLesson() || given.has("lesson-cycle") && p.Panel == ""
	adds := given.has("chain") || given.has("unit") || given.has("gradient-bars") && p.GradientBars
	wantsLesson = wantsLesson || adds && !p.HasLesson()
	if p.Chain != original.Picture.Chain && !given.has("lesson-step") {
		s.Lesson.Step = 0
	}
	switch {
	case given.has("panel"):
		if p.Panel != original.Picture.Panel && original.Picture.HasLesson() && !given.has("lesson-step") {
			s.Lesson.Step = 0
		}
		if noPanel && !given.has("panel-only") {
			p.PanelOnly = false
		}
	case given.has("inputs") && noPanel && s.HasNetwork():
		p.Panel = scene.PanelFunction
	case s.CanShowLesson() && (wantsLesson || noPanel && p.PanelOnly && s.AllPlain()):
		p.Panel = scene.PanelCycle
	case noPanel && p.PanelOnly:
		p.Panel = scene.PanelDescent
	}
	return s
}

// withStep lets a flag for the step or for the scene's own lesson decide where the balls are.
func withStep(s, original loaded.Scene, given *arguments) loaded.Scene {
	ownLesson := !s.HasGuest()
	if given.has("step") {
		if ownLesson && !given.has("lesson-cycle") {
			s.Lesson.Cycle = 0
		}
		return s
	}
	atEnd := s.Picture.Step != nil && *s.Picture.Step == float64(original.LastStep())
	movesLesson := given.has("lesson-cycle") || given.has("lesson-step")
	if atEnd && given.has("steps") || ownLesson && movesLesson {
		s.Picture.Step = nil
	}
	s.Picture.Step = s.WithinPaths().Picture.Step
	return s
}
