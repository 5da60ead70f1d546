// Package input is the boundary between the application and a platform: the events that a platform sends, and what
// each of the two offers the other. It knows no window system and no OpenGL.
package input

import (
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// Event is one of the types below. Positions and sizes are in the framebuffer's pixels, from its top left corner.
type Event interface{ isEvent() }

// Keystroke is a key's press, repeat or release. [Keymap.Keystroke] makes one.
type Keystroke struct {
	// Position is the physical key, named by what a US keyboard has there.
	Position Key
	// Label is the key that the user takes it for, as in Ctrl+Z.
	Label Key
	// Shortcut is the key that it stands for when pressed alone; see [Keymap.Shortcut].
	Shortcut Key
	Action   Action
	Mods     Modifiers
}

// Char is a typed character. It follows the [Keystroke] that typed it.
type Char rune

// PointerMove is the pointer's new position, which may be outside the window while a button is held.
type PointerMove struct{ At mgl32.Vec2 }

// PointerEnter says that the pointer has come into the window. A [PointerMove] follows.
type PointerEnter struct{}

// PointerLeave says that the pointer has left the window.
type PointerLeave struct{}

// PointerButton is a press or a release, at the position of the last [PointerMove].
type PointerButton struct {
	Button Button
	Action Action
	Mods   Modifiers
}

// Wheel is a scroll, in notches. Positive values are to the left and up.
type Wheel struct{ X, Y float64 }

// NotchZoom is the logarithm of the factor by which one notch of the wheel zooms.
const NotchZoom = 0.15

// DoubleClickTime is the longest time between the two presses of a double click.
const DoubleClickTime = 400 * time.Millisecond

// Resize is the framebuffer's size. It is the first event of all, and is never empty.
type Resize struct {
	Size image.Point
	// Density is the pixels to a CSS pixel, by which small screens keep their words legible. It is 0 on a desktop.
	Density float32
	// Touch reports that the main pointer is a finger.
	Touch bool
}

// Expose says that the window has lost its contents, and needs a frame.
type Expose struct{}

// Focus says whether the window now has the keyboard.
type Focus struct{ Focused bool }

// Drop is files that were dropped on the window. There is at least one.
type Drop struct{ Paths []string }

// Close is the user's request to close the window.
type Close struct{}

func (Keystroke) isEvent()     {}
func (Char) isEvent()          {}
func (PointerMove) isEvent()   {}
func (PointerEnter) isEvent()  {}
func (PointerLeave) isEvent()  {}
func (PointerButton) isEvent() {}
func (Wheel) isEvent()         {}
func (Resize) isEvent()        {}
func (Expose) isEvent()        {}
func (Focus) isEvent()         {}
func (Drop) isEvent()          {}
func (Close) isEvent()         {}

// Action is what happened to a key or a button.
type Action int

// Only keys repeat.
const (
	Press Action = iota
	Repeat
	Release
)

// Button is a mouse button.
type Button int

// Primary is the left button of a right-handed mouse. All but the first two are Middle.
const (
	Primary Button = iota
	Secondary
	Middle
)
