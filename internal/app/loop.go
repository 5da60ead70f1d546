package app

import (
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

const frameTime = time.Second / 60

// looping is the state of the loop that takes events and draws frames.
type looping struct {
	// last is when the last step began, and due when the next should.
	last, due time.Time
	// takingEvents says that the loop is inside GLFW, where no frame is half drawn.
	takingEvents bool
	// err is that of a frame that could not be drawn, and ends the loop.
	err error
}

func (a *app) loop() error {
	l := &a.looping
	l.last, l.due = time.Now(), time.Now()
	for l.err == nil && !a.window.ShouldClose() {
		a.takeEvents()
		a.step()
	}
	return l.err
}

func (a *app) takeEvents() {
	l := &a.looping
	l.takingEvents = true
	if a.busy() {
		time.Sleep(time.Until(l.due)) // a software renderer may have no vertical sync
		glfw.PollEvents()
	} else {
		l.last = time.Time{} // nothing moves while it sleeps
		a.sleep()
	}
	l.takingEvents = false
}

// step does what is due, and draws a frame if there is one.
func (a *app) step() {
	l, now := &a.looping, time.Now()
	if l.err != nil {
		return
	}
	elapsed := min(now.Sub(l.last), time.Second/2)
	if l.last.IsZero() {
		elapsed = frameTime
	}
	l.last = now
	// Counting from when a frame was due keeps late ones from adding up.
	l.due = l.due.Add(frameTime)
	if l.due.Before(now) {
		l.due = now.Add(frameTime / 2)
	}
	a.timings.begin()
	a.tick(now)
	drawing := a.busy()
	if drawing {
		l.err = a.draw(elapsed.Seconds())
	}
	a.timings.end(drawing)
}

// onRefresh draws a window of a new size at once. Windows and macOS keep the loop inside GLFW for as long as an edge
// is being dragged.
func (a *app) onRefresh() {
	a.wake()
	l := &a.looping
	if !l.takingEvents || image.Pt(a.window.GetFramebufferSize()) == a.frame.Size {
		return
	}
	l.takingEvents = false // or a change of size during this step would begin another
	l.due = time.Now()     // or many such steps would put the loop's next one far ahead
	a.step()
	l.takingEvents = true
}
