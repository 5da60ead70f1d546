package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"
)

func (a *app) onKey(key glfw.Key, action glfw.Action, mods glfw.ModifierKey) {
	command := commanding(mods)
	// The S of Ctrl+S must not fly, even if Ctrl is let go first.
	shortcut := command && key < glfw.KeyLeftShift
	if action == glfw.Release || !a.drawer.field.typing && !shortcut {
		a.keys.record(key, action)
	}
	switch pressed, shift := action == glfw.Press, mods&glfw.ModShift != 0; {
	case action == glfw.Release:
	case command && key == glfw.KeyQ:
		a.window.SetShouldClose(true)
	case a.drawer.field.typing && (command && key == glfw.KeyS || key == glfw.KeyF5):
		a.typeKey(glfw.KeyEnter, 0)
		a.typeahead.keys = append([]func(){func() { a.onKey(key, action, mods) }}, a.typeahead.keys...)
	case a.drawer.field.typing:
		a.typeKey(key, mods)
	case a.drawer.field.dragging || a.pointer.carrying && a.pointer.dragged:
	case a.menu != nil:
		a.menuKey(key)
	case command && (key == glfw.KeyY || key == glfw.KeyZ && shift):
		a.redo()
	case command && key == glfw.KeyZ:
		a.undo()
	case command && key == glfw.KeyS && pressed:
		a.save()
	case command && key == glfw.KeyE && pressed:
		a.toggleSlides()
	case command:
	case a.touring.running && mods&glfw.ModAlt == 0 && a.tourKey(key, pressed):
	case mods&glfw.ModAlt != 0:
		if key == glfw.KeyEnter && pressed {
			a.toggleFullScreen()
		}
	case key == glfw.KeyRight || key == glfw.KeyPageDown:
		a.moveLesson(1, shift)
	case key == glfw.KeyLeft || key == glfw.KeyPageUp:
		a.moveLesson(-1, shift)
	case key == glfw.KeyUp:
		a.selectNext(-1)
	case key == glfw.KeyDown:
		a.selectNext(1)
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
		glfw.KeyV:         a.toggleHoldBack,
		glfw.KeyTab:       a.nextTab,
		glfw.KeyX:         a.race,
		glfw.KeyI:         a.toggleHidden,
		glfw.KeyU:         a.toggleArrows,
		glfw.KeyG:         a.toggleField,
		glfw.KeyK:         a.toggleBasins,
		glfw.KeyJ:         a.toggleLog,
		glfw.KeyC:         a.toggleDrawer,
		glfw.KeyB:         a.nextPattern,
		glfw.KeyM:         a.pickScene,
		glfw.KeyN:         a.toggleTheme,
		glfw.KeyP:         a.screenshot,
		glfw.KeyY:         a.markStop,
		glfw.KeyEnter:     a.typeCaption,
		glfw.KeyF5:        a.startTour,
		glfw.KeyH:         a.toggleControls,
		glfw.KeyF11:       a.toggleFullScreen,
		glfw.KeyEscape:    a.escape,
	}
}

// onChar takes the punctuation, which sits on different keys in different layouts.
func (a *app) onChar(char rune) {
	if a.drawer.field.typing {
		a.painter.Canvas.IO().AddInputCharacter(uint32(char))
		return
	}
	switch char {
	case ',':
		a.playback.stepBy(-1)
	case '.':
		if !a.touring.running { // where a clicker sends it to blank the screen
			a.playback.stepBy(1)
		}
	case '[':
		a.playback.changeSpeed(-1)
	case ']':
		a.playback.changeSpeed(1)
	case '+', '=':
		a.scaleText(1)
	case '-':
		a.scaleText(-1)
	case 'z', 'Z': // here, so that the letter is not also typed into the box
		if a.menu == nil && !a.drawer.field.dragging {
			a.typeFormula()
		}
	case '?':
		a.toggleHelp()
	}
}

func (a *app) menuKey(key glfw.Key) {
	switch key {
	case glfw.KeyUp:
		a.menu.move(-1)
	case glfw.KeyDown:
		a.menu.move(1)
	case glfw.KeyEnter, glfw.KeyKPEnter:
		a.chooseFromMenu(a.menu.cursor)
	case glfw.KeyEscape, glfw.KeyM:
		a.menu = nil
	}
}

// moveLesson steps the balls, if there is no lesson.
func (a *app) moveLesson(by int, wholeCycle bool) {
	a.whenCurrent(func() {
		switch a.followBall(); {
		case a.figure.Lesson() == nil:
			a.playback.glideTo(a.playback.step() + by)
		case wholeCycle:
			a.moveCycles(by)
		case by > 0:
			a.nextStep()
		default:
			a.previousStep()
		}
	})
}

func (a *app) escape() {
	switch {
	case a.showHelp:
		a.showHelp = false
	case a.touring.running:
		a.leaveTour()
	case a.window.GetMonitor() != nil:
		a.toggleFullScreen()
	}
}
