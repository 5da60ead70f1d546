// Package desktop runs an [input.Application] in a GLFW window, and draws its pictures with OpenGL.
package desktop

import (
	"fmt"
	"image"
	"io"
	"sync"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"errorscape/internal/picture"
	"errorscape/internal/platform/clipboard"
	"errorscape/internal/platform/glwindow"
	"errorscape/render"
)

// Options is how a window opens.
type Options struct {
	Title string
	// Size grows with the screen's scaling, as far as the screen has room.
	Size image.Point
	// Timings, if not nil, gets a line of CSV for each turn of the loop: the time and the turn's length in
	// microseconds, whether it drew, and the bytes on the heap.
	Timings io.Writer
}

// Window is an [input.Platform]. Use it from the main thread, but for Now, Wake and CopyPicture.
type Window struct {
	native   *glfw.Window
	renderer *render.Renderer
	timings  io.Writer
	// lastFrame is how long the loop took over the last frame.
	lastFrame time.Duration
	// windowed is the place to return to from full screen.
	windowed image.Rectangle
	contexts contexts
	// stopWarming is nil until the first frame.
	stopWarming func()

	// lock keeps Wake from calling GLFW once that is closed.
	lock   sync.Mutex
	closed bool
}

// Open shows a resizable window and makes its context current.
func Open(options Options) (*Window, error) {
	if err := glwindow.Connect(); err != nil {
		const advice = "Run errorscape on a desktop, or make a picture without one: errorscape render -o landscape.png"
		return nil, fmt.Errorf("cannot open a window: %w.\n%s", err, advice)
	}
	native, err := glwindow.CreateFirst(options.Title, options.Size)
	if err != nil {
		const failure = "cannot open a window: this display has no OpenGL 4.1"
		return nil, fmt.Errorf("%s (%w).\n%s", failure, err, glwindow.DriverAdvice)
	}
	fitToScreen(native)
	native.Show()
	fitToScreen(native) // again, as the desktop may have put it on another screen
	glfw.SwapInterval(1)
	renderer, err := render.NewRenderer()
	if err != nil {
		glfw.Terminate()
		return nil, err
	}
	return &Window{native: native, renderer: renderer, timings: options.Timings}, nil
}

// Close waits for any work in the window's other contexts, and ends GLFW.
func (w *Window) Close() {
	if w.stopWarming != nil {
		w.stopWarming()
	}
	w.contexts.closeAll()
	w.renderer.Release()
	w.lock.Lock()
	defer w.lock.Unlock()
	w.closed = true
	glfw.Terminate()
}

// Driver describes the window's OpenGL.
func (w *Window) Driver() render.Driver { return w.renderer.Driver }

// Now is the time.
func (*Window) Now() time.Time { return time.Now() }

// Wake ends the loop's wait for events.
func (w *Window) Wake() {
	w.lock.Lock()
	defer w.lock.Unlock()
	if !w.closed {
		glfw.PostEmptyEvent()
	}
}

// Clipboard is the text on the clipboard, if there is any.
func (*Window) Clipboard() (text string) {
	_ = glwindow.Guarded(func() error { // anything else there is a failure to GLFW
		text = glfw.GetClipboardString()
		return nil
	})
	return text
}

// SetClipboard does nothing if another program is holding the clipboard.
func (*Window) SetClipboard(text string) {
	_ = glwindow.Guarded(func() error {
		glfw.SetClipboardString(text)
		return nil
	})
}

// CopyPicture puts a PNG file on the clipboard.
func (*Window) CopyPicture(png []byte) error { return clipboard.SetPicture(png) }

func (w *Window) prepare(p *picture.Picture) error {
	w.renderer.ReportFrameTime(w.lastFrame)
	return w.renderer.Prepare(p)
}

func (w *Window) show(p *picture.Picture) error {
	err := w.renderer.Draw(p, render.Screen(p.Size))
	w.native.SwapBuffers()
	return err
}

// size returns the size of the framebuffer, in pixels.
func (w *Window) size() image.Point { return image.Pt(w.native.GetFramebufferSize()) }

func (w *Window) minimised() bool {
	size := w.size()
	return size.X*size.Y == 0 || w.native.GetAttrib(glfw.Iconified) == glfw.True
}
