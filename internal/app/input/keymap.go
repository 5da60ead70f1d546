package input

import (
	"strings"
	"unicode"
)

// flyingPositions are the keys that fly the camera, on any layout.
const flyingPositions = "WASDQE"

// Flies reports whether the key in a position flies the camera.
func Flies(position Key) bool { return strings.ContainsRune(flyingPositions, rune(position)) }

// Keymap is a keyboard's layout.
type Keymap struct {
	// Chars has the character that each position types with no modifier.
	Chars map[Key]rune
	// Apple says that it has Cmd and Option for Ctrl and Alt.
	Apple bool
}

// USKeymap is the layout after which positions are named.
func USKeymap() Keymap {
	layout := Keymap{Chars: map[Key]rune{}}
	for _, char := range "abcdefghijklmnopqrstuvwxyz0123456789`-=[]\\;',./" {
		layout.Chars[Key(unicode.ToUpper(char))] = char
	}
	return layout
}

// Keystroke reads what happened to the key in a position.
func (m Keymap) Keystroke(position Key, action Action, mods Modifiers) Keystroke {
	return Keystroke{
		Position: position, Label: m.Label(position), Shortcut: m.Shortcut(position), Action: action, Mods: mods,
	}
}

// printed is the key for the ASCII character that a position types, if it types one.
func (m Keymap) printed(position Key) Key {
	char, found := m.Chars[position]
	if !found || char > unicode.MaxASCII {
		return KeyUnknown
	}
	return Key(unicode.ToUpper(char))
}

func (m Keymap) prints(key Key) bool {
	for position := range m.Chars {
		if m.printed(position) == key {
			return true
		}
	}
	return false
}

// Label is the key that the user takes a position for, as in Ctrl+Z. A Latin letter that the layout lacks, as Russian
// lacks all, keeps its US position.
func (m Keymap) Label(position Key) Key {
	printed := m.printed(position)
	switch {
	case position.IsLetter() && !printed.IsLetter() && !m.prints(position):
		return position
	case !position.IsLetter() && printed == KeyUnknown:
		return position
	}
	return printed
}

// Shortcut is the key that a position stands for when it is pressed alone. That is its label, but a shortcut whose key
// flies changes places with the flying key's US letter: AZERTY has Z where W flies, so its W stands for Z.
func (m Keymap) Shortcut(position Key) Key {
	if Flies(position) {
		return KeyUnknown
	}
	key := m.Label(position)
	// That letter's key may fly too, and then passes the shortcut on.
	for range flyingPositions {
		if Flies(key) {
			key = m.Label(key)
		}
	}
	return key
}

// ShortcutName is what the user presses for a shortcut.
func (m Keymap) ShortcutName(shortcut Key) string {
	for position := range m.Chars {
		if m.Shortcut(position) == shortcut {
			return m.positionName(position)
		}
	}
	return string(rune(shortcut))
}

// positionName is the character by which the user knows a position.
func (m Keymap) positionName(position Key) string {
	if label := m.Label(position); label != KeyUnknown {
		return string(rune(label))
	}
	if char, found := m.Chars[position]; found {
		return strings.ToUpper(string(char))
	}
	return "◌" // a dead key, which has no name
}

// PositionNames lists the user's names for some positions, which are given as a US keyboard's letters.
func (m Keymap) PositionNames(positions string) string {
	var names []string
	for _, position := range positions {
		names = append(names, m.positionName(Key(position)))
	}
	return strings.Join(names, " ")
}

// Localise names the keys in a text as the user's keyboard does: the modifiers, and a shortcut in brackets at its
// end, as in "Type a formula (Z)".
func (m Keymap) Localise(text string) string {
	if before, shortcut, found := cutShortcut(text); found {
		text = before + m.ShortcutName(shortcut) + ")"
	}
	if m.Apple {
		return strings.NewReplacer("Ctrl+", "Cmd+", "Alt+", "Option+").Replace(text)
	}
	return text
}

// cutShortcut takes the key and the closing bracket off a text that ends as in " (Z)" or " (Shift+Z)".
func cutShortcut(text string) (before string, shortcut Key, found bool) {
	start := len(text) - len("Z)")
	if start < 0 || !strings.HasSuffix(text, ")") {
		return text, KeyUnknown, false
	}
	before, shortcut = text[:start], Key(text[start])
	bracketed := strings.HasSuffix(strings.TrimSuffix(before, "Shift+"), " (")
	return before, shortcut, bracketed && (shortcut.IsLetter() || strings.ContainsRune(",.[]", rune(shortcut)))
}
