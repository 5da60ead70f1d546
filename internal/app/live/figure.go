// Package live keeps a figure current with the document that is being edited.
//
// Controls change only the document. Its paths are then run on another goroutine, and the figure adopts the newest
// scene once they are ready. Finer surfaces and maps of basins follow in the same way.
package live

import (
	"slices"
	"time"

	"errorscape/internal/app/document"
	"errorscape/internal/app/jobs"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// patience is how long a frame waits for an edit, so that a quick one shows at once. It is under one frame at 60 Hz.
const patience = 12 * time.Millisecond

// Hooks tell the rest of the application what has become of the figure. All must be set.
type Hooks struct {
	// Opened is called when the figure has changed to another document.
	Opened func()
	// Adopted is called when it has taken in an edit. It had the given panel before.
	Adopted func(previous scene.View)
	// Rejected is called when a scene cannot be drawn. The document on show has gone back to its last good scene.
	Rejected func(of *document.Document, s loaded.Scene, err error)
	// Captions returns the caption and the labels to show, which may be those of a tour's stop.
	Captions func() (string, []scene.Label)
}

// Figure is a figure that follows a document.
type Figure struct {
	*figure.Figure
	Hooks Hooks

	scheduler *jobs.Scheduler
	progress  *jobs.Progress
	// wanted is the document to follow. The figure has adopted a scene of the one that is shown.
	wanted, shown *document.Document
	adopted       loaded.Scene
	// stale is set when the document has changed since the last preparation began.
	stale bool
	// steady holds any ranges that the scene leaves open, and keeps the height's scale from shrinking.
	steady bool
	// lengthy is set when the last preparation took too long to wait for, as the next is then likely to.
	lengthy bool
	// newFormula is set from a change of the formula until the frame that shows it.
	newFormula bool
	waiting    []action
}

// action is something to do once the figure is current.
type action struct {
	run       func()
	makesFile bool
}

// New takes charge of a figure that shows a document's present scene.
func New(scheduler *jobs.Scheduler, f *figure.Figure, d *document.Document) *Figure {
	return &Figure{
		Figure: f, scheduler: scheduler, progress: scheduler.NewProgress(),
		wanted: d, shown: d, adopted: d.Scene,
	}
}

// Follow has the figure catch up with a document that has changed, or with another one. With steady, the plot's
// ranges stay as they are where the scene leaves them open, as they should during a drag.
func (f *Figure) Follow(d *document.Document, steady bool) {
	f.wanted = d
	f.stale = true
	f.steady = steady
	f.scheduler.Redraw()
}

// Document returns the one that the figure follows.
func (f *Figure) Document() *document.Document { return f.wanted }

// Steady reports whether the plot's ranges are being held.
func (f *Figure) Steady() bool { return f.steady }

// Current reports whether the figure has every edit of the document.
func (f *Figure) Current() bool { return !f.stale && !f.progress.Running() }

// Switching reports whether the picture is still of another document or kind of surface, so that pointing at it
// means nothing.
func (f *Figure) Switching() bool {
	return f.wanted != f.shown || !f.wanted.Scene.SameKind(f.Scene) ||
		f.wanted.Scene.Surface.Variables() != f.Scene.Surface.Variables()
}

// CameraObstacle returns why no plot has a camera to move, or "".
func (f *Figure) CameraObstacle() string {
	switch s := f.Scene; {
	case len(f.Plots) > 1 && slices.ContainsFunc(f.Plots, func(p *figure.Plot) bool { return !p.Scene.Curved() }):
	case s.Surface.OneVariable():
		return "A curve has no camera; its ranges are on the Surface page of Edit"
	case s.Curved():
		return "A section has no camera; Along: Off, on the Surface page of Edit, brings the surface back"
	}
	return ""
}

// Status describes a preparation that is taking a while, and is otherwise empty.
func (f *Figure) Status() string { return f.progress.Status(Activity(f.wanted.Scene)) }

// Activity names the work of preparing a scene.
func Activity(s loaded.Scene) string {
	if len(s.Paths.Trained()) == 0 {
		return "Sketching the surface"
	}
	return "Training"
}

// TakeNewFormula reports, once, that the figure has a formula which no frame has shown.
func (f *Figure) TakeNewFormula() bool {
	isNew := f.newFormula
	f.newFormula = false
	return isNew
}

// WhenCurrent puts an action off until the figure has every edit made so far. Actions keep their order.
func (f *Figure) WhenCurrent(run func()) { f.waiting = append(f.waiting, action{run: run}) }

// MakeFile is WhenCurrent for an action that quitting has to wait for.
func (f *Figure) MakeFile(run func()) {
	f.waiting = append(f.waiting, action{run: run, makesFile: true})
}

// Waiting reports whether any action has been put off.
func (f *Figure) Waiting() bool { return len(f.waiting) > 0 }

// Update brings the figure up to date, as far as that can be done now. Call it between frames.
func (f *Figure) Update() {
	if f.stale && f.progress.Slow() {
		f.progress.Cancel()
	}
	if f.stale && !f.progress.Running() {
		f.prepare()
	}
	f.SyncView()
}

// RunWaiting runs the actions that were put off, for as long as the figure stays current.
func (f *Figure) RunWaiting() {
	for f.Waiting() && f.Current() {
		// What an action leaves to do comes before whatever was asked for after it.
		next, later := f.waiting[0], f.waiting[1:]
		f.waiting = nil
		next.run()
		f.waiting = append(f.waiting, later...)
		f.scheduler.Redraw()
		f.Update()
	}
}

// Settle blocks until the figure is current and no action waits. It gives up on a slow training, unless a file is to
// be made of it.
func (f *Figure) Settle() {
	for {
		f.scheduler.RunDue()
		f.Update()
		f.RunWaiting()
		if f.Current() {
			return
		}
		if f.wanted.Scene.Traits().TrainsSlowly && f.progress.Slow() && !f.owesFile() {
			f.progress.Cancel()
			f.stale = true // so that the cancelled scene is not taken for one that cannot be drawn
			return
		}
		f.scheduler.Wait(50 * time.Millisecond)
	}
}

func (f *Figure) owesFile() bool {
	return slices.ContainsFunc(f.waiting, func(a action) bool { return a.makesFile })
}

// SyncView gives the figure the document's way of looking, and its words. None of that needs any computing.
func (f *Figure) SyncView() {
	s := f.Scene
	document.CopyView(&s, f.wanted.Scene)
	if f.wanted == f.shown {
		s.Title = f.wanted.Scene.Words().Title()
		s.Picture.Caption, s.Picture.Labels = f.Hooks.Captions()
	}
	f.SetView(s)
}

// prepare starts to run the paths of the document's present scene.
func (f *Figure) prepare() {
	f.stale = false
	d, s, earlier := f.wanted, f.wanted.Scene, f.Prepared
	steady := f.steady && d == f.shown && samePlane(s, f.Scene)
	computation := f.progress.Begin()
	job := f.scheduler.Go(func() func() {
		began := time.Now() // real time, as the wait for it is
		prepared := figure.PrepareAs(computation, s, earlier, steady)
		prepared.SampleInterpolated(computation)
		lengthy := time.Since(began) > patience
		return func() {
			f.lengthy = lengthy
			f.progress.End()
			f.adopt(d, s, prepared)
		}
	})
	if !f.lengthy {
		job.AwaitAtMost(patience)
	}
}

func samePlane(a, b loaded.Scene) bool {
	return a.Surface.Variables() == b.Surface.Variables() &&
		a.Surface.X.Parameter == b.Surface.X.Parameter &&
		a.Surface.Y.Parameter == b.Surface.Y.Parameter &&
		a.Model.Directions == b.Model.Directions
}

func (f *Figure) adopt(d *document.Document, s loaded.Scene, prepared *figure.Prepared) {
	f.scheduler.Redraw()
	previous := f.Scene.Picture.View
	if err := f.Adopt(prepared); err != nil {
		if !f.stale { // or a later edit may mend it
			f.reject(d, s, err)
		}
		return
	}
	f.newFormula = s.Surface.Formula != f.adopted.Surface.Formula
	f.adopted = s
	if d == f.shown {
		f.Hooks.Adopted(previous)
		return
	}
	f.shown = d
	f.Hooks.Opened()
}

// reject goes back to the document on show, and to the scene of it that could be drawn.
func (f *Figure) reject(d *document.Document, s loaded.Scene, err error) {
	f.shown.RollBack(f.adopted)
	f.shown.LastView = nil
	f.wanted = f.shown
	f.waiting = nil
	f.Hooks.Rejected(d, s, err)
}
