package app

import (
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
		a.notify(currentKeymap().shortcutName('H') + " brings the controls back")
	}
}

func (a *app) toggleHelp() { a.showHelp = !a.showHelp }

func (a *app) scaleText(tenths float32) {
	a.frame.TextScale = mgl32.Clamp(mgl32.Round(a.frame.TextScale+tenths/10, 1), scene.SmallestText, scene.LargestText)
}

func (a *app) toggleFullScreen() { a.fullScreen.Toggle(a.window) }
