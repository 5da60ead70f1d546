package app

import (
	"fmt"

	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

func (a *app) travel(move func() bool, otherwise string) {
	if move() {
		a.drawer.draft = draft{}
		a.changed(false)
	} else {
		a.notify(otherwise)
	}
}

func (a *app) undo()  { a.travel(a.document.undo, "Nothing to undo") }
func (a *app) redo()  { a.travel(a.document.redo, "Nothing to redo") }
func (a *app) reset() { a.travel(a.document.reset, "The scene is as it was opened or saved") }

// setAxis puts a parameter on an axis. If it is on the other one, the two change places.
func (a *app) setAxis(axis int, p nn.Parameter) {
	d := a.document
	x, y := d.scene.Plane()
	plane := [2]nn.Parameter{x, y}
	if plane[axis] == p {
		return
	}
	if plane[1-axis] == p {
		plane[1-axis] = plane[axis]
	}
	plane[axis] = p
	s := d.scene.WithPlane(plane[0], plane[1])
	if x, y = d.opened.Plane(); plane == [2]nn.Parameter{x, y} {
		s.Surface.X, s.Surface.Y = d.opened.Surface.X, d.opened.Surface.Y
	}
	a.edit(s, nil)
}

// pickAxis gives clicks on the diagram to x and y by turns.
func (a *app) pickAxis(p nn.Parameter) {
	a.setAxis(a.nextAxis, p)
	a.notify(fmt.Sprintf("%s is on the %c axis; the next click chooses %c", notation.Style{}.Inline(a.figure.Names.Parameter(p)), "xy"[a.nextAxis], "yx"[a.nextAxis]))
	a.nextAxis = 1 - a.nextAxis
}

func (a *app) showPattern(pattern int) {
	a.document.scene.Surface.Pattern = pattern
	a.changed(false)
}

func (a *app) nextPattern() {
	if s := a.document.scene; len(s.Network.Patterns) > 1 {
		a.showPattern((s.Surface.Pattern + 1) % (len(s.Network.Patterns) + 1))
	} else {
		a.notify("There are no patterns to show one by one")
	}
}
