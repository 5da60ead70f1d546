package figure

import (
	"fmt"
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/panel"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// course is a lesson, and the cycle of it that was last shown.
type course struct {
	*lesson.Lesson
	// own is the run of a lesson that follows no ball.
	own *nn.History
	// sheet is a cycle of history.
	history *nn.History
	sheet   *quantity.Sheet
}

func newLesson(s loaded.Scene) (*lesson.Lesson, error) {
	if s.HasGuest() {
		s = s.Guest()
	}
	return lesson.New(s)
}

// WithOpeningCycle checks the places at which a scene and its tour show a lesson, and lets the paths run as far as those.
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
			return s, scene.Invalid(fmt.Errorf("the lesson has no step %d; --lesson-step and lesson.step go from 0 to %d", s.Lesson.Step, len(l.Plan)-1))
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

func (f *Figure) course() *course {
	kind := f.Scene.Picture.Panel
	if _, planned := f.courses[kind]; !planned && f.Scene.Picture.HasLesson() {
		l, _ := newLesson(f.Scene) // a network too large for one has none
		f.courses[kind] = &course{Lesson: l}
	}
	return f.courses[kind]
}

// Lesson is the one that the panel shows, or nil.
func (f *Figure) Lesson() *lesson.Lesson {
	if c := f.course(); c != nil {
		return c.Lesson
	}
	return nil
}

// HasPanel says that a lesson or the descent panel stands beside the plot.
func (f *Figure) HasPanel() bool {
	return f.Lesson() != nil || f.Scene.Picture.Panel == scene.PanelDescent
}

// Panels lists those that the scene can show.
func (f *Figure) Panels() (kinds []string) {
	if s := f.Scene; s.HasNetwork() && (s.Lesson.Scene != "" || lesson.MostCycles(s) > 0) {
		kinds = append(kinds, scene.PanelCycle)
	}
	if f.Scene.Network.Derivable() {
		kinds = append(kinds, scene.PanelDerivation)
	}
	return append(kinds, scene.PanelDescent)
}

// HasGuest says that the panel teaches another network than the surface's.
func (f *Figure) HasGuest() bool { return f.Scene.HasGuest() }

// FollowsBall says that the lesson's cycles are the selected path's steps. It teaches only plain descent.
func (f *Figure) FollowsBall() bool {
	return f.Lesson() != nil && !f.HasGuest() && len(f.Landscape.Paths) > 0 &&
		!slices.ContainsFunc(f.Landscape.Paths, func(p plot.Path) bool { return !p.Descent.Plain() })
}

// History is the run whose cycles a frame's lesson goes through.
func (f *Figure) History(frame Frame) *nn.History {
	if f.FollowsBall() {
		return f.Landscape.Paths[frame.Selected].History
	}
	c := f.course()
	if steps := max(c.Scene.Training.Steps, frame.Cycle+1); c.own == nil || c.own.Stop == nn.Completed && c.own.Steps() != steps {
		c.own = c.Descent.Keep(c.Task, c.Scene.Params(), steps, nil)
	}
	return c.own
}

// Sheet is the cycle that a frame's lesson shows. After a run has diverged, that is its last.
func (f *Figure) Sheet(frame Frame) *quantity.Sheet {
	c, history := f.course(), f.History(frame)
	if cycle := min(frame.Cycle, history.Steps()); c.history != history || c.sheet.Index != cycle {
		var params []float64
		if f.FollowsBall() {
			params = f.Landscape.Paths[frame.Selected].Params(float64(cycle))
		} else {
			params = history.Replay().At(float64(cycle))
		}
		c.history, c.sheet = history, quantity.NewSheet(c.Task, history.Descent, params, cycle)
	}
	return c.sheet
}

func (f *Figure) panelView(frame Frame) panel.View {
	v := panel.View{
		Lesson: f.Lesson(), Sheet: f.Sheet(frame), History: f.History(frame), Step: frame.LessonStep,
		Asking: f.Scene.Lesson.HoldBack, Held: frame.Held, Plotted: !f.HasGuest() && !frame.FullPanel,
	}
	shape, cycle := v.Lesson.Scene.Shape(), v.Sheet.Index+1
	whose, ball := "", f.Scene.NumberOf(frame.Selected)
	if ball > 1 || len(f.Landscape.Paths) > 1 {
		whose = fmt.Sprintf(", at ball %d", ball)
	}
	switch {
	case f.HasGuest():
		v.Title, v.Note = v.Lesson.Scene.Title, fmt.Sprintf("A separate %s network, cycle %d", shape, cycle)
	case f.Scene.Picture.Panel == scene.PanelDerivation:
		when := fmt.Sprintf("at step %d", v.Sheet.Index)
		if v.Lesson.Lead(v.Step) > 0 {
			when = fmt.Sprintf("from step %d to %d", v.Sheet.Index, cycle)
		}
		if v.Title, v.Note = "Deriving the surface", "The network "+when; f.FollowsBall() {
			v.Note = fmt.Sprintf("Ball %d %s", ball, when)
		}
	case frame.FullPanel:
		v.Title, v.Note = f.Scene.Title, fmt.Sprintf("Cycle %d of this %s network%s", cycle, shape, whose)
	default:
		v.Title, v.Note = fmt.Sprintf("Learning cycle %d", cycle), fmt.Sprintf("This %s network%s", shape, whose)
	}
	if !f.HasGuest() && !f.FollowsBall() && len(f.Landscape.Paths) > 0 {
		v.Note = "A plain step, and not a path's"
	}
	return v
}
