package desktop

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"runtime/metrics"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"errorscape/internal/app/input"
	"errorscape/render"
)

// loop takes events and draws frames.
type loop struct {
	window *Window
	app    input.Application
	events queue
	pacer  pacer
	frames presenter
	// size is the one that the application was last told.
	size image.Point
	// waiting says that the loop is inside GLFW's call for events, and so in the middle of no turn.
	waiting bool
	// err is that of a frame that could not be drawn, and ends the loop.
	err error
}

// Run drives an application until it is done or ctx is cancelled. It then hides the window and closes the application,
// even after a panic.
func (w *Window) Run(ctx context.Context, app input.Application) (err error) {
	defer func() {
		w.native.Hide()
		w.contexts.loopEnded = true
		w.contexts.supply()
		err = cmp.Or(err, app.Close(ctx))
	}()
	stopWaking := context.AfterFunc(ctx, w.Wake)
	defer stopWaking()

	l := &loop{window: w, app: app, frames: presenter{output: w}}
	w.listen(&l.events, l.damaged)
	l.turn()
	// These follow the first picture, so that it does not wait for them.
	l.err = cmp.Or(l.err, w.renderer.WarmStretch(render.Screen(l.size)))
	w.stopWarming = w.warmShaders()
	for l.err == nil && !app.Done() && ctx.Err() == nil {
		l.wait()
		l.turn()
	}
	return l.err
}

func (l *loop) drawing() bool {
	return l.size != image.Point{} && l.app.NeedsFrame() && !l.app.Done() && !l.window.minimised()
}

// wait gathers events until the next frame is due, or if there is none to draw, until something happens.
func (l *loop) wait() {
	l.waiting = true
	defer func() { l.waiting = false }()
	if l.drawing() || len(l.events) > 0 || l.frames.pending != nil {
		time.Sleep(time.Until(l.pacer.due))
		glfw.PollEvents()
		return
	}
	l.pacer.rest()
	patience := time.Hour
	if deadline := l.app.Deadline(); !deadline.IsZero() {
		patience = max(time.Until(deadline), time.Millisecond)
	}
	glfw.WaitEventsTimeout(patience.Seconds())
}

// turn hands over the events, lets the application do what is due, and draws a frame if there is one.
func (l *loop) turn() {
	if l.err != nil {
		return
	}
	began := time.Now()
	elapsed := l.pacer.begin(began)
	l.window.contexts.supply()
	l.sendSize()
	events := l.events
	l.events = nil
	for _, e := range events {
		l.app.Handle(e.event, e.at)
	}
	l.sendSize() // which one of those may have changed
	l.app.Update(time.Now())
	drawing := l.drawing()
	if drawing {
		l.err = l.draw(elapsed)
		l.window.lastFrame = time.Since(began)
	} else {
		l.err = l.frames.flush()
	}
	l.writeTiming(began, drawing)
}

func (l *loop) draw(elapsed time.Duration) error {
	picture, err := l.app.Frame(elapsed)
	if err != nil {
		return err
	}
	return l.frames.present(picture)
}

func (l *loop) resized() bool {
	size := l.window.size()
	return size != l.size && size.X*size.Y > 0
}

func (l *loop) sendSize() {
	if l.resized() {
		l.size = l.window.size()
		l.app.Handle(input.Resize{Size: l.size}, time.Now())
	}
}

// damaged draws a window of a new size at once. Windows and macOS keep the loop inside GLFW for as long as an edge is
// being dragged.
func (l *loop) damaged() {
	l.events.add(input.Expose{})
	if l.waiting && l.resized() {
		l.waiting = false // or a change of size during this turn would begin another
		l.turn()
		l.waiting = true
	}
}

func (l *loop) writeTiming(began time.Time, drew bool) {
	if l.window.timings == nil {
		return
	}
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	now := time.Now()
	took := now.Sub(began)
	fmt.Fprintf(l.window.timings, "%d,%d,%t,%d\n", now.UnixMicro(), took.Microseconds(), drew, heap[0].Value.Uint64())
}
