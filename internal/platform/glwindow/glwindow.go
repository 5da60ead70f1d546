// Package glwindow starts GLFW and makes hidden windows with an OpenGL context, reporting each failure as an error.
// Call it from the main thread.
package glwindow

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
)

// DriverAdvice is what to tell a user who has no usable OpenGL.
const DriverAdvice = "Update the graphics driver, or install Mesa's software renderer " +
	"(Debian and Ubuntu: apt install libegl1 libgl1-mesa-dri)."

// Version is one of OpenGL.
type Version struct{ Major, Minor int }

// Versions lists the contexts to ask for, best first. Some drivers give exactly the version asked for, and compute
// shaders came with 4.3.
func Versions() []Version { return []Version{{4, 3}, {4, 1}} }

// Guarded makes a GLFW call that may fail. The binding prints some failures, and panics at others or at the next call.
func Guarded(call func() error) (err error) {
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

// Connect starts GLFW.
func Connect() error {
	name := os.Getenv("DISPLAY")
	if runtime.GOOS == "linux" && name == "" {
		return errors.New("there is no display (DISPLAY is not set)")
	}
	err := Guarded(func() error {
		defer glfw.DefaultWindowHints() // the binding reports a failure only at its next call
		return glfw.Init()
	})
	if err != nil {
		return errors.New(strings.TrimSpace("no answer from the display " + name))
	}
	return nil
}

// CreateFirst makes a hidden window, makes its context current and loads OpenGL's functions. It terminates GLFW if it
// fails.
func CreateFirst(title string, size image.Point) (window *glfw.Window, err error) {
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.AutoIconify, glfw.False) // which would take a presentation off a projector
	for _, version := range Versions() {
		glfw.WindowHint(glfw.ContextVersionMajor, version.Major)
		glfw.WindowHint(glfw.ContextVersionMinor, version.Minor)
		window, err = create(title, size)
		if err != nil {
			continue
		}
		err = Guarded(func() error {
			window.MakeContextCurrent()
			return gl.Init()
		})
		if err == nil {
			return window, nil
		}
	}
	glfw.Terminate()
	return nil, err
}

// CreateSpare makes a hidden window with the first one's kind of context, which any one thread may make current.
func CreateSpare() (*glfw.Window, error) { return create("", image.Pt(1, 1)) }

func create(title string, size image.Point) (window *glfw.Window, err error) {
	err = Guarded(func() (err error) {
		window, err = glfw.CreateWindow(size.X, size.Y, title, nil, nil)
		if window == nil {
			return cmp.Or(err, errors.New("the driver refused a context"))
		}
		return nil
	})
	return window, err
}
