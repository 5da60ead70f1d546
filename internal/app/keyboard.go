package app

import (
	"maps"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
)

// altGr is the modifiers that Windows reports for AltGr. They are for typing, and never part of a shortcut.
const altGr = glfw.ModControl | glfw.ModAlt

// keystroke is a key event, read in the user's layout.
type keystroke struct {
	// place is where the key is; see [keymap.label] and [keymap.shortcut] for the others.
	place, label, shortcut glfw.Key
	action                 glfw.Action
	mods                   glfw.ModifierKey
}

func (m keymap) keystroke(place glfw.Key, action glfw.Action, mods glfw.ModifierKey) keystroke {
	return keystroke{place: place, label: m.label(place), shortcut: m.shortcut(place), action: action, mods: mods}
}

// readKeystroke takes the arguments of GLFW's key callback.
func readKeystroke(w *glfw.Window, place glfw.Key, action glfw.Action, mods glfw.ModifierKey) keystroke {
	// On X11, GLFW has no modifier for AltGr: it is a right Alt key that does not count as Alt.
	if w.GetKey(glfw.KeyRightAlt) == glfw.Press && mods&glfw.ModAlt == 0 {
		mods |= altGr
	}
	return currentKeymap().keystroke(place, action, mods)
}

// commanding is true while Ctrl is held, or a Mac's Cmd, and not for AltGr.
func commanding(mods glfw.ModifierKey) bool {
	return mods&(glfw.ModControl|glfw.ModSuper) != 0 && mods&altGr != altGr
}

// commands says that the keystroke is Ctrl and this key.
func (k keystroke) commands(key glfw.Key) bool { return commanding(k.mods) && k.label == key }

// plain says that no modifier but Shift is held.
func (k keystroke) plain() bool { return k.mods&(glfw.ModControl|glfw.ModAlt|glfw.ModSuper) == 0 }

// keyboard has the places that were down since the last frame, and says which still are.
type keyboard map[glfw.Key]bool

// record ignores a key whose press went to a text box or a shortcut.
func (k keyboard) record(place glfw.Key, action glfw.Action) {
	if _, pressed := k[place]; pressed || action == glfw.Press {
		k[place] = action != glfw.Release
	}
}

// flight is the motion that the keys ask for. A tap between two frames counts for one.
func (k keyboard) flight() flight {
	held := func(places ...glfw.Key) float32 {
		for _, place := range places {
			if _, used := k[place]; used {
				return 1
			}
		}
		return 0
	}
	wish := mgl32.Vec3{
		held(glfw.KeyW) - held(glfw.KeyS),
		held(glfw.KeyD) - held(glfw.KeyA),
		held(glfw.KeyE) - held(glfw.KeyQ),
	}
	faster := held(glfw.KeyLeftShift, glfw.KeyRightShift)
	command := held(glfw.KeyLeftControl, glfw.KeyRightControl, glfw.KeyLeftSuper, glfw.KeyRightSuper)
	maps.DeleteFunc(k, func(_ glfw.Key, down bool) bool { return !down })
	return flight(wish.Mul((1 + 2*faster) * (1 - command)))
}
