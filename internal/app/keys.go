package app

import (
	"github.com/go-gl/glfw/v3.3/glfw"
)

func (a *app) onKey(k keystroke) {
	if k.action == glfw.Release {
		a.keys.record(k.place, k.action)
		return
	}
	typing := a.drawer.field.typing
	// The S of Ctrl+S must not fly, even if Ctrl is let go first.
	if !typing && (k.plain() || !flies(k.place)) {
		a.keys.record(k.place, k.action)
	}
	// Dvorak's comma flies, and so must not also step.
	a.keySpent = !typing && k.plain() && flies(k.place)
	switch {
	case k.commands(glfw.KeyQ):
		a.window.SetShouldClose(true)
	case typing && (k.commands(glfw.KeyS) || k.label == glfw.KeyF5):
		a.typeKey(glfw.KeyEnter, 0)
		a.typeahead.keys = append([]func(){func() { a.onKey(k) }}, a.typeahead.keys...)
	case typing:
		a.typeKey(k.label, k.mods)
	case a.drawer.field.dragging || a.pointer.carrying && a.pointer.dragged:
	case a.menu != nil:
		a.menuKey(k.shortcut)
	case commanding(k.mods):
		a.onCommand(k)
	case k.plain():
		a.onShortcut(k)
	case k.label == glfw.KeyEnter && k.action == glfw.Press && k.mods&altGr == glfw.ModAlt:
		a.toggleFullScreen()
	}
}

// onCommand takes a key with Ctrl.
func (a *app) onCommand(k keystroke) {
	pressed, shift := k.action == glfw.Press, k.mods&glfw.ModShift != 0
	switch {
	case k.label == glfw.KeyY || k.label == glfw.KeyZ && shift:
		a.redo()
	case k.label == glfw.KeyZ:
		a.undo()
	case k.label == glfw.KeyS && pressed:
		a.save()
	case k.label == glfw.KeyE && pressed:
		a.toggleSlides()
	}
}

// onShortcut takes a key alone or with Shift.
func (a *app) onShortcut(k keystroke) {
	key, pressed, shift := k.shortcut, k.action == glfw.Press, k.mods&glfw.ModShift != 0
	if a.touring.running {
		if taken := a.tourKey(key, pressed); taken {
			return
		}
	}
	act, bound := a.bindings()[key]
	switch {
	case key == glfw.KeyRight || key == glfw.KeyPageDown:
		a.moveLesson(1, shift)
	case key == glfw.KeyLeft || key == glfw.KeyPageUp:
		a.moveLesson(-1, shift)
	case key == glfw.KeyUp:
		a.selectNext(-1)
	case key == glfw.KeyDown:
		a.selectNext(1)
	case bound && pressed:
		a.keySpent = isLetter(k.label) // or Z would be typed into the box that it opens
		act()
	case key != k.label: // punctuation whose own key flies
		a.onPunctuation(rune(key))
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
		glfw.KeyZ:         a.typeFormula,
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

// onChar follows the event of the key that typed the character.
func (a *app) onChar(char rune) {
	switch {
	case a.keySpent:
		a.keySpent = false
	case a.drawer.field.typing:
		a.painter.Canvas.IO().AddInputCharacter(uint32(char))
	default:
		a.onPunctuation(char)
	}
}

// onPunctuation takes the shortcuts that go by what is typed, since some layouts need Shift or AltGr for them.
func (a *app) onPunctuation(char rune) {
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
