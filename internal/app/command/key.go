package command

import (
	"errorscape/internal/app/input"
)

// Key is a way to run a command from the keyboard.
type Key struct {
	code input.Key
	mods input.Modifiers
	// typed is true for a character, whichever keys type it.
	typed bool
}

// Plain is a key alone, or with Shift if no command has that.
func Plain(code input.Key) Key { return Key{code: code} }

// Shift is a key with Shift.
func Shift(code input.Key) Key { return Key{code: code, mods: input.Shift} }

// Ctrl is a key with Ctrl, or with a Mac's Cmd.
func Ctrl(code input.Key) Key { return Key{code: code, mods: input.Control} }

// CtrlShift is [Ctrl] with Shift.
func CtrlShift(code input.Key) Key { return Key{code: code, mods: input.Control | input.Shift} }

// Alt is a key with Alt.
func Alt(code input.Key) Key { return Key{code: code, mods: input.Alt} }

// Typed is a character. Punctuation goes by what is typed, since some layouts need Shift or AltGr for it.
func Typed(char rune) Key { return Key{code: input.Key(char), typed: true} }

// keysFor lists the keys that a keystroke may stand for, the best match first.
func keysFor(stroke input.Keystroke) []Key {
	shift := stroke.Mods & input.Shift
	switch {
	case stroke.Mods.Command():
		return []Key{{code: stroke.Label, mods: input.Control | shift}, Ctrl(stroke.Label)}
	case stroke.Mods&input.AltGr == input.Alt:
		return []Key{Alt(stroke.Label)}
	case !stroke.Mods.Plain():
		return nil
	}
	keys := []Key{{code: stroke.Shortcut, mods: shift}, Plain(stroke.Shortcut)}
	if stroke.Shortcut != stroke.Label { // it stands in for punctuation whose own key flies
		keys = append(keys, Typed(rune(stroke.Shortcut)))
	}
	return keys
}

// usName returns what to press on a US keyboard.
func (k Key) usName() string { return k.name(input.Keymap{}) }

// name returns what to press on a keyboard with a layout.
func (k Key) name(layout input.Keymap) string {
	name, special := specialName(k.code)
	if !special {
		name = string(rune(k.code))
		if k.mods.Plain() { // only these move with the layout
			name = layout.ShortcutName(k.code)
		}
	}
	if k.mods.Has(input.Shift) {
		name = "Shift+" + name
	}
	if k.mods.Has(input.Control) {
		name = "Ctrl+" + name
	}
	if k.mods.Has(input.Alt) {
		name = "Alt+" + name
	}
	return name
}

// specialName returns the name of a key that has the same one on every layout.
func specialName(code input.Key) (name string, found bool) {
	name, found = map[input.Key]string{
		input.KeySpace: "Space", input.KeyEnter: "Enter", input.KeyTab: "Tab", input.KeyEscape: "Esc",
		input.KeyBackspace: "Backspace", input.KeyDelete: "Delete", input.KeyHome: "Home",
		input.KeyLeft: "←", input.KeyRight: "→", input.KeyUp: "↑", input.KeyDown: "↓",
		input.KeyPageUp: "PageUp", input.KeyPageDown: "PageDown",
		input.KeyF1: "F1", input.KeyF5: "F5", input.KeyF11: "F11",
		'+': "+", '-': "−", '?': "?",
	}[code]
	return name, found
}
