package window

import (
	"cmp"
	"fmt"
	"slices"

	"errorscape/assets"
	"errorscape/internal/lesson"
	"errorscape/internal/notation"
	"errorscape/internal/scene"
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
func (a *app) reset() { a.travel(a.document.reset, "The scene is as it opened") }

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

// forWindow gives a scene that leaves it open the lesson, if it has one that its paths follow, and else
// the descent panel. Its rates and starts are written out, so that an edit of one thing changes no other.
func forWindow(s scene.Scene) scene.Scene {
	if s.Picture.Panel == "" && s.HasNetwork() && s.AllPlain() && (s.Lesson.Scene != "" || lesson.MostCycles(s) > 0) {
		s.Picture.Panel = scene.PanelCycle
	}
	s.Picture.Panel = cmp.Or(s.Picture.Panel, scene.PanelDescent)
	return s.Suited()
}

// shelf is the built-ins, and the scene that the window opened on, which stands in for a built-in of its name.
func shelf(first *document) (documents []*document, err error) {
	for _, name := range assets.SceneNames() {
		s, err := scene.Load(name)
		if err != nil {
			return nil, err
		}
		if name == first.name {
			documents = append(documents, first)
		} else {
			documents = append(documents, newDocument(name, forWindow(s)))
		}
	}
	if !slices.Contains(documents, first) {
		documents = append([]*document{first}, documents...)
	}
	return documents, nil
}

// open switches to another scene. Each keeps its own edits.
func (a *app) open(d *document) {
	if d != a.document {
		d.scene.Picture.Theme, a.document = a.document.scene.Picture.Theme, d
		a.drawer.field, a.drawer.draft = field{}, draft{}
		a.changed(false)
	}
	if d.replaced() {
		a.reset()
		a.notify("Ctrl+Z brings your formula back")
	}
}
