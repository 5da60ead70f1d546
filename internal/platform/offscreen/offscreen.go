// Package offscreen provides an OpenGL context that shows nothing, and on Linux needs no display.
package offscreen

import (
	"fmt"
	"image"
	"os"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"errorscape/internal/platform/glwindow"
)

// Open makes a context current on the calling goroutine, which stays on its thread until release is called. It is for
// a process that has no window.
func Open() (release func(), err error) {
	runtime.LockOSThread()
	destroy, err := openAny()
	if err != nil {
		runtime.UnlockOSThread()
		return nil, fmt.Errorf("cannot draw: no OpenGL 4.1 here (%w).\n%s", err, glwindow.DriverAdvice)
	}
	return func() {
		destroy()
		runtime.UnlockOSThread()
	}, nil
}

// CompileQuickly has llvmpipe leave its shaders unoptimised, unless the user has set its options. They then compile in
// under half the time, and take a third longer to draw the same pixels. It holds for the whole process, and must come
// before the first context.
func CompileQuickly() {
	const options = "GALLIVM_PERF"
	if _, chosen := os.LookupEnv(options); !chosen {
		_ = os.Setenv(options, "nopt") // without which they are only slower to compile
	}
}

// OpenBesideWindow makes an EGL context current on the calling thread, which must be locked. It leaves OpenGL's
// functions as the window loaded them, since that may be calling them. It fails on any system but Linux.
func OpenBesideWindow() (destroy func(), err error) {
	closeContext, err := openEGL(false)
	if err != nil {
		return nil, err
	}
	return func() {
		closeContext()
		returnFreedMemory()
	}, nil
}

func openAny() (destroy func(), err error) {
	destroy, eglErr := openEGL(true)
	if eglErr == nil {
		return destroy, nil
	}
	destroy, err = openHiddenWindow()
	if err != nil && runtime.GOOS == "linux" { // where EGL is the one to mend
		return nil, eglErr
	}
	return destroy, err
}

func openHiddenWindow() (destroy func(), err error) {
	// On macOS, GLFW makes a process an application, with an icon in the Dock, only along with its menu bar.
	glfw.InitHint(glfw.CocoaMenubar, glfw.False)
	if err := glwindow.Connect(); err != nil {
		return nil, err
	}
	if _, err := glwindow.CreateFirst("errorscape", image.Pt(1, 1)); err != nil {
		return nil, err
	}
	return glfw.Terminate, nil
}
