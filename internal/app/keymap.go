package app

import (
	"regexp"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// flyingPlaces are the keys that fly, on any layout. GLFW names a key by what a US keyboard has in its place, and its
// codes for letters and punctuation are ASCII.
const flyingPlaces = "WASDQE"

func flies(place glfw.Key) bool { return strings.ContainsRune(flyingPlaces, rune(place)) }

// keymap is a keyboard's layout: the character that each place types with no modifier.
type keymap map[glfw.Key]rune

// currentKeymap is to be asked each time, since GLFW does not tell when the user switches layouts.
func currentKeymap() keymap {
	layout := keymap{}
	for _, place := range "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789`-=[]\\;',./" {
		key := glfw.Key(place)
		if glfw.GetKeyScancode(key) < 0 {
			continue
		}
		if name := glfw.GetKeyName(key, 0); name != "" {
			layout[key], _ = utf8.DecodeRuneInString(name)
		}
	}
	return layout
}

func isLetter(key glfw.Key) bool { return glfw.KeyA <= key && key <= glfw.KeyZ }

// printed is the key for the ASCII character that a place types, if it types one.
func (m keymap) printed(place glfw.Key) glfw.Key {
	char, found := m[place]
	if !found || char > unicode.MaxASCII {
		return glfw.KeyUnknown
	}
	return glfw.Key(unicode.ToUpper(char))
}

func (m keymap) prints(key glfw.Key) bool {
	for place := range m {
		if m.printed(place) == key {
			return true
		}
	}
	return false
}

// label is the key that the user takes a place for, as in Ctrl+Z. A Latin letter that the layout lacks, as Russian
// lacks all, keeps its US place.
func (m keymap) label(place glfw.Key) glfw.Key {
	printed := m.printed(place)
	switch {
	case isLetter(place) && !isLetter(printed) && !m.prints(place):
		return place
	case !isLetter(place) && printed == glfw.KeyUnknown:
		return place
	}
	return printed
}

// shortcut is the key that a place stands for when it is pressed alone. That is its label, but a shortcut whose key
// flies changes places with the flying key's US letter: AZERTY has Z where W flies, so its W stands for Z.
func (m keymap) shortcut(place glfw.Key) glfw.Key {
	if flies(place) {
		return glfw.KeyUnknown
	}
	key := m.label(place)
	// That letter's key may fly too, and then passes the shortcut on.
	for range flyingPlaces {
		if flies(key) {
			key = m.label(key)
		}
	}
	return key
}

// shortcutName is what the user presses for a shortcut, which is given as a US keyboard's character.
func (m keymap) shortcutName(shortcut rune) string {
	for place := range m {
		if m.shortcut(place) == glfw.Key(shortcut) {
			return m.placeName(place)
		}
	}
	return string(shortcut)
}

// placeName is the character by which the user knows a place.
func (m keymap) placeName(place glfw.Key) string {
	if label := m.label(place); label != glfw.KeyUnknown {
		return string(rune(label))
	}
	if char, found := m[place]; found {
		return strings.ToUpper(string(char))
	}
	return "◌" // a dead key, which has no name
}

// placeNames lists some places, given as a US keyboard's letters.
func (m keymap) placeNames(places string) string {
	var names []string
	for _, place := range places {
		names = append(names, m.placeName(glfw.Key(place)))
	}
	return strings.Join(names, " ")
}

// withOwnKeys names the keys in a text as the user's keyboard does: the modifiers, and a shortcut in brackets at its
// end, as in "Type a formula (Z)".
func (m keymap) withOwnKeys(text string) string {
	text = regexp.MustCompile(` \([A-Z,.[\]]\)$`).ReplaceAllStringFunc(text, func(ending string) string {
		return " (" + m.shortcutName(rune(ending[2])) + ")"
	})
	if runtime.GOOS == "darwin" {
		return strings.NewReplacer("Ctrl+", "Cmd+", "Alt+", "Option+").Replace(text)
	}
	return text
}
