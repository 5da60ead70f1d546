package window

import (
	"maps"
	"runtime"
	"strings"
	"unicode"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
)

// labelled is the key as the user's layout has it; GLFW names keys by their place
// on a US keyboard. A layout with no Latin letters keeps those places.
func labelled(position glfw.Key, scancode int) glfw.Key {
	if position < glfw.KeyApostrophe || position > glfw.KeyGraveAccent {
		return position
	}
	if name := glfw.GetKeyName(position, scancode); len(name) == 1 {
		return glfw.Key(unicode.ToUpper(rune(name[0]))) // GLFW's codes for these keys are ASCII
	}
	return position
}

// keyboard has the keys that were down since the last frame, and says which still are.
type keyboard map[glfw.Key]bool

// record ignores a key whose press went to a text box or a shortcut.
func (k keyboard) record(key glfw.Key, action glfw.Action) {
	if _, pressed := k[key]; pressed || action == glfw.Press {
		k[key] = action != glfw.Release
	}
}

// flight is the motion that the keys ask for. A tap between two frames counts for one.
func (k keyboard) flight() flight {
	held := func(keys ...glfw.Key) float32 {
		for _, key := range keys {
			if _, used := k[key]; used {
				return 1
			}
		}
		return 0
	}
	wish := mgl32.Vec3{held(glfw.KeyW) - held(glfw.KeyS), held(glfw.KeyD) - held(glfw.KeyA), held(glfw.KeyE) - held(glfw.KeyQ)}
	faster := held(glfw.KeyLeftShift, glfw.KeyRightShift)
	command := held(glfw.KeyLeftControl, glfw.KeyRightControl, glfw.KeyLeftSuper, glfw.KeyRightSuper)
	maps.DeleteFunc(k, func(_ glfw.Key, down bool) bool { return !down })
	return flight(wish.Mul((1 + 2*faster) * (1 - command)))
}

// withOwnKeys names the keys in a text as this system's keyboards do.
func withOwnKeys(text string) string {
	if runtime.GOOS == "darwin" {
		return strings.NewReplacer("Ctrl+", "Cmd+", "Alt+", "Option+").Replace(text)
	}
	return text
}

// commanding is true while Ctrl is held, or a Mac's Cmd.
func commanding(mods glfw.ModifierKey) bool { return mods&(glfw.ModControl|glfw.ModSuper) != 0 }
