package display

import (
	"image"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// FullScreen switches a window to full screen and back.
type FullScreen struct {
	// windowed is the place to return to.
	windowed image.Rectangle
}

// Toggle fills the screen that the window is on, which is the projector if the presenter has dragged it there.
func (f *FullScreen) Toggle(window *glfw.Window) {
	if window.GetMonitor() != nil {
		place := onAScreen(f.windowed, screens())
		window.SetMonitor(nil, place.Min.X, place.Min.Y, place.Dx(), place.Dy(), glfw.DontCare)
		return
	}
	f.windowed = contentOf(window)
	s, found := screenUnder(f.windowed, screens())
	if !found {
		return
	}
	window.SetFocusCallback(giveWay)
	window.SetMonitor(s.monitor, 0, 0, s.bounds.Dx(), s.bounds.Dy(), s.monitor.GetVideoMode().RefreshRate)
}

// onAScreen brings a window's place to the first screen if it is on none, as when a projector now mirrors that one.
func onAScreen(place image.Rectangle, all []screen) image.Rectangle {
	const frame = 40 // room for a title bar, which a full-screen window cannot be asked for
	s, found := screenUnder(place, all)
	if !found || s.bounds.Overlaps(place) {
		return place
	}
	return fit(place, s.workArea.Inset(frame))
}

// giveWay minimises a full-screen window that has lost the keyboard, since it lies above all others. On a projector it
// stays, while the presenter works on a screen of their own.
func giveWay(window *glfw.Window, focused bool) {
	if focused || window.GetMonitor() == nil || extended(screens()) {
		return
	}
	_ = guarded(func() error { // X11 with no window manager cannot, and has nothing to switch to
		window.Iconify()
		window.GetAttrib(glfw.Iconified) // the binding reports that failure only at its next call
		return nil
	})
}

// extended says that the screens show different parts of the desktop. A projector that mirrors a laptop does not.
func extended(all []screen) bool {
	return slices.ContainsFunc(all, func(s screen) bool { return !s.bounds.Overlaps(all[0].bounds) })
}
