package window

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/scene"
)

func (a *app) toggleTheme() {
	picture := &a.document.scene.Picture
	if picture.Theme == scene.ThemeDark {
		picture.Theme = scene.ThemeLight
	} else {
		picture.Theme = scene.ThemeDark
	}
}

func (a *app) toggleLooking() {
	if a.navigator.looking = !a.navigator.looking; a.navigator.looking {
		a.notify("Dragging now looks around")
	} else {
		a.notify("Dragging now orbits")
	}
}

func (a *app) toggleControls() {
	if a.frame.Controls = !a.frame.Controls; !a.frame.Controls {
		a.drawer.field = field{}
		a.notify("H brings the controls back")
	}
}

func (a *app) toggleHelp() { a.showHelp = !a.showHelp }

func (a *app) scaleText(tenths float32) {
	a.frame.TextScale = mgl32.Clamp(mgl32.Round(a.frame.TextScale+tenths/10, 1), scene.SmallestText, scene.LargestText)
}

func (a *app) toggleFullScreen() {
	if a.window.GetMonitor() != nil {
		a.window.SetMonitor(nil, a.windowed.Min.X, a.windowed.Min.Y, a.windowed.Dx(), a.windowed.Dy(), glfw.DontCare)
		return
	}
	a.windowed = image.Rectangle{Max: image.Pt(a.window.GetSize())}.Add(image.Pt(a.window.GetPos()))
	// The monitor that the window is on is the projector, if the presenter dragged it there.
	middle := a.windowed.Min.Add(a.windowed.Max).Div(2)
	chosen := glfw.GetPrimaryMonitor()
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if middle.In(image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos()))) {
			chosen = monitor
		}
	}
	if chosen != nil {
		mode := chosen.GetVideoMode()
		a.window.SetMonitor(chosen, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}
