package window

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/landscape"
	"errorscape/internal/scene"
)

// autoplayTime is how long autoplay shows each step of the lesson.
const autoplayTime = 4 * time.Second

// startPath adds a path under the pointer. All paths share one clock, so all set off again.
func (a *app) startPath() {
	point, found := a.hovered()
	if !found {
		return
	}
	s, from := a.figure.Scene, scene.Path{Start: []float64{point.X, point.Y}}
	a.background.start(func() func() {
		path := landscape.Descend(s, from)
		return func() { a.addPath(from, path) }
	})
}

func (a *app) addPath(from scene.Path, path landscape.Path) {
	a.wake()
	if err := a.figure.AddPath(from, path); err != nil {
		a.notify("No new path: " + err.Error())
		return
	}
	a.frame.Selected = len(a.figure.Paths) - 1
	a.navigator.steady = true // the legend grows, but the surface stays under the pointer
	a.playback.timeline = a.figure.Terrain.Timeline(a.figure.Paths)
	a.playback.restart()
}

func (a *app) removePath() {
	if len(a.figure.Paths) == 0 || a.frame.FullPanel {
		return
	}
	a.figure.RemovePath(a.frame.Selected)
	a.frame.Selected = max(0, min(a.frame.Selected, len(a.figure.Paths)-1))
	a.playback.timeline = a.figure.Terrain.Timeline(a.figure.Paths)
	a.playback.at = min(a.playback.at, float64(a.playback.timeline.Steps()))
}

func (a *app) lastLessonStep() int { return max(0, len(a.figure.Lesson.Steps)-1) }

// showLessonStep is for the user's own moves, which end autoplay.
func (a *app) showLessonStep(step int) {
	a.frame.LessonStep, a.nextLessonStep = min(max(step, 0), a.lastLessonStep()), time.Time{}
}

func (a *app) toggleAutoplay() {
	if !a.nextLessonStep.IsZero() {
		a.nextLessonStep = time.Time{}
		return
	}
	if a.frame.LessonStep == a.lastLessonStep() {
		a.frame.LessonStep = -1
	}
	a.autoplayStep()
}

func (a *app) autoplayStep() {
	a.wake()
	a.showLessonStep(a.frame.LessonStep + 1)
	if a.frame.LessonStep < a.lastLessonStep() {
		a.nextLessonStep = time.Now().Add(autoplayTime)
	}
}

func (a *app) toggleFullPanel() {
	if a.figure.Scene.Picture.Panel != scene.PanelCycle {
		a.notify("There is no lesson in this window; start it with --panel cycle")
		return
	}
	a.frame.FullPanel = !a.frame.FullPanel
	a.pointer.held, a.pointer.dragged = false, false
}

func (a *app) toggleTheme() {
	picture := &a.figure.Scene.Picture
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
		a.notify("H brings the controls back")
	}
}

func (a *app) toggleHelp() { a.showHelp = !a.showHelp }

func (a *app) scaleText(tenths float32) {
	a.frame.TextScale = mgl32.Clamp(mgl32.Round(a.frame.TextScale+tenths/10, 1), 0.7, 1.4)
}
