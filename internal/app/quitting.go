package app

import (
	"context"
	"fmt"
	"os/signal"

	"errorscape/internal/files/atomicfile"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// closeOnSignals makes Ctrl+C in the terminal, or a log-out, quit as Ctrl+Q does. A second one ends the process at once.
func (a *app) closeOnSignals() (stop func()) {
	ctx, stop := signal.NotifyContext(context.Background(), atomicfile.Interruptions()...)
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
	a.keepChanged() // in case the wait for the figure is cut short
	f := &a.following
	a.refining.task.stop()
	// A model's training is not waited for, unless a file is to be made of it.
	training := func() bool { return a.document.scene.HasModel() && f.task.slow() && f.owed == 0 }
	for a.follow(); (f.stale || f.working) && !training(); a.follow() {
		glfw.WaitEventsTimeout(0.05)
	}
	a.document.left = nil
	if f.stale || f.working {
		f.task.stop()
	} else {
		a.document.left = new(a.toKeep())
	}
	err := a.keepEdits(a.document)
	if a.exporting.cancel != nil && !a.exporting.stopping {
		fmt.Fprintln(a.stderr, "Finishing the export; Ctrl+C stops it.")
	}
	for a.exporting.running > 0 {
		glfw.WaitEventsTimeout(0.1)
		a.exporting.screenshots.deliver()
		a.news.deliver()
	}
	return err
}
