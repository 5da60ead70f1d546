// Package display provides an OpenGL context: a window's, or one with no display at all.
package display

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"os"
	"runtime"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

const driverAdvice = "Update the graphics driver, or install Mesa's software renderer (Debian and Ubuntu: apt install libegl1 libgl1-mesa-dri)."

// versions lists the contexts to ask for. Some drivers give exactly the version
// asked for, and compute shaders came with 4.3.
func versions() [][2]int { return [][2]int{{4, 3}, {4, 1}} }

// Headless makes a context current on the calling goroutine, which stays on its
// thread until release is called.
func Headless() (release func(), err error) {
	runtime.LockOSThread()
	destroy, err := offscreenContext()
	if err != nil {
		runtime.UnlockOSThread()
		return nil, fmt.Errorf("cannot draw: no OpenGL 4.1 here (%w).\n%s", err, driverAdvice)
	}
	return func() {
		destroy()
		runtime.UnlockOSThread()
	}, nil
}

// Open shows a resizable window and makes its context current. Call it from
// the main thread, and [glfw.Terminate] when done.
func Open(title string, size image.Point) (*glfw.Window, error) {
	if err := connect(); err != nil {
		return nil, fmt.Errorf("cannot open a window: %w.\nRun errorscape on a desktop, or make a picture without one: errorscape render -o landscape.png", err)
	}
	window, err := createWindow(title, size)
	if err != nil {
		return nil, fmt.Errorf("cannot open a window: this display has no OpenGL 4.1 (%w).\n%s", err, driverAdvice)
	}
	glfw.SwapInterval(1)
	return window, nil
}

// connect starts GLFW. The binding only logs that a display is unreachable, and panics at the next call.
func connect() (err error) {
	unreachable := errors.New("the display does not answer")
	if runtime.GOOS == "linux" {
		if os.Getenv("DISPLAY") == "" {
			return errors.New("there is no display (DISPLAY is not set)")
		}
		unreachable = fmt.Errorf("the display %q does not answer", os.Getenv("DISPLAY"))
	}
	defer silenceLog()()
	defer func() {
		if recover() != nil {
			err = unreachable
		}
	}()
	if err := glfw.Init(); err != nil {
		return err
	}
	glfw.DefaultWindowHints()
	return nil
}

// createWindow terminates GLFW if it fails.
func createWindow(title string, size image.Point) (window *glfw.Window, err error) {
	defer silenceLog()()
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	for _, version := range versions() {
		glfw.WindowHint(glfw.ContextVersionMajor, version[0])
		glfw.WindowHint(glfw.ContextVersionMinor, version[1])
		if window, err = glfw.CreateWindow(size.X, size.Y, title, nil, nil); err == nil {
			window.MakeContextCurrent()
			err = gl.Init()
			break
		}
	}
	if err != nil {
		glfw.Terminate()
		return nil, err
	}
	return window, nil
}

// silenceLog keeps the GLFW binding from logging failures that are reported here in better words.
func silenceLog() (restore func()) {
	previous := log.Writer()
	log.SetOutput(io.Discard)
	return func() { log.SetOutput(previous) }
}

// hiddenWindow gets a context where there is a display but no EGL.
func hiddenWindow() (destroy func(), err error) {
	if err := connect(); err != nil {
		return nil, err
	}
	glfw.WindowHint(glfw.Visible, glfw.False)
	if _, err := createWindow("errorscape", image.Pt(1, 1)); err != nil {
		return nil, err
	}
	return glfw.Terminate, nil
}
