package ui

import "github.com/go-gl/mathgl/mgl32"

// swipe is a finger that has gone down in an area that scrolls. The control under it is pressed only once it is clear
// that the finger does not mean to scroll.
type swipe struct {
	// scroll is nil until the finger has moved. It then follows the finger along an axis, from an offset.
	scroll *scroll
	axis   int
	from   float32
}

// Resized is to be called when the screen changes. If that has been for a keyboard on a touch screen, the field that is
// being typed into stays in sight.
func (u *UI) Resized() {
	u.stale = true
	if u.Touch && u.typing != nil {
		u.typing.revealed = false
		u.refresh()
		u.stale = true
	}
}

// scrollUnderPress returns the innermost area that can scroll along an axis where the pointer went down, or nil.
func (u *UI) scrollUnderPress(axis int) (found *scroll) {
	for _, s := range u.controls.scrollable {
		if s.view.Contains(u.pointer.pressedAt) && s.overflow(axis) >= 1 {
			found = s
		}
	}
	return found
}

// beginSwipe reports whether a press may be the start of one.
func (u *UI) beginSwipe() bool {
	if u.Touch && (u.scrollUnderPress(0) != nil || u.scrollUnderPress(1) != nil) {
		u.swipe = &swipe{}
	}
	return u.swipe != nil
}

func (u *UI) moveSwipe() {
	s, moved := u.swipe, u.pointer.at.Sub(u.pointer.pressedAt)
	if s.scroll == nil {
		if moved.Len() <= Slip*u.controls.unit {
			return
		}
		if mgl32.Abs(moved[1]) > mgl32.Abs(moved[0]) {
			s.axis = 1
		}
		s.scroll = u.scrollUnderPress(s.axis)
		slides := s.axis == 0 && u.held != nil && u.held.press != nil
		if s.scroll == nil || slides {
			u.endSwipe()
			return
		}
		s.from = s.scroll.offset[s.axis]
		u.held = nil
	}
	s.scroll.scrollTo(s.axis, s.from-moved[s.axis])
	u.stale = true
}

// endSwipe gives the held control its press, unless the finger has scrolled.
func (u *UI) endSwipe() {
	waited := u.swipe != nil
	u.swipe = nil
	if waited && u.held != nil && u.held.press != nil {
		u.held.press()
	}
}
