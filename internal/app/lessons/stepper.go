// Package lessons steps through the lesson in the panel, and keeps the selected ball with it.
package lessons

import (
	"fmt"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/command"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/jobs"
	"errorscape/internal/app/live"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/paths"
	"errorscape/internal/app/playback"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/figure"
	"errorscape/internal/scene"
	"errorscape/nn"
)

// autoplayTime is how long autoplay shows each step.
const autoplayTime = 4 * time.Second

// Stepper owns the lesson's place: its cycle, its step, and whether the step's result is held back.
type Stepper struct {
	Scheduler *jobs.Scheduler
	Commands  *command.Table
	Editor    *editor.Editor
	Figure    *live.Figure
	Player    *playback.Player
	Paths     *paths.Paths
	Notices   *notice.Board

	place figure.Place
	// destination is the place at the tour's stop that the balls are flying to.
	destination figure.Place
	// otherTabs has the place at which each of the panel's other tabs was left.
	otherTabs map[string]figure.Place
	// stepBeforeChain is where the cycle was left for a chain.
	stepBeforeChain int
	// autoplay is nil until it is first used.
	autoplay *jobs.Timer
}

// Place returns where the lesson is, as of the last FollowBall.
func (s *Stepper) Place() figure.Place { return s.place }

// Open starts afresh at a place.
func (s *Stepper) Open(place figure.Place) {
	s.place = place
	s.otherTabs = map[string]figure.Place{}
	s.stepBeforeChain = 0
	s.StopAutoplay()
}

// FlyTo shows a place, and holds its step for as long as the balls are flying there.
func (s *Stepper) FlyTo(place figure.Place) {
	s.place = place
	s.destination = place
}

// Adopt keeps the place within the lesson of a scene that has been edited. Each tab of the panel has its own place.
func (s *Stepper) Adopt(previous scene.View) {
	view := s.Figure.Scene.Picture.View
	switch {
	case view.Panel != previous.Panel:
		s.otherTabs[previous.Panel] = s.place
		s.place = s.otherTabs[view.Panel]
		s.place.Held = s.place.Held && s.HoldsBack()
	case view.HasChain() && !previous.HasChain():
		s.stepBeforeChain = s.place.LessonStep
		s.place = s.atStep(0)
	case previous.HasChain() && !view.HasChain():
		s.place = s.atStep(s.stepBeforeChain)
	case view.Chain != previous.Chain:
		s.place = s.atStep(0)
	}
	if !s.Player.Flying() {
		s.destination = figure.Place{}
	}
	if s.Figure.Panel.Lesson() != nil && max(s.place.LessonStep, s.destination.LessonStep) > s.lastStep() {
		s.place.LessonStep = 0
		s.destination.LessonStep = 0
	}
}

// FollowBall moves a lesson that follows the selected ball to the cycle which that is in.
func (s *Stepper) FollowBall() {
	// A ball that passes step 0 on its way to a stop would otherwise lose the lesson its step.
	if s.Player.Flying() {
		s.place = s.destination
	}
	s.place = s.Figure.Panel.PlaceAt(s.frame(), s.Player.Step())
}

// frame has all that the figure needs to find the lesson's numbers.
func (s *Stepper) frame() figure.Frame {
	path := s.Paths.Selection()
	return figure.Frame{Plot: path.Plot, Selected: path.Path, Place: s.place}
}

func (s *Stepper) lastStep() int { return len(s.Figure.Panel.Lesson().Plan) - 1 }

// Obstacle returns why there is no lesson to go through, or "".
func (s *Stepper) Obstacle() string {
	return command.Unless(s.Figure.Panel.Lesson() != nil, "The panel shows no lesson")
}

// HoldsBack reports whether each result waits for another key press.
func (s *Stepper) HoldsBack() bool { return s.Editor.Scene().Lesson.HoldBack }

// goTo shows a place, and takes the ball there. The run grows as far as is asked.
func (s *Stepper) goTo(place figure.Place) {
	s.StopAutoplay()
	panel := s.Figure.Panel
	history, step := panel.History(s.frame()), place.Cycle+panel.Lead(place)
	switch {
	case step > history.Steps() && history.Stop == nn.Diverged:
		s.Notices.Show("The next update overflows: the rate is far too large")
	case !panel.FollowsBall():
		s.place = place
	case step <= history.Steps():
		s.place = place
		s.Player.GlideTo(step)
	case scene.CheckEffort(len(s.Editor.Scene().Paths), step) != nil:
		s.Notices.Show("That is past the limit on steps")
	default:
		s.Editor.Document().ExtendForLesson(step)
		s.Editor.Changed(true)
		s.inLesson(func() { s.goTo(place) })
	}
}

// inLesson acts on the lesson, if there is one, once every edit has reached it.
func (s *Stepper) inLesson(act func()) {
	s.Figure.WhenCurrent(func() {
		if s.Figure.Panel.Lesson() != nil {
			s.FollowBall()
			act()
		}
	})
}

// Move goes one step on, or back for −1, or a whole cycle. Without a lesson it steps the balls.
func (s *Stepper) Move(by int, wholeCycle bool) {
	s.Figure.WhenCurrent(func() {
		s.FollowBall()
		switch {
		case s.Figure.Panel.Lesson() == nil:
			s.Player.GlideTo(s.Player.Step() + by)
		case wholeCycle:
			s.goTo(s.cyclesAway(by))
		case by > 0:
			s.goTo(s.next())
		default:
			s.goTo(s.previous())
		}
	})
}

func (s *Stepper) next() figure.Place {
	place, panel := s.place, s.Figure.Panel
	switch {
	case place.Held && panel.Lesson().Step(place.LessonStep, panel.Sheet(s.frame())).Result != nil:
		return figure.Place{Cycle: place.Cycle, LessonStep: place.LessonStep}
	case place.LessonStep == s.lastStep():
		return figure.Place{Cycle: place.Cycle + 1, Held: s.HoldsBack()}
	}
	return s.atStep(place.LessonStep + 1)
}

func (s *Stepper) previous() figure.Place {
	if s.place.LessonStep == 0 && s.place.Cycle > 0 {
		return figure.Place{Cycle: s.place.Cycle - 1, LessonStep: s.lastStep()}
	}
	return figure.Place{Cycle: s.place.Cycle, LessonStep: max(s.place.LessonStep-1, 0)}
}

// atStep returns a step of the present cycle.
func (s *Stepper) atStep(step int) figure.Place {
	return figure.Place{Cycle: s.place.Cycle, LessonStep: step, Held: s.HoldsBack()}
}

// cyclesAway keeps to the same step. From the first cycle, the only way back is to its start.
func (s *Stepper) cyclesAway(cycles int) figure.Place {
	place := s.atStep(s.place.LessonStep)
	place.Cycle += cycles
	if place.Cycle < 0 {
		return figure.Place{}
	}
	return place
}

// seekFraction goes to the cycle at a share of the loss curve.
func (s *Stepper) seekFraction(fraction float64) {
	place, panel := s.place, s.Figure.Panel
	steps := panel.History(s.frame()).Steps()
	place.Cycle = int(math.Round(fraction*float64(steps))) - panel.Lead(place)
	if !panel.FollowsBall() {
		place.Cycle = min(place.Cycle, steps-1)
	}
	place.Cycle = max(place.Cycle, 0)
	s.goTo(place)
}

// ToggleHoldBack makes each result wait for another key press, or not.
func (s *Stepper) ToggleHoldBack() {
	d := s.Editor.Document()
	if !d.Scene.Picture.HasLesson() {
		return
	}
	d.Scene.Lesson.HoldBack = !d.Scene.Lesson.HoldBack
	s.inLesson(func() { s.goTo(s.atStep(s.place.LessonStep)) })
	if s.HoldsBack() {
		s.Notices.Show("Each result now waits for the next →")
	}
}

// Autoplaying reports whether the lesson will move on by itself.
func (s *Stepper) Autoplaying() bool { return s.autoplay != nil && s.autoplay.Pending() }

// StopAutoplay leaves the lesson where it is.
func (s *Stepper) StopAutoplay() {
	if s.Autoplaying() {
		s.autoplay.Stop()
	}
}

// ToggleAutoplay goes through the rest of the cycle unattended, or stops doing so.
func (s *Stepper) ToggleAutoplay() {
	if s.Autoplaying() {
		s.StopAutoplay()
	} else {
		s.autoplayStep()
	}
}

func (s *Stepper) autoplayStep() {
	s.inLesson(func() {
		before := s.place
		s.goTo(s.next())
		s.inLesson(func() {
			if s.place != before && (s.place.Held || s.place.LessonStep < s.lastStep()) {
				s.autoplay = s.Scheduler.NewTimer(s.autoplayStep)
				s.autoplay.Start(autoplayTime)
			}
		})
	})
}

// DrawHandles lets the panel's phases be clicked, and its loss curve be dragged.
func (s *Stepper) DrawHandles(w *ui.Widgets, layout figure.Layout) {
	lesson := s.Figure.Panel.Lesson()
	for i, phase := range lesson.Phases {
		tab := layout.Lesson.Phase(i)
		first, _ := lesson.Span(phase)
		w.Clickable(fmt.Sprintf("phase/%d", i+1), tab, phase.Heading(), func() { s.goTo(s.atStep(first)) })
	}
	if layout.Lesson.Curve.W() == 0 {
		return
	}
	const tip = "The loss, cycle by cycle: drag to any"
	w.Draggable(playback.CurveControl, layout.Lesson.Curve, tip, func(at mgl32.Vec2) {
		if s.Figure.Panel.Lesson() != nil { // Tab may have changed the panel during the drag
			s.seekFraction(layout.Lesson.CurveFraction(at))
		}
	})
}

// DrawStepButtons cuts the buttons that go through the lesson off the left of a strip.
func (s *Stepper) DrawStepButtons(w *ui.Widgets, strip *draw.Rect) {
	s.Commands.DrawLeft(w, strip, "previous step")
	widest := w.Canvas.Width(w.Font(), fmt.Sprintf("%d / %[1]d", s.lastStep()))
	w.Label(strip.CutLeft(widest+6*w.Unit), fmt.Sprintf("%d / %d", s.place.LessonStep, s.lastStep()))
	s.Commands.DrawLeft(w, strip, "next step")
}

// DrawButtons cuts the lesson's buttons off both ends of a strip.
func (s *Stepper) DrawButtons(w *ui.Widgets, strip *draw.Rect) {
	s.DrawStepButtons(w, strip)
	s.Commands.DrawRight(w, strip, "fill window", "autoplay")
	for _, name := range []string{"hold-back", "chain", "unit", "gradient-bars"} {
		if strip.W() >= 44*w.Unit {
			s.Commands.DrawRight(w, strip, name)
		}
	}
}
