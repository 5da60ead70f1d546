package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"
)

func (a *app) onKey(w *glfw.Window, position glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
	a.wake()
	key := labelled(position, scancode)
	a.keys.record(key, action)
	switch pressed := action == glfw.Press; {
	case action == glfw.Release:
	case mods&(glfw.ModControl|glfw.ModSuper) != 0:
		if key == glfw.KeyQ {
			w.SetShouldClose(true)
		}
	case mods&glfw.ModAlt != 0:
		if key == glfw.KeyEnter && pressed {
			a.toggleFullScreen()
		}
	case key == glfw.KeyRight || key == glfw.KeyPageDown:
		a.moveLesson(1, mods)
	case key == glfw.KeyLeft || key == glfw.KeyPageUp:
		a.moveLesson(-1, mods)
	case pressed:
		if act, bound := a.bindings()[key]; bound {
			act()
		}
	}
}

// bindings are the keys that act once, however long they are held.
func (a *app) bindings() map[glfw.Key]func() {
	return map[glfw.Key]func(){
		glfw.KeySpace:     a.playback.toggle,
		glfw.KeyHome:      a.playback.restart,
		glfw.KeyDelete:    a.removePath,
		glfw.KeyBackspace: a.removePath, // the key that Macs label "delete"
		glfw.KeyF:         a.toggleLooking,
		glfw.KeyR:         a.navigator.reset,
		glfw.KeyT:         a.navigator.top,
		glfw.KeyL:         a.toggleFullPanel,
		glfw.KeyO:         a.toggleAutoplay,
		glfw.KeyN:         a.toggleTheme,
		glfw.KeyP:         a.wantScreenshot,
		glfw.KeyH:         a.toggleControls,
		glfw.KeyF11:       a.toggleFullScreen,
		glfw.KeyEscape:    a.escape,
	}
}

// onChar takes the punctuation, which sits on different keys in different layouts.
func (a *app) onChar(_ *glfw.Window, char rune) {
	switch char {
	case ',':
		a.playback.stepBy(-1)
	case '.':
		a.playback.stepBy(1)
	case '[':
		a.playback.changeSpeed(-1)
	case ']':
		a.playback.changeSpeed(1)
	case '+', '=':
		a.scaleText(1)
	case '-':
		a.scaleText(-1)
	case '?':
		a.toggleHelp()
	}
}

func (a *app) moveLesson(steps int, mods glfw.ModifierKey) {
	if mods&glfw.ModShift != 0 {
		steps *= len(a.figure.Lesson.Steps)
	}
	a.showLessonStep(a.frame.LessonStep + steps)
}

func (a *app) escape() {
	if a.showHelp {
		a.showHelp = false
	} else if a.window.GetMonitor() != nil {
		a.toggleFullScreen()
	}
}
