// Package ui has the window's controls. It draws on a [draw.Canvas] and takes [input.Event]s, and so needs neither a
// window system nor OpenGL.
//
// The application declares its controls again for each frame, through [Widgets], each with a name and callbacks.
// Declaring only draws. Callbacks run later, from [UI.Handle], as each event arrives. If several events come between
// two frames, the controls are declared again between them, so that none reaches a control that is out of date.
package ui

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
)

// Slip is how far the pointer may move during a click, in units of the layout.
const Slip = 4

// Host is what the controls need of a platform.
type Host interface {
	Keymap() input.Keymap
	Clipboard() string
	SetClipboard(text string)
}

// UI is the state that outlives a frame: which control has the pointer or the keyboard, and how far each area has
// scrolled. Use it from one goroutine.
type UI struct {
	host      Host
	redeclare func()
	// controls is those of the last declaration, and stale says that something may have changed them since.
	controls registry
	stale    bool

	// Touch says that the pointer is a finger.
	Touch   bool
	pointer pointer
	// held is the control on which the primary button went down, until it comes up.
	held *control
	// typing, drag, menu and swipe are each nil unless under way.
	swipe  *swipe
	typing *typing
	drag   *numberDrag
	menu   *openMenu
	// tabFrom is the number that Tab has just left, while the next is looked for.
	tabFrom string
	scrolls map[string]*scroll
}

// pointer is the mouse's state.
type pointer struct {
	at     mgl32.Vec2
	inside bool
	// The rest are of the last press. clicks is 2 if that was the second of a double click, and so on.
	pressedAt mgl32.Vec2
	pressTime time.Time
	mods      input.Modifiers
	clicks    int
	// slipped says that the pointer has since gone too far on a [Pad] for a click.
	slipped bool
}

// New takes a function that declares all the controls as a frame would, from [UI.Begin] on, but shows nothing.
func New(host Host, redeclare func()) *UI {
	return &UI{host: host, redeclare: redeclare, stale: true, scrolls: map[string]*scroll{}}
}

// Invalidate says that the controls may have changed for a reason other than an event that went to [UI.Handle].
func (u *UI) Invalidate() { u.stale = true }

// refresh brings the declared controls up to date.
func (u *UI) refresh() {
	if u.stale {
		u.redeclare()
	}
}

// Handle is to be given every event. It reports whether a control has taken it, so that it must have no other effect.
// The pointer's motion and the release of a key or a button are never taken.
func (u *UI) Handle(event input.Event, at time.Time) (taken bool) {
	switch e := event.(type) {
	case input.PointerMove:
		u.movePointer(e.At)
		return false
	case input.PointerLeave:
		u.pointer.inside = false
		return false
	case input.PointerButton:
		taken = u.handleButton(e, at)
	case input.Wheel:
		taken = u.handleWheel(e)
	case input.Keystroke:
		taken = e.Action != input.Release && u.handleKey(e)
	case input.Char:
		taken = u.typeText(string(e))
	}
	u.stale = true
	return taken
}

func (u *UI) handleKey(key input.Keystroke) (taken bool) {
	switch {
	case u.typeKey(key), u.drag != nil, u.held != nil && u.held.release != nil:
		return true
	case u.menu != nil:
		u.menuKey(key.Shortcut)
		return true
	}
	return false
}

func (u *UI) movePointer(to mgl32.Vec2) {
	u.pointer.at = to
	u.pointer.inside = true
	if u.swipe != nil {
		u.moveSwipe()
	}
	if u.swipe == nil && u.held != nil && u.held.move != nil {
		u.held.move()
		u.stale = true
	}
}

func (u *UI) handleButton(e input.PointerButton, at time.Time) (taken bool) {
	if e.Action == input.Release {
		if e.Button == input.Primary {
			u.release()
		}
		return false
	}
	u.refresh()
	inMenu := u.menu != nil && u.menu.area.Contains(u.pointer.at)
	if u.menu != nil && !inMenu {
		u.CloseMenu()
		return true
	}
	// A click that ends the typing must not also select a path, or the number would go to the wrong one.
	taken = inMenu || u.typing != nil
	if e.Button != input.Primary {
		under := u.controls.at(u.pointer.at)
		if e.Button == input.Secondary && !taken && under != nil && under.secondary != nil {
			under.secondary()
			return true
		}
		return taken
	}
	u.release() // in case the platform lost the last one
	u.pointer.press(e.Mods, at, Slip*u.controls.unit)
	if under := u.controls.at(u.pointer.at); u.typing != nil && (under == nil || under.Name != u.typing.name) {
		u.Commit()
		u.refresh()
	}
	u.held = u.controls.at(u.pointer.at)
	if u.beginSwipe() {
		return true
	}
	if u.held == nil {
		return taken
	}
	if u.held.press != nil {
		u.held.press()
	}
	return true
}

func (p *pointer) press(mods input.Modifiers, at time.Time, slip float32) {
	if at.Sub(p.pressTime) >= input.DoubleClickTime || p.at.Sub(p.pressedAt).Len() > slip {
		p.clicks = 0
	}
	p.clicks++
	p.pressedAt = p.at
	p.pressTime = at
	p.mods = mods
	p.slipped = false
}

// release ends a drag, or else clicks the held control if the pointer is still on it.
func (u *UI) release() {
	u.endSwipe()
	if u.held == nil {
		return
	}
	u.refresh()
	held := u.held
	u.held = nil
	if u.drag != nil {
		u.endDrag()
		return
	}
	if held.release != nil {
		held.release()
	}
	if u.controls.at(u.pointer.at) == held && held.click != nil {
		held.click()
	}
}

// Held is the name of the control that the pointer is holding, if any.
func (u *UI) Held() string {
	if u.held == nil {
		return ""
	}
	return u.held.Name
}

// Cancel drops any typing or dragging of a field, and calls none of its callbacks.
func (u *UI) Cancel() {
	if u.drag != nil {
		u.held = nil
	}
	u.drag = nil
	u.typing = nil
	u.stale = true
}
