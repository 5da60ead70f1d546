package app

import (
	"math"
	"slices"
	"time"

	"errorscape/internal/figure"
	"errorscape/internal/scene"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// autoplayTime is how long autoplay shows each step of the lesson.
const autoplayTime = 4 * time.Second

func (a *app) lastLessonStep() int { return len(a.figure.Lesson().Plan) - 1 }

// followBall keeps a lesson on the cycle that the selected ball is in.
func (a *app) followBall() {
	// A ball that passes step 0 on its way to a stop would otherwise lose the lesson its step.
	if j := a.playback.journey; j.flight != nil {
		a.frame.Place = j.place
	}
	a.frame.Place = a.figure.PlaceAt(a.frame, a.playback.step())
}

// goTo shows a place in the lesson, and takes the ball there. The run grows as far as is asked.
func (a *app) goTo(place figure.Place) {
	a.nextLessonStep = time.Time{}
	history, step := a.figure.History(a.frame), place.Cycle+a.figure.Lead(place)
	switch {
	case step > history.Steps() && history.Stop == nn.Diverged:
		a.notify("The next update overflows: the rate is far too large")
	case !a.figure.FollowsBall():
		a.frame.Place = place
	case step <= history.Steps():
		a.frame.Place = place
		a.playback.glideTo(step)
	case scene.CheckEffort(len(a.document.scene.Paths), step) != nil:
		a.notify("That is past the limit on steps")
	default:
		a.document.scene.Training.Steps, a.document.reached = step, step
		a.changed(true)
		a.whenCurrent(func() { a.goTo(place) })
	}
}

// inLesson acts on the lesson, once any edit has reached it.
func (a *app) inLesson(act func()) {
	a.whenCurrent(func() {
		if a.figure.Lesson() != nil {
			a.followBall()
			act()
		}
	})
}

func (a *app) asking() bool { return a.document.scene.Lesson.HoldBack }

func (a *app) nextStep() {
	place := a.frame.Place
	switch {
	case place.Held && a.figure.Lesson().Step(place.LessonStep, a.figure.Sheet(a.frame)).Result != nil:
		place.Held = false
	case place.LessonStep == a.lastLessonStep():
		place = figure.Place{Cycle: place.Cycle + 1, Held: a.asking()}
	default:
		place.LessonStep, place.Held = place.LessonStep+1, a.asking()
	}
	a.goTo(place)
}

func (a *app) previousStep() {
	place := figure.Place{Cycle: a.frame.Cycle, LessonStep: max(a.frame.LessonStep-1, 0)}
	if a.frame.LessonStep == 0 && place.Cycle > 0 {
		place = figure.Place{Cycle: place.Cycle - 1, LessonStep: a.lastLessonStep()}
	}
	a.goTo(place)
}

// moveCycles keeps to the same step. From the first cycle, the only way back is to its start.
func (a *app) moveCycles(by int) {
	place := figure.Place{Cycle: a.frame.Cycle + by, LessonStep: a.frame.LessonStep, Held: a.asking()}
	if place.Cycle < 0 {
		place = figure.Place{}
	}
	a.goTo(place)
}

func (a *app) showStep(step int) {
	a.goTo(figure.Place{Cycle: a.frame.Cycle, LessonStep: step, Held: a.asking()})
}

// scrubCycles goes to a share of the loss curve.
func (a *app) scrubCycles(fraction float64) {
	place := a.frame.Place
	place.Cycle = max(int(math.Round(fraction*float64(a.figure.History(a.frame).Steps())))-a.figure.Lead(place), 0)
	if !a.figure.FollowsBall() {
		place.Cycle = max(min(place.Cycle, a.figure.History(a.frame).Steps()-1), 0)
	}
	a.goTo(place)
}

func (a *app) toggleAutoplay() {
	if a.nextLessonStep.IsZero() {
		a.autoplayStep()
	} else {
		a.nextLessonStep = time.Time{}
	}
}

// autoplayStep goes on to the end of the cycle.
func (a *app) autoplayStep() {
	a.nextLessonStep = time.Time{}
	a.inLesson(func() {
		before := a.frame.Place
		a.nextStep()
		a.inLesson(func() {
			if place := a.frame.Place; place != before && (place.Held || place.LessonStep < a.lastLessonStep()) {
				a.nextLessonStep = time.Now().Add(autoplayTime)
			}
		})
	})
}

func (a *app) toggleHoldBack() {
	if !a.document.scene.Picture.HasLesson() {
		return
	}
	a.document.scene.Lesson.HoldBack = !a.asking()
	a.inLesson(func() {
		place := a.frame.Place
		place.Held = a.asking()
		a.goTo(place)
	})
	if a.asking() {
		a.notify("Each result now waits for the next →")
	}
}

func (a *app) showTab(kind string) {
	if s := &a.document.scene; !a.switching() && s.Picture.Panel != kind {
		s.Picture.Panel, a.nextLessonStep = kind, time.Time{}
		a.changed(false)
	}
}

// nextTab also brings out the first panel if there is none.
func (a *app) nextTab() {
	a.whenCurrent(func() {
		kinds := a.figure.Panels()
		a.showTab(kinds[(slices.Index(kinds, a.document.scene.Picture.Panel)+1)%len(kinds)])
	})
}

func (a *app) toggleFullPanel() {
	if !a.figure.HasPanel() {
		a.notify("There is no panel in this window; Tab brings one")
		return
	}
	a.frame.FullPanel = !a.frame.FullPanel
	a.pointer.held, a.pointer.dragged = false, false
}

// pointedAction is what a click on the panel would do, and a hint that says so.
func (a *app) pointedAction() (of quantity.Quantity, hint string, act func()) {
	if !a.overPanel() {
		return of, "", nil
	}
	spot, found := a.painter.Panel.At(a.pointer.at)
	if !found {
		return of, "", nil
	}
	switch of = spot.Of; {
	case spot.InDiagram && !a.figure.HasGuest() && !a.frame.FullPanel:
		what := "this weight"
		if spot.Parameter.Input == nn.Bias {
			what = "its bias"
		}
		return of, "Click to put " + what + " on the " + "xy"[a.nextAxis:][:1] + " axis", func() { a.pickAxis(spot.Parameter) }
	case of.Given() && (of.Kind != quantity.Parameter || a.frame.Cycle == 0 || !a.figure.Lesson().Trains(of.Parameter)):
		return of, "Click to change it", func() { a.typeInto(of) }
	}
	return of, "", nil
}
