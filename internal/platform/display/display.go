// Package display provides an OpenGL context: a window's, or one with no display at all.
package display

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"os"
	"runtime"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"errorscape/internal/platform/offscreen"
)

const driverAdvice = "Update the graphics driver, or install Mesa's software renderer (Debian and Ubuntu: apt install libegl1 libgl1-mesa-dri)."

// versions lists the contexts to ask for. Some drivers give exactly the version
// asked for, and compute shaders came with 4.3.
func versions() [][2]int { return [][2]int{{4, 3}, {4, 1}} }

// Deprecated: use offscreen.Open.
func Headless() (release func(), err error) { return offscreen.Open() }

// Open shows a resizable window and makes its context current. The size grows with the screen's scaling, as far as
// the screen has room. Call it from the main thread, and [glfw.Terminate] when done.
func Open(title string, size image.Point) (*glfw.Window, error) {
	if err := connect(); err != nil {
		return nil, fmt.Errorf("cannot open a window: %w.\nRun errorscape on a desktop, or make a picture without one: errorscape render -o landscape.png", err)
	}
	window, err := createWindow(title, size)
	if err != nil {
		return nil, fmt.Errorf("cannot open a window: this display has no OpenGL 4.1 (%w).\n%s", err, driverAdvice)
	}
	fitToScreen(window)
	window.Show()
	fitToScreen(window) // again, as the desktop may have put it on another screen
	glfw.SwapInterval(1)
	return window, nil
}

// Spare is a hidden context beside a window's, for another goroutine's slow shaders. Call it from the main thread.
// The function that it returns has the context current while some work runs, which must end before [glfw.Terminate].
func Spare() (with func(work func()), err error) {
	window, err := newWindow("", image.Pt(1, 1)) // the hints are still those of the first window
	return func(work func()) {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		window.MakeContextCurrent()
		defer glfw.DetachCurrentContext()
		work()
	}, err
}

// Clipboard is the text on the clipboard, if there is any.
func Clipboard() (text string) {
	_ = guarded(func() error { // anything else there is a failure to GLFW
		text = glfw.GetClipboardString()
		return nil
	})
	return text
}

// guarded makes a GLFW call. The binding prints some failures, and panics at
// others or at the next call; all are reported here in better words.
func guarded(call func() error) (err error) {
	logger, stderr := log.Writer(), os.Stderr
	log.SetOutput(io.Discard)
	os.Stderr = nil // which refuses writes
	defer func() {
		log.SetOutput(logger)
		os.Stderr = stderr
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return call()
}

func connect() error {
	name := os.Getenv("DISPLAY")
	if runtime.GOOS == "linux" && name == "" {
		return errors.New("there is no display (DISPLAY is not set)")
	}
	if guarded(func() error { defer glfw.DefaultWindowHints(); return glfw.Init() }) != nil {
		return errors.New(strings.TrimSpace("no answer from the display " + name))
	}
	return nil
}

func newWindow(title string, size image.Point) (window *glfw.Window, err error) {
	err = guarded(func() (err error) {
		if window, err = glfw.CreateWindow(size.X, size.Y, title, nil, nil); window == nil {
			return cmp.Or(err, errors.New("the driver refused a context"))
		}
		return nil
	})
	return window, err
}

// createWindow leaves the window hidden. It terminates GLFW if it fails.
func createWindow(title string, size image.Point) (window *glfw.Window, err error) {
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.AutoIconify, glfw.False) // giveWay decides
	for _, version := range versions() {
		glfw.WindowHint(glfw.ContextVersionMajor, version[0])
		glfw.WindowHint(glfw.ContextVersionMinor, version[1])
		if window, err = newWindow(title, size); err != nil {
			continue
		}
		if err = guarded(func() error { window.MakeContextCurrent(); return gl.Init() }); err == nil {
			return window, nil
		}
	}
	glfw.Terminate()
	return nil, err
}
