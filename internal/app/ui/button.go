package ui

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/teach/notation"
)

// Button acts when it is clicked. A prominent one is filled with the accent colour.
func (w *Widgets) Button(name string, r draw.Rect, icon Icon, tip string, prominent bool, act func()) {
	hovered := w.declare(r, &control{Control: Control{Name: name, Tip: tip, On: prominent}, click: act})
	icon(w.buttonFace(r, prominent, hovered))
}

// Link is a button whose words are in the accent colour, so that it stands out in a line of text.
func (w *Widgets) Link(name string, r draw.Rect, label, tip string, act func()) {
	w.Button(name, r, func(p pen) {
		p.ink = w.Theme.Accent
		Word(label)(p)
	}, tip, false, act)
}

// buttonFace paints a button's background, and returns the pen for what goes on it.
func (w *Widgets) buttonFace(r draw.Rect, prominent, hovered bool) pen {
	p := pen{canvas: w.Canvas, centre: r.Centre(), unit: w.Unit, ink: w.Theme.Muted}
	face := r.Inset(2*w.Unit, 2*w.Unit)
	switch {
	case prominent:
		w.Canvas.Fill(face, w.Theme.Accent, 8*w.Unit)
		p.ink = w.Theme.OnAccent
	case hovered:
		w.Canvas.Fill(face, w.Theme.Tint, 8*w.Unit)
		p.ink = w.Theme.Accent
	}
	return p
}

// Toggle is a button that is tinted while it is on.
func (w *Widgets) Toggle(name string, r draw.Rect, label, tip string, on bool, act func()) {
	hovered := w.declare(r, &control{Control: Control{Name: name, Tip: tip, Text: label, On: on}, click: act})
	p := w.buttonFace(r, false, hovered)
	if on {
		w.Canvas.Card(r.Inset(2*w.Unit, 3*w.Unit).Snapped(), w.Theme.Tint, w.Theme.Accent, 7*w.Unit, w.Unit)
		p.ink = w.Theme.Accent
	}
	Word(label)(p)
}

// Choice is a toggle that is as wide as its label, and takes its room off the left of a row.
func (w *Widgets) Choice(name string, row *draw.Rect, label, tip string, on bool, act func()) {
	r := row.CutLeft(w.ChoiceWidth(label))
	w.Toggle(name, r, label, tip, on, act)
}

// ChoiceWidth is the room that Choice takes.
func (w *Widgets) ChoiceWidth(label string) float32 {
	return w.Canvas.Width(w.Font(), label) + 22*w.Unit
}

// Chooser is a button that shows a choice, and should open a menu of the others. The chosen symbol may be nil.
func (w *Widgets) Chooser(name string, r draw.Rect, label string, chosen notation.Node, tip string, open func()) {
	hovered := w.declare(r, &control{Control: Control{Name: name, Tip: tip, Text: label}, click: open})
	p := w.buttonFace(r, false, hovered)
	inner := r.Inset(9*w.Unit, 0)
	at := leftMiddle(inner)
	w.Canvas.Label(w.Font(), at, draw.Left, p.ink, label)
	w.Symbol(at.Add(mgl32.Vec2{w.Canvas.Width(w.Font(), label) + 8*w.Unit, 0}), chosen)
	p.centre[0] = inner.Max[0] - 7*w.Unit
	p.fill(-4, -2, 4, -2, 0, 3)
}
