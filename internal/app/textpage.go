package app

import (
	"strings"

	"errorscape/internal/canvas"
	"errorscape/internal/scene"
)

// The names of two text boxes.
const (
	titleField   = "title"
	captionField = "caption"
)

// drawTextPage has the picture's words, and the parts that it can do without.
func (a *app) drawTextPage(w *widgets, header, body canvas.Rect) {
	s, u := a.document.scene.Truthful(), w.unit
	for axis, label := range []string{s.Surface.X.Label, s.Surface.Y.Label, s.Surface.Z.Label} {
		name := "xyz"[axis:][:1]
		w.labelled(&header, name)
		header.Min[0] -= 6 * u
		a.textField(w, header.CutLeft(120*u).Inset(0, 2*u), name+" label", label, "Its usual name", func(text string) { a.edit(a.document.scene.WithLabel(axis, text), nil) })
		header.CutLeft(12 * u)
	}
	row := body.CutTop(body.H() / 2)
	w.note(row.CutLeft(50*u).Inset(4*u, 0), w.theme.Ink, "Title")
	a.textField(w, row.CutLeft(0.42*row.W()), titleField, s.Title, "None", func(text string) {
		a.edit(a.document.scene.WithTitle(text), nil)
	})
	row.CutLeft(12 * u)
	w.labelled(&row, "Caption")
	a.textField(w, row, captionField, s.Picture.Caption, "None", func(text string) {
		captioned := a.document.scene.Owning(text)
		captioned.Picture.Caption = text
		a.edit(captioned, nil)
	})

	w.note(body.CutLeft(50*u).Inset(4*u, 0), w.theme.Ink, "Show")
	for _, part := range scene.Parts() {
		p := &a.document.scene.Picture
		w.choice(&body, strings.Replace(strings.ToUpper(part[:1])+part[1:], "rbar", "r bar", 1), "", p.Shows(part), func() { *p = p.Showing(part, !p.Shows(part)) })
	}
}
