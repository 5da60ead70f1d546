package desktop

import (
	"image"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"errorscape/internal/platform/glwindow"
)

// FullScreen reports whether the window fills a screen.
func (w *Window) FullScreen() bool { return w.native.GetMonitor() != nil }

// SetFullScreen fills the screen that the window is on, which is the projector if the presenter has dragged it there.
func (w *Window) SetFullScreen(on bool) {
	if on == w.FullScreen() {
		return
	}
	if !on {
		place := onAScreen(w.windowed, screens())
		w.native.SetMonitor(nil, place.Min.X, place.Min.Y, place.Dx(), place.Dy(), glfw.DontCare)
		return
	}
	w.windowed = contentOf(w.native)
	if s, found := screenUnder(w.windowed, screens()); found {
		w.native.SetMonitor(s.monitor, 0, 0, s.bounds.Dx(), s.bounds.Dy(), s.monitor.GetVideoMode().RefreshRate)
	}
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
func giveWay(window *glfw.Window) {
	if window.GetMonitor() == nil || extended(screens()) {
		return
	}
	_ = glwindow.Guarded(func() error { // X11 with no window manager cannot, and has nothing to switch to
		window.Iconify()
		window.GetAttrib(glfw.Iconified) // the binding reports that failure only at its next call
		return nil
	})
}

// extended says that the screens show different parts of the desktop. A projector that mirrors a laptop does not.
func extended(all []screen) bool {
	return slices.ContainsFunc(all, func(s screen) bool { return !s.bounds.Overlaps(all[0].bounds) })
}
