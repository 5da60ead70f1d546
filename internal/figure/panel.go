package figure

import (
	"fmt"
	"slices"

	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/panel"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// Panel is what stands beside the plots: a lesson, a [chartPanel], or nothing.
type Panel struct {
	// Display draws a lesson, and knows which of its numbers is where.
	Display panel.Panel

	figure *Figure
	// plot is the one that it is about.
	plot *Plot
	// planned is nil until the lesson of the plot's scene is first asked for.
	planned *lessonState
}

// lessonState is a lesson, and the cycle of it that was last shown.
type lessonState struct {
	// lesson is nil for a network that is too large for one.
	lesson *lesson.Lesson
	// follows says that the lesson can work through the paths' steps.
	follows bool
	// ownRun is the run of a lesson that follows no ball.
	ownRun *nn.History
	// sheet is a cycle of sheetRun.
	sheet    *quantity.Sheet
	sheetRun *nn.History
	replay   *nn.Replay
}

// follow turns to the plot with an index, or if that cannot have the scene's panel then to the first that can.
func (p *Panel) follow(index int) {
	f := p.figure
	next := f.PlotAt(index)
	hasPanel := func(one *Plot) bool { return one.Scene.Picture.Panel == f.Scene.Picture.Panel }
	if first := slices.IndexFunc(f.Plots, hasPanel); first >= 0 && !hasPanel(next) {
		next = f.Plots[first]
	}
	if next != p.plot {
		p.plot = next
		p.planned = nil
	}
}

// Plot returns the one that the panel was about in the frame last arranged.
func (p *Panel) Plot() *Plot { return p.plot }

func (p *Panel) kind() string { return p.plot.Scene.Picture.Panel }

// state returns nil unless the scene asks for a lesson.
func (p *Panel) state() *lessonState {
	if p.planned == nil && p.plot.Scene.Picture.HasLesson() {
		s := p.plot.Scene
		l, _ := newLesson(s)
		p.planned = &lessonState{lesson: l, follows: !s.HasGuest() && len(s.Paths) > 0 && s.TeachesPaths()}
	}
	return p.planned
}

// Lesson returns the one that the panel shows, or nil.
func (p *Panel) Lesson() *lesson.Lesson {
	if state := p.state(); state != nil {
		return state.lesson
	}
	return nil
}

// Shown reports whether a panel stands beside the plots.
func (p *Panel) Shown() bool { return p.Lesson() != nil || chartPanelOf(p.kind()) != nil }

// Kinds lists the panels that the scene can show.
func (p *Panel) Kinds() (kinds []string) {
	s := p.plot.Scene
	if s.Traits().HasLesson && (s.Lesson.Scene != "" || lesson.MostCycles(s) > 0) {
		kinds = append(kinds, scene.PanelCycle)
	}
	if s.Network.Derivable() {
		kinds = append(kinds, scene.PanelDerivation)
	}
	kinds = append(kinds, scene.PanelDescent)
	if s.HasNetwork() {
		kinds = append(kinds, scene.PanelFunction)
	}
	if !s.Surface.OneVariable() {
		kinds = append(kinds, scene.PanelSection)
	}
	return kinds
}

// HasGuest reports whether the lesson teaches another network than the surface's.
func (p *Panel) HasGuest() bool { return p.plot.Scene.HasGuest() }

// FollowsBall reports whether the lesson's cycles are the selected path's steps.
func (p *Panel) FollowsBall() bool { return p.Lesson() != nil && p.planned.follows }

// Lead returns how many steps the ball is past the start of a place's cycle.
func (p *Panel) Lead(place Place) int { return lead(p.Lesson(), place) }

// ballStep returns the step at which the ball is while the lesson is at a place.
func (p *Panel) ballStep(place Place) float64 { return float64(place.Cycle + p.Lead(place)) }

// PlaceAt returns where a frame's lesson is when the selected ball is at a step.
func (p *Panel) PlaceAt(frame Frame, step int) Place {
	place := frame.Place
	if !p.FollowsBall() {
		return place
	}
	step = min(step, p.History(frame).Steps())
	if step < p.Lead(place) {
		place.LessonStep = 0
	}
	place.Cycle = step - p.Lead(place)
	return place
}

// History returns the run whose cycles a frame's lesson goes through.
func (p *Panel) History(frame Frame) *nn.History {
	if p.FollowsBall() {
		return p.plot.Landscape.Paths[p.plot.selected(frame)].History
	}
	state := p.state()
	l, run := state.lesson, state.ownRun
	steps := max(l.Scene.Training.Steps, frame.Cycle+1)
	if run == nil || run.Stop == nn.Completed && run.Steps() != steps {
		state.ownRun = l.Descent.Keep(l.Task, l.Scene.Params(), steps, nil)
	}
	return state.ownRun
}

// Sheet returns the cycle that a frame's lesson shows. After a run has diverged, that is its last.
func (p *Panel) Sheet(frame Frame) *quantity.Sheet {
	state, run := p.state(), p.History(frame)
	cycle := min(frame.Cycle, run.Steps())
	if state.sheetRun == run && state.sheet.Index == cycle {
		return state.sheet
	}
	if state.sheetRun != run {
		state.sheetRun, state.replay = run, run.Replay()
	}
	state.sheet = quantity.NewSheet(state.lesson.Task, run.Descent, state.replay, cycle)
	return state.sheet
}

// pattern returns the one, from 1, whose share of the loss a plot shows in a frame, or 0 for the whole.
func (p *Plot) pattern(frame Frame) int {
	if panel := p.figure.Panel; panel.plot == p {
		return panel.pattern(frame)
	}
	return p.Scene.Surface.Pattern
}

// pattern returns the one, from 1, whose share of the loss the panel's plot shows in a frame, or 0 for the whole.
func (p *Panel) pattern(frame Frame) int {
	if l := p.Lesson(); l != nil {
		entry := l.Plan[frame.LessonStep]
		switch {
		case entry.Alone:
			return entry.Pass.Pattern + 1
		case entry.Phase == lesson.Surface:
			return 0
		}
	}
	return p.plot.Scene.Surface.Pattern
}

// drawLesson draws a frame's lesson.
func (p *Panel) drawLesson(frame Frame, layout *Layout) {
	view := panel.View{
		Lesson:  p.Lesson(),
		Sheet:   p.Sheet(frame),
		History: p.History(frame),
		Step:    frame.LessonStep,
		Asking:  p.plot.Scene.Lesson.HoldBack,
		Held:    frame.Held,
		Plotted: !p.HasGuest() && !frame.FullPanel,
		Layout:  layout.Lesson,
		Theme:   layout.pen.Theme,
	}
	view.Unit, _ = p.ChartedUnit()
	view.Title, view.Note = p.lessonHeading(frame, view.Sheet.Index)
	if !p.HasGuest() && !p.FollowsBall() && len(p.plot.Landscape.Paths) > 0 {
		view.Note = "A plain step, and not a path's"
	}
	p.Display.Draw(layout.pen.Canvas, view, frame.Hovered)
}

// lessonHeading says which network and which moment a lesson is about, after so many steps.
func (p *Panel) lessonHeading(frame Frame, steps int) (title, note string) {
	s, l := p.plot.Scene, p.Lesson()
	shape, cycle := l.Scene.Shape(), steps+1
	ball := s.Paths.NumberOf(p.plot.selected(frame))
	whose := ""
	if ball > 1 || len(p.plot.Landscape.Paths) > 1 {
		whose = fmt.Sprintf(", at ball %d", ball)
	}
	switch {
	case p.HasGuest():
		return l.Scene.Title, fmt.Sprintf("A separate %s network, cycle %d", shape, cycle)
	case p.kind() == scene.PanelDerivation:
		subject, when := "The network", fmt.Sprintf("at step %d", steps)
		if p.FollowsBall() {
			subject = fmt.Sprintf("Ball %d", ball)
		}
		if l.Lead(frame.LessonStep) > 0 {
			when = fmt.Sprintf("from step %d to %d", steps, steps+1)
		}
		return "Deriving the surface", subject + " " + when
	case frame.FullPanel:
		return s.Title, fmt.Sprintf("Cycle %d of this %s network%s", cycle, shape, whose)
	}
	return fmt.Sprintf("Learning cycle %d", cycle), fmt.Sprintf("This %s network%s", shape, whose)
}
