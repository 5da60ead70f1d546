package desktop

import (
	"runtime"
	"unicode/utf8"

	"github.com/go-gl/glfw/v3.3/glfw"

	"errorscape/internal/app/input"
)

// Keymap asks the system each time, since GLFW does not tell when the user switches layouts.
func (*Window) Keymap() input.Keymap {
	layout := input.Keymap{Chars: map[input.Key]rune{}, Apple: runtime.GOOS == "darwin"}
	for position := range input.USKeymap().Chars {
		key := glfw.Key(position)
		if glfw.GetKeyScancode(key) < 0 {
			continue
		}
		if name := glfw.GetKeyName(key, 0); name != "" {
			layout.Chars[position], _ = utf8.DecodeRuneInString(name)
		}
	}
	return layout
}

// keystroke reads the arguments of GLFW's key callback.
func (w *Window) keystroke(key glfw.Key, action glfw.Action, mods glfw.ModifierKey) input.Keystroke {
	held := modifiersOf(mods)
	// On X11, GLFW has no modifier for AltGr: it is a right Alt key that does not count as Alt.
	if w.native.GetKey(glfw.KeyRightAlt) == glfw.Press && !held.Has(input.Alt) {
		held |= input.AltGr
	}
	return w.Keymap().Keystroke(positionOf(key), actionOf(action), held)
}

// positionOf relies on GLFW's codes for letters and punctuation being ASCII.
func positionOf(key glfw.Key) input.Key {
	if glfw.KeySpace <= key && key <= glfw.KeyGraveAccent {
		return input.Key(key)
	}
	return map[glfw.Key]input.Key{
		glfw.KeyEscape:       input.KeyEscape,
		glfw.KeyEnter:        input.KeyEnter,
		glfw.KeyKPEnter:      input.KeyKeypadEnter,
		glfw.KeyTab:          input.KeyTab,
		glfw.KeyBackspace:    input.KeyBackspace,
		glfw.KeyDelete:       input.KeyDelete,
		glfw.KeyLeft:         input.KeyLeft,
		glfw.KeyRight:        input.KeyRight,
		glfw.KeyUp:           input.KeyUp,
		glfw.KeyDown:         input.KeyDown,
		glfw.KeyPageUp:       input.KeyPageUp,
		glfw.KeyPageDown:     input.KeyPageDown,
		glfw.KeyHome:         input.KeyHome,
		glfw.KeyEnd:          input.KeyEnd,
		glfw.KeyF1:           input.KeyF1,
		glfw.KeyF5:           input.KeyF5,
		glfw.KeyF11:          input.KeyF11,
		glfw.KeyLeftShift:    input.KeyLeftShift,
		glfw.KeyRightShift:   input.KeyRightShift,
		glfw.KeyLeftControl:  input.KeyLeftControl,
		glfw.KeyRightControl: input.KeyRightControl,
		glfw.KeyLeftSuper:    input.KeyLeftSuper,
		glfw.KeyRightSuper:   input.KeyRightSuper,
	}[key]
}

func modifiersOf(mods glfw.ModifierKey) (held input.Modifiers) {
	for theirs, ours := range map[glfw.ModifierKey]input.Modifiers{
		glfw.ModShift: input.Shift, glfw.ModControl: input.Control, glfw.ModAlt: input.Alt, glfw.ModSuper: input.Super,
	} {
		if mods&theirs != 0 {
			held |= ours
		}
	}
	return held
}

func actionOf(action glfw.Action) input.Action {
	switch action {
	case glfw.Press:
		return input.Press
	case glfw.Repeat:
		return input.Repeat
	}
	return input.Release
}
