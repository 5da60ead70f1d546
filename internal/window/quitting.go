package window

import (
	"cmp"
	"context"
	"fmt"
	"os/signal"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"errorscape/internal/export"
)

// closeOnSignals makes Ctrl+C in the terminal, or a log-out, quit as Ctrl+Q does. A second one ends the process at once.
func (a *app) closeOnSignals() (stop func()) {
	ctx, stop := signal.NotifyContext(context.Background(), export.Interruptions()...)
	context.AfterFunc(ctx, func() {
		stop()
		a.news.post(func() {
			a.exporting.stop()
			a.window.SetShouldClose(true)
		})
	})
	return stop
}

// finish takes in any text that is being typed, keeps the scene, and lets the exports end.
func (a *app) finish() error {
	if a.drawer.field.typing {
		a.typed(func() { a.typeKey(glfw.KeyEnter, 0) })
	}
	for a.drawer.field.typing && a.busy() {
		if err := a.draw(0); err != nil {
			return err
		}
		a.deliverKeys()
	}
	a.window.Hide()
	f := &a.following
	a.refining.task.stop()
	// A model's training is not waited for, unless a file is to be made of it.
	training := func() bool { return a.document.scene.HasModel() && f.task.slow() && f.owed == 0 }
	for a.follow(); (f.stale || f.working) && !training(); a.follow() {
		glfw.WaitEventsTimeout(0.05)
	}
	if a.document.left = new(a.document.scene.WithoutMoment()); f.stale || f.working {
		f.task.stop()
	} else {
		a.document.left = new(a.toKeep())
	}
	err := a.document.source.KeepLast(*a.document.left)
	if a.exporting.cancel != nil && !a.exporting.stopping {
		fmt.Fprintln(a.stderr, "Finishing the export; Ctrl+C stops it.")
	}
	err = cmp.Or(notKept(err), a.keepEdits())
	for a.exporting.running > 0 {
		glfw.WaitEventsTimeout(0.1)
		a.exporting.screenshots.deliver()
		a.news.deliver()
	}
	return err
}

// keepEdits closes the documents, and puts each that has unsaved edits in the state folder.
func (a *app) keepEdits() (err error) {
	for _, d := range a.documents {
		if d.unwatch != nil {
			d.unwatch()
		}
		if d.edited() {
			err = cmp.Or(err, d.keepUnsaved())
		}
	}
	a.documents = nil
	return notKept(err)
}

func (d *document) keepUnsaved() error {
	return d.source.KeepUnsaved(*cmp.Or(d.left, new(d.scene.WithoutMoment())), time.Now())
}

func notKept(err error) error {
	if err != nil {
		return fmt.Errorf("the scene was not kept for next time: %w", err)
	}
	return nil
}
