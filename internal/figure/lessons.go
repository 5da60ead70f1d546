package figure

import (
	"fmt"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
)

// Place is where a lesson is.
type Place struct {
	// Cycle counts those before the one on show.
	Cycle, LessonStep int
	// Held hides the step's result.
	Held bool
}

// lead is how many steps the ball is past the start of a place's cycle. It waits while the update is held back.
func lead(l *lesson.Lesson, place Place) int {
	if place.Held && place.LessonStep > 0 {
		place.LessonStep--
	}
	return l.Lead(place.LessonStep)
}

// newLesson plans the lesson of a scene's own network, or of the one that it names for its panel.
func newLesson(s loaded.Scene) (*lesson.Lesson, error) {
	if s.HasGuest() {
		s = s.Guest()
	}
	return lesson.New(s)
}

// WithOpeningCycle checks the places at which a scene and its tour show a lesson,
// and lets the paths run as far as those.
func WithOpeningCycle(s loaded.Scene) (loaded.Scene, error) {
	for i, stop := range s.Tour {
		there, err := withCycle(s.At(stop))
		if err != nil {
			return s, fmt.Errorf("tour %d: %w", i+1, err)
		}
		s.Training.Steps = there.Training.Steps
	}
	return withCycle(s)
}

func withCycle(s loaded.Scene) (loaded.Scene, error) {
	steps := max(s.Lesson.Cycle-1, 0)
	if s.Picture.HasLesson() {
		l, err := newLesson(s)
		if err != nil {
			return s, err
		}
		if s.Lesson.Step < 0 || s.Lesson.Step >= len(l.Plan) {
			const format = "the lesson has no step %d; --lesson-step and lesson.step go from 0 to %d"
			return s, scene.Invalid(fmt.Errorf(format, s.Lesson.Step, len(l.Plan)-1))
		}
		steps += lead(l, Place{LessonStep: s.Lesson.Step, Held: s.Lesson.Held()})
	}
	if !s.HasGuest() {
		s.Training.Steps = max(s.Training.Steps, steps)
	}
	if err := scene.CheckEffort(len(s.Paths), s.Training.Steps); err != nil {
		return s, scene.Invalid(fmt.Errorf("--lesson-cycle and lesson.cycle: %w", err))
	}
	return s, nil
}
