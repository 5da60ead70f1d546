package apptest

import (
	"context"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"errorscape/internal/app"
	"errorscape/internal/app/input"
	"errorscape/internal/picture"
)

const (
	// frameTime is the time between two frames of an animation. It is long, so that tests draw few.
	frameTime = time.Second / 8
	// giveUp is the real time after which a test that waits to be woken fails.
	giveUp = 2 * time.Minute
	// longestAnimation is the time on the clock within which all motion has to end.
	longestAnimation = 5 * time.Minute
)

// Driver is a platform's loop, which a test turns. Each method that sends input then calls [Driver.Settle].
type Driver struct {
	*Platform
	App *app.App
	// Picture is the last frame, and Frames counts them.
	Picture *picture.Picture
	Frames  int

	t      testing.TB
	closed bool
}

// Attach returns a driver that has sent nothing yet. The application is closed when the test ends.
func Attach(t testing.TB, platform *Platform, application *app.App) *Driver {
	d := &Driver{Platform: platform, App: application, t: t}
	t.Cleanup(func() {
		if err := d.Close(t.Context()); err != nil { // whose end cancels any export
			t.Error(err)
		}
	})
	return d
}

// Drive is Attach, and then gives the application its size and its first frame.
func Drive(t testing.TB, platform *Platform, application *app.App, size image.Point) *Driver {
	t.Helper()
	d := Attach(t, platform, application)
	d.Send(input.Resize{Size: size})
	return d
}

// Close closes the application, as a platform does once the user has quit. A second call does nothing.
func (d *Driver) Close(ctx context.Context) error {
	if d.closed {
		return nil
	}
	d.closed = true
	return d.App.Close(ctx)
}

// Queue hands events over as if they had all come between two frames, and does no more.
func (d *Driver) Queue(events ...input.Event) {
	for _, event := range events {
		d.App.Handle(event, d.Now())
	}
}

// Send is Queue and Settle.
func (d *Driver) Send(events ...input.Event) {
	d.t.Helper()
	d.Queue(events...)
	d.Settle()
}

// Turn is one turn of a platform's loop, after some time has passed. It waits for nothing.
func (d *Driver) Turn(elapsed time.Duration) {
	d.t.Helper()
	d.advance(elapsed)
	d.App.Update(d.Now())
	if !d.App.NeedsFrame() {
		return
	}
	drawn, err := d.App.Frame(elapsed)
	if err != nil {
		d.t.Fatal(err)
	}
	d.Picture = drawn
	d.Frames++
}

// Await turns the loop whenever the application wakes it, until a condition holds. The clock stands still.
func (d *Driver) Await(what string, condition func() bool) {
	d.t.Helper()
	for d.Turn(0); !condition(); d.Turn(0) {
		select {
		case <-d.woken:
		case <-time.After(giveUp):
			d.t.Fatalf("still waiting for %s", what)
		}
	}
}

// Settle waits until all background work has ended, and the picture shows its results.
func (d *Driver) Settle() {
	d.t.Helper()
	d.Await("background work", func() bool { return !d.App.Working() })
}

// Pass lets some time go by, with the frames and the timers that fall in it.
func (d *Driver) Pass(duration time.Duration) {
	d.t.Helper()
	for duration > 0 {
		step := min(duration, frameTime)
		duration -= step
		d.Turn(step)
		if d.App.Working() {
			d.Settle()
		}
	}
}

// Rest lets time go by until nothing moves.
func (d *Driver) Rest() {
	d.t.Helper()
	end := d.Now().Add(longestAnimation)
	for d.Settle(); d.App.NeedsFrame(); d.Pass(frameTime) {
		if d.Now().After(end) {
			d.t.Fatal("the picture never comes to rest")
		}
	}
}

// Texts lists the runs of text in the last frame.
func (d *Driver) Texts() (texts []string) {
	for _, placed := range d.Picture.Overlay.Texts() {
		texts = append(texts, placed.Text)
	}
	return texts
}

// Shows reports whether the last frame has some words, which may run over several lines.
func (d *Driver) Shows(words string) bool {
	return strings.Contains(strings.Join(d.Texts(), " "), words)
}

// Expect fails the test unless the last frame has some words.
func (d *Driver) Expect(words string) {
	d.t.Helper()
	if !d.Shows(words) {
		d.t.Fatalf("the picture lacks %q. It has: %q", words, slices.Compact(d.Texts()))
	}
}
