// Package form binds number and text fields to the open document's scene.
package form

import (
	"strings"

	"errorscape/internal/app/editor"
	"errorscape/internal/app/live"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation/mathtext"
)

// Form turns the dragging and typing of fields into edits.
type Form struct {
	UI      *ui.UI
	Editor  *editor.Editor
	Figure  *live.Figure
	Notices *notice.Board

	// reshapes and axisWidth belong to the last drag. The width is 0 until that has asked for it.
	reshapes  bool
	axisWidth float64
	// typed is the text field that was last typed into.
	typed Text
}

// Number is a number of the scene.
type Number struct {
	// Name identifies the control, and starts a message about a wrong value.
	Name, Tip string
	Value     float64
	// With returns the document's present scene with another value.
	With func(value float64) (loaded.Scene, error)
	// Reshapes is true if the value changes the surface, and not only the paths.
	Reshapes bool
	// Drag returns the value after a drag of so many units. A slider has a default.
	Drag func(from, distance float64) float64
	// OnDrag, if not nil, is called as a drag begins.
	OnDrag func()
}

// NumberField declares a number's field.
func (f *Form) NumberField(w *ui.Widgets, cell draw.Rect, n Number) { w.NumberField(cell, f.bind(n)) }

// Slider declares a slider and the number's field.
func (f *Form) Slider(w *ui.Widgets, r draw.Rect, n Number, track ui.Track) {
	w.NumberSlider(r, f.bind(n), track)
}

func (f *Form) bind(n Number) ui.Number {
	return ui.Number{
		Name: n.Name, Tip: n.Tip, Value: n.Value, Drag: n.Drag,
		BeginDrag: func() { f.beginDrag(n) },
		DragTo:    func(value float64) { f.dragTo(n, value) },
		EndDrag:   func() { f.Editor.Changed(false) },
		Enter:     func(text string, from float64) bool { return f.enterNumber(n, text, from) },
	}
}

func (f *Form) beginDrag(n Number) {
	f.reshapes = n.Reshapes
	f.axisWidth = 0
	f.Editor.Document().BeginGesture()
	if n.OnDrag != nil {
		n.OnDrag()
	}
}

// dragTo stops at a value that the scene cannot take.
func (f *Form) dragTo(n Number, value float64) {
	if s, err := n.With(value); err == nil {
		f.Editor.Continue(s, true)
	}
}

func (f *Form) enterNumber(n Number, text string, from float64) (accepted bool) {
	value, err := scene.ParseNumber(text)
	if err == nil && value == from {
		return true
	}
	var s loaded.Scene
	if err == nil {
		s, err = n.With(value)
	}
	if err != nil {
		prefix := n.Name + ": "
		f.Notices.Show(prefix + strings.TrimPrefix(err.Error(), prefix))
		return false
	}
	f.Editor.Apply(s, nil)
	return true
}

// Dragging reports whether a number is being dragged.
func (f *Form) Dragging() bool {
	_, dragging := f.UI.Dragging()
	return dragging
}

// Reshaping reports whether a number that changes the surface is being dragged.
func (f *Form) Reshaping() bool { return f.Dragging() && f.reshapes }

// Scale returns the plot's scale along x, y or z, which are the axes 0 to 2.
func (f *Form) Scale(axis int) plot.Scale {
	box := f.Figure.Plot.Terrain.Box
	return [...]plot.Scale{box.X, box.Y, box.Z}[axis]
}

// DragAlong is a [Number.Drag] in which 300 units are the width that an axis had when the drag began.
func (f *Form) DragAlong(axis int) func(from, distance float64) float64 {
	return func(from, distance float64) float64 {
		if f.axisWidth == 0 {
			f.axisWidth = f.Scale(axis).Hi - f.Scale(axis).Lo
		}
		return ui.RoundedWithin(from+distance*f.axisWidth/300, f.axisWidth)
	}
}

// Text is a line of the scene's text. It takes effect when the typing ends.
type Text struct {
	Name, Value, Hint, Tip string
	Set                    func(text string)
	// Preview, if not nil, puts half-typed text into a scene, so that it outlasts a crash.
	Preview func(s *loaded.Scene, text string)
}

// TextField declares a text's field.
func (f *Form) TextField(w *ui.Widgets, r draw.Rect, t Text) {
	w.TextField(r.Inset(0, 2*w.Unit).Snapped(), ui.Text{
		Name: t.Name, Value: t.Value, Hint: t.Hint, Tip: t.Tip,
		Change: func(string) {
			f.typed = t
			f.Editor.OnChange()
		},
		Enter: func(text string) bool { return f.enterText(t, strings.TrimSpace(text)) },
	})
}

func (f *Form) enterText(t Text, text string) (accepted bool) {
	if err := scene.CheckText(text); err != nil {
		f.Notices.Show(t.Name + ": " + err.Error())
		return false
	}
	if text != t.Value {
		t.Set(text)
	}
	if err := mathtext.Check(text); err != nil { // the text is kept, and is shown as it was typed
		f.Notices.Show(t.Name + ": " + err.Error())
	}
	f.Editor.OnChange() // the autosave may hold a preview
	return true
}

// WithTyping returns a scene with the text that is being typed, as far as that has come.
func (f *Form) WithTyping(s loaded.Scene) loaded.Scene {
	name, text, typing := f.UI.Editing()
	text = strings.TrimSpace(text)
	if typing && name == f.typed.Name && f.typed.Preview != nil && text != "" && scene.CheckText(text) == nil {
		f.typed.Preview(&s, text)
	}
	return s
}
