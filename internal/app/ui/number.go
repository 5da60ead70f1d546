package ui

import (
	"strconv"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/teach/notation"
)

// Number is a value that can be dragged sideways, or clicked and typed.
type Number struct {
	Name, Tip string
	Value     float64
	// Drag is the value after a drag of so many units to the right.
	Drag func(from, distance float64) float64
	// DragTo is told of each new value between BeginDrag and EndDrag.
	BeginDrag, EndDrag func()
	DragTo             func(value float64)
	// Enter is given what was typed, and the value that the typing began from. The typing ends either way, but Tab goes
	// on to the next number only if the text is accepted.
	Enter func(text string, from float64) (accepted bool)
}

// numberDrag is the number that is being dragged.
type numberDrag struct {
	number     Number
	from, last float64
	// track is nil unless it is dragged by its slider. A track that reaches as far as its value would otherwise grow
	// under the pointer.
	track *Track
}

// Dragging is the name of the number that is being dragged, by its field or by its slider.
func (u *UI) Dragging() (name string, ok bool) {
	if u.drag == nil {
		return "", false
	}
	return u.drag.number.Name, true
}

func (u *UI) beginDrag(n Number, track *Track) {
	u.drag = &numberDrag{number: n, from: n.Value, last: n.Value, track: track}
	n.BeginDrag()
}

func (u *UI) dragTo(n Number, value float64) {
	if u.drag == nil || value == u.drag.last {
		return
	}
	u.drag.number = n
	u.drag.last = value
	n.DragTo(value)
}

func (u *UI) endDrag() {
	n := u.drag.number
	u.drag = nil
	n.EndDrag()
}

// dragField follows the pointer, once that has gone too far for a click.
func (u *UI) dragField(n Number, unit float32) {
	moved := u.pointer.at.Sub(u.pointer.pressedAt)
	if u.drag == nil && moved.Len() >= Slip*unit {
		u.beginDrag(n, nil)
	}
	if u.drag != nil {
		u.dragTo(n, n.Drag(u.drag.from, float64(moved[0]/unit)))
	}
}

// EditNumber starts the typing of a number, and scrolls to its field.
func (u *UI) EditNumber(name string, value float64) {
	u.Cancel()
	u.typing = typingNumber(name, value)
	u.refresh() // which scrolls, so that the next frame has the field in sight
}

func typingNumber(name string, value float64) *typing {
	t := newTyping(name, strconv.FormatFloat(value, 'g', -1, 64))
	t.from = value
	return t
}

// Needs reports whether a table has to declare one of its cells. Those out of sight can be left out, unless they are
// in use or Tab might go to them.
func (w *Widgets) Needs(cell draw.Rect, name func() string) bool {
	u := w.ui
	switch {
	case cell.Overlaps(w.visible), w.tabArrived:
		return true
	case u.tabFrom != "":
		return name() == u.tabFrom
	case u.typing != nil:
		return name() == u.typing.name
	}
	return u.held != nil && name() == u.held.Name
}

// NumberField shows a number in a cell. Tab goes through the fields in the order of their declaration.
func (w *Widgets) NumberField(cell draw.Rect, n Number) {
	u := w.ui
	if w.tabArrived {
		u.typing = typingNumber(n.Name, n.Value)
	}
	w.tabArrived = u.tabFrom != "" && u.tabFrom == n.Name

	font := draw.Font{Face: draw.Sans, Size: 13 * w.Unit}
	c := &control{Control: Control{Name: n.Name}, number: &n}
	if u.typing != nil && u.typing.name == n.Name {
		w.textBox(cell, font, c)
		return
	}
	unit := w.Unit
	c.Tip = n.Tip
	c.Text = notation.Significant(n.Value, 6)
	c.move = func() { u.dragField(n, unit) }
	c.click = func() { u.EditNumber(n.Name, n.Value) }
	hovered := w.declare(cell, c)
	dragged, _ := u.Dragging()
	w.fieldFrame(cell.Snapped(), hovered || dragged == n.Name)
	text := typeset.Fitting(w.Canvas.Fonts, font, c.Text, n.Value, cell.W()-3*w.Unit)
	w.Canvas.Label(font, cell.Centre(), draw.Centre, w.Theme.Ink, text)
}

// fieldFrame paints the box of a field that is not being typed into.
func (w *Widgets) fieldFrame(box draw.Rect, lit bool) {
	edge := w.Theme.Rule
	if lit {
		edge = w.Theme.Accent
	}
	w.Canvas.Card(box, w.Theme.Raised, edge, 5*w.Unit, w.Unit)
}
