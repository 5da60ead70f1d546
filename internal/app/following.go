package app

import (
	"time"

	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// following is how far the figure has caught up with the document. Controls edit
// the document alone; its paths are then run off the window's thread.
type following struct {
	// stale says that the document has changed since the last job began.
	stale, working bool
	// lengthy says that the last job took too long to wait for, as the next is then likely to.
	lengthy bool
	// retyped says that the next frame is the first of another formula.
	retyped bool
	// steady holds any ranges that the scene leaves open, and keeps the height scale from shrinking.
	steady bool
	// scene is the one that the figure has, of the document shown.
	shown *document
	scene loaded.Scene
	// waiting is to be done once the figure is current.
	waiting []func()
	// owed counts those of them that make a file.
	owed int
	jobs background
	task task
}

// patience is how long a frame waits for an edit, so that a quick one shows at once.
const patience = 25 * time.Millisecond

func (a *app) changed(steady bool) {
	a.following.stale, a.following.steady = true, steady
	a.keepSoon()
	a.wake()
}

// edit makes a change that can be undone, or says why it can't be made.
func (a *app) edit(s loaded.Scene, err error) {
	if err != nil {
		a.notify(err.Error())
		return
	}
	a.document.beginGesture()
	a.editFurther(s, false)
}

// editFurther makes a change that is undone together with those since the gesture began.
func (a *app) editFurther(s loaded.Scene, steady bool) {
	// A lesson teaches only plain descent, so it gives way when a path stops being that.
	if s.Picture.HasLesson() && !s.AllPlain() && a.document.scene.AllPlain() {
		s.Picture.Panel = scene.PanelDescent
	}
	a.document.continueGesture()
	a.document.scene = s
	a.changed(steady)
}

// switching says that the picture is still of another document or kind of surface, so that pointing at it means nothing.
func (a *app) switching() bool {
	return a.document != a.following.shown || a.document.scene.Kind() != a.figure.Scene.Kind()
}

func (a *app) whenCurrent(act func()) { a.following.waiting = append(a.following.waiting, act) }

// makeFile is [app.whenCurrent] for what quitting has to wait for.
func (a *app) makeFile(act func()) {
	a.following.owed++
	a.whenCurrent(func() {
		a.following.owed--
		act()
	})
}

// follow brings the figure up to date, as far as can be done now. Call it between frames.
func (a *app) follow() {
	f := &a.following
	f.jobs.deliver()
	a.refining.jobs.deliver()
	if f.stale && f.task.slow() {
		f.task.stop()
	}
	if f.stale && !f.working {
		f.stale, f.working = false, true
		d, s, earlier, steady := a.document, a.document.scene, a.figure.Prepared, f.steady
		ranged, shown := s, &a.figure.Scene.Surface
		steady = steady && d == f.shown && s.Surface.X.Parameter == shown.X.Parameter && s.Surface.Y.Parameter == shown.Y.Parameter && s.Model.Directions == a.figure.Scene.Model.Directions
		if steady && s.Surface.X.Range == nil {
			ranged.Surface.X = shown.X
		}
		if steady && s.Surface.Y.Range == nil {
			ranged.Surface.Y = shown.Y
		}
		job := f.task.begin(a.redrawing(&f.jobs))
		f.jobs.start(func() func() {
			began := time.Now()
			prepared := figure.PrepareAs(job, ranged, earlier, steady)
			lengthy := time.Since(began) > patience
			return func() {
				f.lengthy = lengthy
				a.adopt(d, s, prepared)
			}
		})
		if !f.lengthy {
			f.jobs.waitAtMost(patience)
		}
		f.jobs.deliver()
	}
	a.dressFigure()
	a.mapBasins()
	for len(f.waiting) > 0 && !f.stale && !f.working {
		// What an action leaves to do comes before whatever was asked for after it.
		act, later := f.waiting[0], f.waiting[1:]
		f.waiting = nil
		act()
		f.waiting = append(f.waiting, later...)
		a.wake()
		a.dressFigure()
		if f.stale {
			a.follow()
		}
	}
}

func (a *app) dressFigure() {
	s := &a.figure.Scene
	if dress(s, a.document.scene); a.document == a.following.shown {
		s.Picture.Caption, s.Picture.Labels = a.words()
		s.Title = a.document.scene.TrueTitle()
	}
	if a.navigator.journey.flight != nil { // on which labels would hop from side to side
		s.Picture.Labels = nil
	}
}

func (a *app) adopt(d *document, s loaded.Scene, prepared *figure.Prepared) {
	f, panel := &a.following, a.figure.Scene.Picture.Panel
	f.working = false
	f.task.end()
	a.wake()
	if err := a.figure.Adopt(prepared); err != nil {
		if f.stale { // a later edit may mend it
			return
		}
		if draft := &a.drawer.draft; d == f.shown && draft.err == nil && draft.text == s.Surface.Formula && draft.text != f.scene.Surface.Formula {
			draft.err = err
		} else {
			a.notify("That can't be drawn: " + err.Error())
		}
		f.shown.retreat(f.scene)
		a.keepSoon()
		a.document, f.shown.left, f.waiting, f.owed = f.shown, nil, nil, 0
		return
	}
	a.refining.dropUnwanted()
	f.scene, f.retyped = s, s.Surface.Formula != f.scene.Surface.Formula
	if d != f.shown {
		f.shown = d
		a.reportCentre()
		a.begin()
		return
	}
	a.frame.Selected = max(0, min(a.frame.Selected, len(a.figure.Landscape.Paths)-1))
	a.playback.retime(a.figure.Prepared.Timeline, !a.figure.FollowsBall())
	if s.Picture.Panel != panel {
		a.places[panel] = a.frame.Place
		a.frame.Place = a.places[s.Picture.Panel]
		a.frame.Held = a.frame.Held && a.asking()
	}
	if l := a.figure.Lesson(); l != nil && max(a.frame.LessonStep, a.playback.journey.place.LessonStep) >= len(l.Plan) {
		a.frame.LessonStep, a.playback.journey.place.LessonStep = 0, 0
	}
}
