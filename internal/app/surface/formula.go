package surface

import (
	"errors"
	"image/color"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/command"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/playback"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/source/formula/expr"
	"errorscape/internal/teach/notation"
)

// formulaField is the name of the formula's text box.
const formulaField = "formula"

// Formula is the box in which a surface is typed. The surface follows each keystroke, and while the text is wrong the
// document keeps the last good one. A surface becomes a curve only when the typing ends, since most formulas in two
// variables have one when they are half typed.
type Formula struct {
	UI       *ui.UI
	Commands *command.Table
	Editor   *editor.Editor
	Drawer   *drawer.Drawer
	Player   *playback.Player

	draft draft
}

// draft is a formula as it has been typed.
type draft struct {
	text    string
	mistake error
	// isCurve says that the text has one variable, and that the picture is still a surface.
	isCurve bool
	// base is the scene from before the typing, so that no half-typed formula costs it a start or a parameter.
	base loaded.Scene
}

// Type opens the box with the scene's formula, or with the draft if that still has a mistake.
func (f *Formula) Type() {
	f.Drawer.Open(drawer.SurfacePage)
	f.draft.base = f.Editor.Scene()
	if f.draft.mistake == nil {
		f.draft.text = f.draft.base.Surface.Formula
	}
	f.UI.Edit(formulaField, f.draft.text)
	f.Editor.Document().BeginGesture()
}

// Discard drops the draft, and closes the box if it is open.
func (f *Formula) Discard() {
	f.draft = draft{}
	if name, _, _ := f.UI.Editing(); name == formulaField {
		f.UI.Cancel()
	}
}

// TakeBlame shows an error under the box if the scene that could not be drawn has the formula that was just typed,
// and reports whether it has.
func (f *Formula) TakeBlame(rejected loaded.Scene, err error) bool {
	d := &f.draft
	typed := d.mistake == nil && d.text == rejected.Surface.Formula && d.text != f.Editor.Scene().Surface.Formula
	if typed {
		d.mistake = err
	}
	return typed
}

// awaitsEnter reports whether ending the typing would turn the surface into a curve.
func (f *Formula) awaitsEnter() bool {
	name, _, _ := f.UI.Editing()
	return f.draft.isCurve && name == formulaField
}

func (f *Formula) change(text string) { f.show(text, false) }

func (f *Formula) enter(text string) (accepted bool) {
	if f.draft.isCurve {
		f.show(text, true)
	}
	return true
}

// show shows a formula if it is right. Its new parameters are 1.
func (f *Formula) show(text string, finished bool) {
	f.draft.text = text
	f.draft.mistake = nil
	f.draft.isCurve = false
	s := f.Editor.Document().InPresentView(f.draft.base)
	if text == s.Surface.Formula {
		f.Editor.Document().CancelGesture()
		f.Editor.Changed(false)
		return
	}
	before := s
	s, err := edit.SetFormula(before, text)
	if err != nil {
		f.draft.mistake = err
		return
	}
	if s.Surface.OneVariable() && !before.Surface.OneVariable() && !finished {
		f.draft.isCurve = true
		s, err = edit.SetSurfaceFormula(before, text)
		if err != nil || !s.Equation().Formula().Varies() {
			return
		}
	}
	for _, name := range s.Equation().Unset() {
		s, _ = edit.SetParameter(s, name, 1) // which any parameter of the formula can be
	}
	s, _ = edit.DropLostStarts(s)
	f.Editor.Continue(edit.RefitRates(s, f.draft.base).WithDefaults(), false)
	f.Player.ShowWholePaths()
}

func (f *Formula) drawBox(w *ui.Widgets, row draw.Rect) {
	hint := "Type a formula"
	if !w.Compact {
		drawer.RowLabel(w, &row, labelWidth, "Formula")
		hint += " to show it in place of this surface (" + f.Commands.KeyName("type formula") + ")"
	}
	label := row.CutLeft(32 * w.Unit).Centre().Sub(mgl32.Vec2{12 * w.Unit, 0})
	height := notation.Letter("z")
	if f.Editor.Scene().Surface.OneVariable() {
		height = "f"
	}
	w.Symbol(label, notation.Row{height, notation.Equals})
	text := f.Editor.Scene().Surface.Formula
	if f.draft.mistake != nil {
		text = f.draft.text
	}
	box := row.Inset(0, 1.5*w.Unit).Snapped()
	w.TextField(box, ui.Text{
		Name:   formulaField,
		Value:  strings.Join(strings.Fields(text), " "),
		Hint:   hint,
		Tip:    f.Commands.Tip("Type a surface of your own", "type formula"),
		Begin:  f.Type,
		Change: f.change,
		Enter:  f.enter,
	})
	f.underlineMistake(w, box)
}

// underlineMistake marks the character at which the draft goes wrong. A text that is too long for the box has
// scrolled, and then only the message has the column.
func (f *Formula) underlineMistake(w *ui.Widgets, box draw.Rect) {
	font, u := w.Font(), w.Unit
	mistake, found := errors.AsType[*expr.Error](f.draft.mistake)
	if !found || w.Canvas.Width(font, f.draft.text) >= box.W()-2*font.Size {
		return
	}
	typed := []rune(f.draft.text + " ")
	at := min(mistake.Column, len(typed)) - 1
	left := box.Min[0] + ui.TextPadding*font.Size + w.Canvas.Width(font, string(typed[:at]))
	width := max(w.Canvas.Width(font, string(typed[at])), 7*u)
	w.Canvas.Fill(draw.XYWH(left, box.Max[1]-5*u, width, 2.5*u), w.Theme.Negative, u)
}

// note writes a text in a row, in two smaller lines if one has no room for it.
func note(w *ui.Widgets, row draw.Rect, ink color.NRGBA, text string) {
	font := w.Font()
	if w.Canvas.Width(font, text) <= row.W() {
		w.Note(row, ink, text)
		return
	}
	font.Size = 11 * w.Unit
	lines := w.Canvas.Wrap(font, text, row.W())
	w.Canvas.Paragraph(font, &row, ink, lines[:min(len(lines), 2)])
}
