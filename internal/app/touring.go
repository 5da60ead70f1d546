package app

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"errorscape/internal/figure"
	"errorscape/internal/scene"
)

// touring is where the window is in the document's tour.
type touring struct {
	// at is the present stop, counting from 1, or 0 if there is none.
	at int
	// visiting says that the picture has that stop's words in place of the scene's.
	visiting bool
	// running says that the tour is being presented. The picture had the view before until then, with controls or without.
	running, controls bool
	before            scene.View
	blank             bool
}

// journey is a flight to a stop, and how long it has been under way.
type journey struct {
	flight  *figure.Flight
	seconds float64
	// place is where the lesson is at that stop.
	place figure.Place
}

func (a *app) startTour() {
	t := &a.touring
	if len(a.document.scene.Tour) == 0 {
		a.notify("This scene has no tour yet; Y marks a view as its first stop")
		return
	}
	if !t.running {
		t.running, t.controls, a.frame.Controls, a.drawer.field, a.showHelp = true, a.frame.Controls, false, field{}, false
		t.before = a.document.scene.Picture.View
	}
	a.visit(1)
}

// tourKey takes the keys that clickers send.
func (a *app) tourKey(key glfw.Key, pressed bool) (taken bool) {
	t := &a.touring
	by := map[glfw.Key]int{glfw.KeyRight: 1, glfw.KeyPageDown: 1, glfw.KeyDown: 1, glfw.KeyLeft: -1, glfw.KeyPageUp: -1, glfw.KeyUp: -1}[key]
	blanks := key == glfw.KeyB || key == glfw.KeyPeriod
	switch {
	case !pressed:
	case t.blank || blanks:
		t.blank = !t.blank
		return true
	case by != 0:
		a.visit(min(max(t.at+by, 1), len(a.document.scene.Tour)))
	}
	return by != 0 || blanks
}

// words is the caption and the labels on show.
func (a *app) words() (caption string, labels []scene.Label) {
	s, t := a.document.scene, a.touring
	if t.visiting && t.at > 0 && t.at <= len(s.Tour) {
		s = s.At(s.Tour[t.at-1])
	}
	view := s.TrueView()
	return view.Caption, view.Labels
}

// look takes a view's panel and overlays, and keeps the scene's own words.
func (d *document) look(view scene.View) {
	view.Caption, view.Labels = d.scene.Picture.Caption, d.scene.Picture.Labels
	d.scene.Picture.View = view
}

// visit flies to a stop, counting from 1.
func (a *app) visit(number int) {
	d := a.document
	if number < 1 || number > len(d.scene.Tour) {
		return
	}
	stop := d.scene.Tour[number-1]
	there, err := figure.WithOpeningCycle(d.scene.At(stop))
	if err = cmp.Or(there.CheckPanel(), err); err != nil {
		a.touring.at = number
		a.notify(fmt.Sprintf("Stop %d: %v", number, err))
		return
	}
	// A pointer that rests on the plot would put its readout on the projector.
	a.notice, a.nextLessonStep, a.pointer.inside = notice{}, time.Time{}, a.pointer.inside && !a.touring.running
	a.touring.at, a.touring.visiting = number, true
	from := a.layout.View(a.frame.Pose)
	if there.Picture.Panel != d.scene.Picture.Panel || there.Training.Steps != d.scene.Training.Steps {
		a.changed(false)
	}
	d.look(there.Picture.View)
	d.scene.Training.Steps = there.Training.Steps
	a.whenCurrent(func() {
		if a.document != d || a.touring.at != number || !a.touring.visiting {
			return
		}
		goal, p := a.figure.FrameOf(there, a.frame.Size), &a.playback
		a.frame.Place, a.frame.Selected, a.frame.FullPanel = goal.Place, goal.Selected, goal.FullPanel
		goal.Step = min(math.Floor(goal.Step), float64(p.timeline.Steps()))
		flight := a.figure.NewFlight(from, p.at, stop, goal.Step)
		a.navigator.goTo(there.Camera, &flight)
		if from := p.at; a.figure.FollowsBall() && math.Abs(goal.Step-from) <= 1 || a.frame.Size.X == 0 {
			p.glideTo(int(goal.Step))
		} else {
			p.playing, p.gliding, p.journey = false, false, journey{flight: &flight, place: goal.Place}
		}
	})
}

// leaveTour takes the stop's words out of the picture. After a presentation, the panel and the controls come back too.
func (a *app) leaveTour() {
	t, back := &a.touring, a.document.scene
	if back.Picture.View = t.before; t.running {
		a.frame.Controls, a.frame.FullPanel = t.controls, false
	}
	if t.running && back.WithoutMoment().CheckPanel() == nil {
		a.document.look(t.before)
		a.changed(false)
	}
	*t = touring{at: t.at}
	a.wake()
}

// keepTour ends a visit, unless the tour is running or being worked on.
func (a *app) keepTour() {
	t := &a.touring
	t.at = min(t.at, len(a.document.scene.Tour))
	if editing := a.showsSlides() && a.page() != textPage; (t.visiting || t.running) && (t.at == 0 || !t.running && !editing) {
		a.leaveTour()
	}
}
