package figure

import (
	"fmt"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/panel"
	"errorscape/nn"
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
func newLesson(s loaded.Scene) (*lesson.Lesson, error) { return lesson.New(s.Taught()) }

// ChartedUnit returns the bias of the unit whose activation the lesson charts, if it charts one.
func (p *Panel) ChartedUnit() (bias nn.Parameter, shown bool) {
	name := p.plot.Scene.Picture.Unit
	if name == "" || p.Lesson() == nil {
		return bias, false
	}
	bias, err := p.Lesson().Scene.Weights().Parameters().FindUnit(name)
	return bias, err == nil
}

// lessonContents returns what the lesson's layout needs room for.
func (p *Panel) lessonContents() panel.Contents {
	_, hasUnit := p.ChartedUnit()
	return panel.Contents{Lesson: p.Lesson(), Bars: p.plot.Scene.Picture.GradientBars, Unit: hasUnit}
}

// shownView drops what a view adds to a lesson that the panel does not show.
func (p *Panel) shownView(view scene.View) scene.View {
	if _, shown := p.ChartedUnit(); !shown {
		view.Unit = ""
	}
	if !view.HasChain() {
		view.Chain = ""
	}
	view.GradientBars = view.GradientBars && p.Lesson() != nil
	return view
}

// WithOpeningCycle checks the places at which a scene and its tour show a lesson,
// and lets the paths run as far as those.
func WithOpeningCycle(s loaded.Scene) (loaded.Scene, error) {
	for i, stop := range s.Tour {
		there, err := withCycle(s.At(stop))
		if err != nil {
			return s, fmt.Errorf("tour %d: %w", i+1, err)
		}
		for index, source := range s.Sources() {
			source.Training.Steps = there.Sources()[index].Training.Steps
			s = s.WithSource(index, source)
		}
	}
	return withCycle(s)
}

// withCycle lengthens the paths of every source, since they have one clock.
func withCycle(s loaded.Scene) (loaded.Scene, error) {
	steps, err := stepsToLesson(s)
	if err != nil {
		return s, err
	}
	for index, source := range s.Sources() {
		source.Training.Steps = max(source.Training.Steps, steps)
		if err := scene.CheckEffort(len(source.Paths), source.Training.Steps); err != nil {
			return s, scene.Invalid(fmt.Errorf("--lesson-cycle and lesson.cycle: %w", err))
		}
		s = s.WithSource(index, source)
	}
	return s, nil
}

// stepsToLesson returns how many it takes a ball to reach the scene's place in its lesson.
func stepsToLesson(s loaded.Scene) (int, error) {
	steps := max(s.Lesson.Cycle-1, 0)
	if !s.Picture.HasLesson() {
		return steps, nil
	}
	taught := s.PanelScene()
	l, err := newLesson(taught)
	if err != nil {
		return 0, err
	}
	if s.Lesson.Step < 0 || s.Lesson.Step >= len(l.Plan) {
		format := "the lesson has no step %d; --lesson-step and lesson.step go from 0 to %d"
		if s.Picture.HasChain() {
			format += " in a chain, and --chain none gives the whole cycle"
		}
		return 0, scene.Invalid(fmt.Errorf(format, s.Lesson.Step, len(l.Plan)-1))
	}
	if taught.HasGuest() { // whose lesson moves no ball
		return 0, nil
	}
	return steps + lead(l, Place{LessonStep: s.Lesson.Step, Held: s.Lesson.Held()}), nil
}
