package app

import (
	"errorscape/internal/loaded"
)

// shown is the scene that opens as the window now looks, with each ball on a whole step. The figure has to be current.
func (a *app) shown() loaded.Scene {
	frame := a.frame
	frame.Step, frame.Place = float64(a.playback.step()), a.figure.PlaceAt(frame, a.playback.step())
	s := a.figure.Showing(a.document.scene, frame)
	frame.Controls, frame.FullPanel = false, false
	s.Picture.Caption, s.Picture.Labels = a.words()
	if s.Camera = a.navigator.view(a.figure, a.measurer.Arrange(frame)); a.following.steady {
		s.Surface.X, s.Surface.Y = a.figure.Scene.Surface.X, a.figure.Scene.Surface.Y
	}
	return s.Truthful()
}

// toKeep is [app.shown] without what only a tour's stop has put there.
func (a *app) toKeep() loaded.Scene {
	s := a.shown()
	s.Picture.Caption, s.Picture.Labels = a.document.scene.Picture.Caption, a.document.scene.Picture.Labels
	return s.Truthful()
}

// toSave leaves out a moment that the user has not chosen, so that the file opens as it did.
func (a *app) toSave() loaded.Scene {
	s, follows := a.toKeep(), a.figure.FollowsBall()
	if a.playback.playing || !follows && a.playback.step() == a.playback.timeline.Steps() {
		s.Picture.Step = nil
	}
	unchosen := 0
	if s.Picture.Play {
		unchosen = a.playback.timeline.Steps()
	}
	if follows && (a.playback.playing || s.Lesson.Step == 0 && a.playback.step() == unchosen) {
		s.Lesson.Cycle, s.Lesson.Step = 0, 0
	}
	if p := &s.Picture; a.document.source.Scene.Picture.Panel == "" && p.Panel == usualPanel(s) && !p.PanelOnly && s.Lesson.Cycle+s.Lesson.Step == 0 {
		p.Panel = ""
	}
	return s
}
