package ui

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
	"errorscape/internal/draw"
)

// Pad is an area in which things are picked up and put down. No key acts while it is held.
type Pad struct {
	Name, Tip string
	// Press is called as the primary button goes down, Drag once the pointer has gone too far for a click, and
	// Release as the button comes up, wherever that is.
	Press   func(at mgl32.Vec2, mods input.Modifiers)
	Drag    func(at mgl32.Vec2)
	Release func()
	// Secondary is called as the secondary button goes down.
	Secondary func(at mgl32.Vec2)
}

// Pad declares one, and reports whether the pointer is on it. It draws nothing.
func (w *Widgets) Pad(r draw.Rect, p Pad) (hovered bool) {
	pointer, slip := &w.ui.pointer, Slip*w.Unit
	return w.declare(r, &control{
		Control: Control{Name: p.Name, Tip: p.Tip},
		press:   func() { p.Press(pointer.at, pointer.mods) },
		move: func() {
			pointer.slipped = pointer.slipped || pointer.at.Sub(pointer.pressedAt).Len() > slip
			if pointer.slipped {
				p.Drag(pointer.at)
			}
		},
		release:   p.Release,
		secondary: func() { p.Secondary(pointer.at) },
	})
}
