package ui

import (
	"image/color"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/unicode/norm"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/teach/notation"
)

// fingerRow is the least height of a row that a finger has to hit, in units.
const fingerRow = 38

// Widgets declares and draws the controls of one frame. A name identifies a control; a label is what it shows.
type Widgets struct {
	Canvas *draw.Canvas
	Theme  theme.Theme
	Screen draw.Rect
	// Unit is the pixels to a unit of the layout. It may be changed between controls.
	Unit float32
	// Compact says that the screen is small, and Touch that the pointer is a finger.
	Compact, Touch bool
	// Disabled makes the controls that follow ignore the pointer. An open menu does that to all others.
	Disabled bool

	ui *UI
	// visible is the screen, or the view of the scrolling area that is being declared.
	visible   draw.Rect
	scrolling *scroll
	inMenu    bool
	// hovered is the control under the pointer, once that has been declared.
	hovered *control
	// tabArrived makes the next number take the keyboard.
	tabArrived bool
}

// Begin starts a declaration, which replaces the last.
func (u *UI) Begin(canvas *draw.Canvas, look theme.Theme, screen draw.Rect, unit float32) *Widgets {
	u.controls = registry{byName: make(map[string]*control, len(u.controls.inOrder)), unit: unit}
	u.stale = false
	return &Widgets{Canvas: canvas, Theme: look, Screen: screen, Unit: unit, Touch: u.Touch, ui: u, visible: screen}
}

// declare registers a control, and reports whether the pointer is on it.
func (w *Widgets) declare(r draw.Rect, c *control) (hovered bool) {
	u := w.ui
	c.Area = r.Intersect(w.visible)
	c.Disabled = w.disabled()
	u.controls.add(c)
	if u.Held() == c.Name {
		u.held = c
	}
	free := u.held == nil && u.swipe == nil || u.held == c
	if w.hovered == nil && free && u.pointer.inside && c.responds(u.pointer.at) {
		w.hovered = c
	}
	return w.hovered == c
}

func (w *Widgets) disabled() bool {
	return !w.inMenu && (w.Disabled || w.ui.menu != nil)
}

// Clickable makes a rectangle respond to a click. It draws nothing.
func (w *Widgets) Clickable(name string, r draw.Rect, tip string, act func()) (hovered bool) {
	return w.declare(r, &control{Control: Control{Name: name, Tip: tip}, click: act})
}

// Draggable reports the pointer's position from when it is pressed in a rectangle until it is let go. It draws nothing.
func (w *Widgets) Draggable(name string, r draw.Rect, tip string, dragTo func(at mgl32.Vec2)) {
	follow := func() { dragTo(w.ui.pointer.at) }
	w.declare(r, &control{Control: Control{Name: name, Tip: tip}, press: follow, move: follow})
}

// Side is that of a square button.
func (w *Widgets) Side() float32 { return 36 * w.Unit }

// RowHeight is that of a list's row which has so many units for a mouse.
func (w *Widgets) RowHeight(units float32) float32 { return w.rowUnits(units) * w.Unit }

func (w *Widgets) rowUnits(usual float32) float32 {
	if w.Touch {
		return max(usual, fingerRow)
	}
	return usual
}

// Font is the controls' usual one.
func (w *Widgets) Font() draw.Font { return draw.Font{Face: draw.Sans, Size: 14 * w.Unit} }

// Strip paints the background of a row of controls, and returns the room in it.
func (w *Widgets) Strip(r draw.Rect) draw.Rect {
	w.Canvas.Fill(r, w.Theme.Panel, 0)
	w.Canvas.Fill(draw.XYWH(r.Min[0], r.Min[1], r.W(), w.Unit).Snapped(), w.Theme.Rule, 0)
	if r.Min[0] > 0 {
		w.Canvas.Fill(draw.XYWH(r.Min[0], r.Min[1], w.Unit, r.H()).Snapped(), w.Theme.Rule, 0)
	}
	if w.Compact {
		return r.Inset(6*w.Unit, 3*w.Unit)
	}
	return r.Inset(14*w.Unit, 6*w.Unit)
}

// Note writes from the left, and is cut short if it has to be.
func (w *Widgets) Note(r draw.Rect, ink color.NRGBA, text string) {
	w.Canvas.Label(w.Font(), leftMiddle(r), draw.Left, ink, w.Canvas.Shorten(w.Font(), text, r.W()))
}

// Label writes in the middle of a rectangle.
func (w *Widgets) Label(r draw.Rect, text string) {
	w.Canvas.Label(w.Font(), r.Centre(), draw.Centre, w.Theme.Muted, w.Worded(text))
}

// Symbol sets mathematics that starts at a point, and is centred on its height.
func (w *Widgets) Symbol(at mgl32.Vec2, node notation.Node) {
	w.typeset(node).Draw(at.Add(mgl32.Vec2{0, 5.5 * w.Unit}))
}

func (w *Widgets) typeset(node notation.Node) typeset.Box {
	setter := typeset.Setter{Canvas: w.Canvas, Size: 17 * w.Unit, Ink: w.Theme.Ink}
	return setter.Set(node)
}

// Labelled writes a label at the left of a row, and takes its room off the row. A short one is set as mathematics.
func (w *Widgets) Labelled(row *draw.Rect, label string) {
	at := leftMiddle(row.Inset(4*w.Unit, 0))
	if isSymbol(label) {
		w.Symbol(at, AsSymbol(label))
	} else {
		w.Canvas.Label(w.Font(), at, draw.Left, w.Theme.Ink, label)
	}
	row.CutLeft(w.LabelledWidth(label))
}

// LabelledWidth is the room that Labelled takes.
func (w *Widgets) LabelledWidth(label string) float32 {
	if isSymbol(label) {
		return 26 * w.Unit
	}
	return w.Canvas.Width(w.Font(), label) + 10*w.Unit
}

func isSymbol(label string) bool { return utf8.RuneCountInString(label) <= 2 }

// AsSymbol reads a letter, which may have a subscript as in β₁.
func AsSymbol(label string) notation.Node { return notation.Label(norm.NFKC.String(label)) }

// Named is Labelled for a name and the symbol that follows it, as in "Rate η". The symbol may be nil.
func (w *Widgets) Named(row *draw.Rect, name string, symbol notation.Node) {
	at := leftMiddle(row.Inset(4*w.Unit, 0))
	w.Canvas.Label(w.nameFont(), at, draw.Left, w.Theme.Ink, name)
	w.Symbol(at.Add(mgl32.Vec2{w.Canvas.Width(w.nameFont(), name+" "), 0}), symbol)
	row.CutLeft(w.NamedWidth(name, symbol))
}

// NamedWidth is the room that Named takes.
func (w *Widgets) NamedWidth(name string, symbol notation.Node) float32 {
	return w.Canvas.Width(w.nameFont(), name+" ") + w.typeset(symbol).Width + 6*w.Unit
}

func (w *Widgets) nameFont() draw.Font { return draw.Font{Face: draw.Sans, Size: 13 * w.Unit} }

// KeyCapWidth is the room that KeyCap needs.
func (w *Widgets) KeyCapWidth(name string) float32 {
	return max(w.Canvas.Width(w.nameFont(), name)+14*w.Unit, 22*w.Unit)
}

// KeyCap draws the name of a key or a gesture in a box, in the middle of some room.
func (w *Widgets) KeyCap(room draw.Rect, name string) {
	box := draw.Around(room.Centre(), mgl32.Vec2{w.KeyCapWidth(name), 22 * w.Unit}).Snapped()
	w.Canvas.Card(box, w.Theme.Panel, w.Theme.Faint, 5*w.Unit, w.Unit)
	w.Canvas.Label(w.nameFont(), box.Centre(), draw.Centre, w.Theme.Ink, name)
}

func leftMiddle(r draw.Rect) mgl32.Vec2 { return mgl32.Vec2{r.Min[0], r.Centre()[1]} }
