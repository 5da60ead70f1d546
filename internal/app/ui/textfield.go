package ui

import (
	"math"
	"strings"

	"errorscape/internal/draw"
)

// TextPadding is the room between a text field's edge and its text, in ems.
const TextPadding = 0.35

// Text is one line of text that can be clicked and typed into. Each callback may be nil.
type Text struct {
	Name, Value, Tip string
	// Hint shows while the value is empty.
	Hint string
	// Replaces has a click select the whole value, as it does a number.
	Replaces bool
	// Begin is called when a click has started the typing. It may call [UI.Edit], to start from another text.
	Begin func()
	// Change is given the text after each edit, and the first text again after Esc.
	Change func(text string)
	// Enter is given the text when Enter, Tab or a click elsewhere ends the typing. That goes on if it is not accepted.
	Enter func(text string) (accepted bool)
}

// TextField shows a text in a box.
func (w *Widgets) TextField(box draw.Rect, t Text) {
	u := w.ui
	c := &control{Control: Control{Name: t.Name, Text: t.Value}, text: &t}
	if u.typing != nil && u.typing.name == t.Name {
		w.textBox(box, w.Font(), c)
		if c.Text == "" {
			w.Note(box.Inset(2*TextPadding*w.Font().Size, 0), w.Theme.Muted, t.Hint)
		}
		return
	}
	c.Tip = t.Tip
	c.click = func() { u.clickText(t) }
	hovered := w.declare(box, c)
	w.fieldFrame(box, hovered)
	inner := box.Inset(TextPadding*w.Font().Size, 0)
	if t.Value == "" {
		w.Note(inner, w.Theme.Muted, t.Hint)
	} else {
		w.Note(inner, w.Theme.Ink, t.Value)
	}
}

// clickText puts the caret at the end, since as a rule a click asks to add to a text and not to replace it.
func (u *UI) clickText(t Text) {
	u.Edit(t.Name, t.Value)
	if t.Begin != nil {
		t.Begin()
	}
	if u.typing != nil && !t.Replaces {
		e := &u.typing.editor
		e.moveTo(len(e.text), false)
	}
}

// textBox draws the field that has the keyboard, and lets the pointer select in it.
func (w *Widgets) textBox(cell draw.Rect, font draw.Font, c *control) {
	u := w.ui
	t := u.typing
	if !t.revealed && w.scrolling != nil {
		w.scrolling.reveal(cell)
	}
	t.revealed = true

	box := cell.Snapped()
	shown := strings.Map(controlAsSpace, t.editor.text)
	line := w.Canvas.Shape(font, shown)
	inner := box.Inset(TextPadding*font.Size, 0)
	t.follow(line.Caret(t.editor.caret), line.Width, inner.W())
	start := leftMiddle(inner)
	start[0] -= t.scroll

	offset := func() int { return line.OffsetAt(u.pointer.at[0] - start[0]) }
	c.Text = t.editor.text
	c.press = func() { t.editor.click(offset(), u.pointer.clicks, u.pointer.mods) }
	c.move = func() {
		if u.pointer.clicks == 1 {
			t.editor.moveTo(offset(), true)
		}
	}
	w.declare(box, c)

	w.Canvas.Card(box, w.Theme.Raised, w.Theme.Accent, 5*w.Unit, 2*w.Unit)
	w.Canvas.Clipped(box.Inset(2*w.Unit, 0), func() {
		height := font.Ascent() + font.Descent()
		band := func(left, width float32) draw.Rect {
			return draw.XYWH(start[0]+left, start[1]-height/2, width, height).Snapped()
		}
		for _, span := range line.Spans(t.editor.selection()) {
			w.Canvas.Fill(band(span[0], span[1]-span[0]).Inset(0, -1), w.Theme.Tint, 0)
		}
		w.Canvas.Label(font, start, draw.Left, w.Theme.Ink, shown)
		w.Canvas.Fill(band(line.Caret(t.editor.caret), w.Unit), w.Theme.Ink, 0)
	})
}

// controlAsSpace keeps a text from a file on one line, and keeps its offsets.
func controlAsSpace(char rune) rune {
	if char < ' ' {
		return ' '
	}
	return char
}

// follow scrolls the text to keep the caret in sight, by a quarter of the box at a time.
func (t *typing) follow(caret, textWidth, room float32) {
	switch {
	case textWidth <= room:
		t.scroll = 0
	case caret < t.scroll:
		t.scroll = max(caret-room/4, 0)
	case caret > t.scroll+room:
		t.scroll = caret - room*3/4
	}
	t.scroll = float32(math.Floor(float64(t.scroll)))
}
