package app

import (
	"errors"
	"strings"
	"unicode/utf8"

	"errorscape/internal/canvas"
	"errorscape/internal/loaded"
	"errorscape/internal/source/formula/expr"
	"errorscape/internal/teach/notation"
)

// formulaField is the name of the formula's text box.
const formulaField = "formula"

const formulaHint = "Write it as in a book, NumPy, MATLAB or TeX. Any spare letter gets a slider."

// draft is a formula that is being typed. While it is wrong, the document keeps the last good one.
type draft struct {
	text string
	err  error
	// base is the scene from before the typing, so that no half-typed formula costs it a start or a parameter.
	base loaded.Scene
}

func (a *app) typeFormula() {
	a.openDrawer(surfacePage)
	d := &a.drawer.draft
	if d.base = a.document.scene; d.err == nil {
		d.text = d.base.Surface.Formula
	}
	a.drawer.field = field{of: formulaField, typing: true, text: d.text}
	a.document.beginGesture()
	a.wake()
}

func (a *app) formulaBox(w *widgets, row canvas.Rect) {
	f, d, u := &a.drawer.field, &a.drawer.draft, w.unit
	w.symbol(row.CutLeft(32*u).Centre().Sub([2]float32{12 * u, 0}), notation.Row{notation.Letter("z"), notation.Equals})
	box, id, font := row.Inset(0, 1.5*u).Snapped(), w.nextID(), w.font()
	if f.of == formulaField {
		ended := a.textBox(w, box, id, font)
		if f.text != d.text {
			a.retype(f.text)
		}
		if ended {
			*f = field{}
		}
	} else {
		text := a.document.scene.Surface.Formula
		if d.err != nil {
			text = d.text
		}
		hint := currentKeymap().withOwnKeys("Type a formula to show it in place of this surface (Z)")
		if w.restingBox(id, box, strings.Join(strings.Fields(text), " "), hint) {
			a.typeFormula()
			f.clicked = true
		}
	}
	// A text that is too long for the box has scrolled, and then only the message has the column.
	if mistake, found := errors.AsType[*expr.Error](d.err); found && w.canvas.Width(font, d.text) < box.W()-2*font.Size {
		typed := []rune(d.text + " ")
		column := min(mistake.Column, len(typed))
		left := box.Min[0] + 0.35*font.Size + w.canvas.Width(font, string(typed[:column-1]))
		w.canvas.Fill(canvas.XYWH(left, box.Max[1]-5*u, max(w.canvas.Width(font, string(typed[column-1])), 7*u), 2.5*u), w.theme.Negative, u)
	}
}

// retype shows a formula if it is right. Its new parameters are 1.
func (a *app) retype(text string) {
	d := &a.drawer.draft
	s := a.document.styled(d.base)
	if d.text, d.err = text, nil; text == s.Surface.Formula {
		a.document.cancelGesture()
		a.changed(false)
		return
	}
	if s, d.err = s.WithFormula(text); d.err != nil {
		return
	}
	for _, name := range s.Unset() {
		s, _ = s.WithParameter(name, 1)
	}
	s, _ = s.WithoutLostStarts()
	a.editFurther(s.Refitted(d.base).Suited(), false)
	a.showWholePaths()
}

func (a *app) drawDraftError(w *widgets, row canvas.Rect) {
	row.CutLeft(36 * w.unit)
	font, text := w.font(), a.drawer.draft.err.Error()
	if w.canvas.Width(font, text) <= row.W() {
		w.note(row, w.theme.Negative, text)
		return
	}
	font.Size = 11 * w.unit
	lines := w.canvas.Wrap(font, text, row.W())
	w.canvas.Paragraph(font, &row, w.theme.Negative, lines[:min(len(lines), 2)])
}

// rangeName labels an axis's range with the formula's own name for it, if that takes no more room than the usual one.
func (a *app) rangeName(axis int, usual string) string {
	s := a.document.scene
	if !s.HasFormula() || axis == 2 {
		return usual
	}
	own := s.Formula().Axes()[axis]
	if utf8.RuneCountInString(own) > 2 {
		return usual
	}
	return own
}
