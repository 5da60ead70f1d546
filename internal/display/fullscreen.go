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
	chooseAutoIconify(window)
	glfw.SetMonitorCallback(func(*glfw.Monitor, glfw.PeripheralEvent) { chooseAutoIconify(window) })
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

// chooseAutoIconify decides what a full-screen window does when it loses the keyboard. It lies above all others, so on
// the only screen it must give way. On a projector it stays, while the presenter works on a screen of their own.
func chooseAutoIconify(window *glfw.Window) {
	givesWay := glfw.True
	if extended(screens()) {
		givesWay = glfw.False
	}
	window.SetAttrib(glfw.AutoIconify, givesWay)
}

// extended says that the screens show different parts of the desktop. A projector that mirrors a laptop does not.
func extended(all []screen) bool {
	return slices.ContainsFunc(all, func(s screen) bool { return !s.bounds.Overlaps(all[0].bounds) })
}
