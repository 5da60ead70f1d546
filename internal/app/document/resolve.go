package document

import (
	"cmp"
	"slices"

	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
)

// resolve reads a scene's files, and gives it a panel if it leaves that open. Its default rates and starts are
// written out, so that an edit of one thing changes no other.
func resolve(s loaded.Scene) (loaded.Scene, error) {
	s, err := s.Read()
	if err != nil {
		return s, err
	}
	s.Picture.Panel = cmp.Or(s.Picture.Panel, DefaultPanel(s))
	return figure.WithOpeningCycle(s.WithDefaults())
}

// DefaultPanel returns the panel that the window gives a scene which names none: a lesson, if it has one and its
// paths are plain or take the patterns in order; the function panel for generated data; or else the descent panel.
// Several plots, and a figure for paper, have the window to themselves.
func DefaultPanel(s loaded.Scene) string {
	s.Picture.Panel = scene.PanelCycle
	inBatches := s.Traits().HasLesson && s.Lesson.Scene == "" && s.TaughtDescent().Batch > 0
	switch traits := s.Traits(); {
	case (s.HasSeveralPlots() || s.Picture.Page != "") && !s.Picture.AddsToLesson():
		return scene.PanelNone
	case traits.HasLesson && (s.AllPlain() || inBatches || s.Picture.AddsToLesson()) &&
		(s.Lesson.Scene != "" || lesson.MostCycles(s) > 0):
		return scene.PanelCycle
	case slices.Contains(scene.GeneratedData(), s.Model.Data):
		return scene.PanelFunction
	case traits.RecordsPaths && len(s.Paths) == 0:
		return scene.PanelNone
	}
	return scene.PanelDescent
}
