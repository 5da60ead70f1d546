package ui

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// bubbleHeight is that of a bubble with one line, in units.
const bubbleHeight = 30

// tipped is the control whose tip would show, or nil. A finger gets none, since each tap would flash one.
func (w *Widgets) tipped() *control {
	if w.Touch || w.ui.held != nil || w.hovered == nil || w.hovered.Tip == "" {
		return nil
	}
	return w.hovered
}

// TipIn reports whether the tip that would show is that of a control in an area.
func (w *Widgets) TipIn(area draw.Rect) bool {
	c := w.tipped()
	return c != nil && area.Overlaps(c.Area)
}

// Tooltip shows the tip of the control under the pointer, and so comes after all controls. The tip of one in the
// drawer goes above the drawer, where it covers no other, and that of one at the screen's top goes under it.
func (w *Widgets) Tooltip(drawer draw.Rect) {
	c := w.tipped()
	if c == nil {
		return
	}
	top := c.Area.Min[1]
	if w.TipIn(drawer) {
		top = drawer.Min[1]
	}
	if room := (bubbleHeight + 8) * w.Unit; top < room {
		top = c.Area.Max[1] + room + 6*w.Unit
	}
	w.Bubble(w.Screen.W(), mgl32.Vec2{c.Area.Centre()[0], top - 8*w.Unit}, c.Tip)
}

// Bubble shows text above a point, and keeps it on screen and left of an x.
// Keys in the text get the names that the user's have.
func (w *Widgets) Bubble(right float32, foot mgl32.Vec2, text string) {
	const mostLines = 5
	font := w.Font()
	room := min(right-40*w.Unit, 780*w.Unit)
	words := strings.Fields(w.ui.host.Keymap().Localise(w.Worded(text)))
	for i, word := range words {
		words[i] = w.shortenStart(word, room)
	}
	lines := w.Canvas.Wrap(font, strings.Join(words, " "), room)
	lines = lines[:min(len(lines), mostLines)]

	size := mgl32.Vec2{0, bubbleHeight*w.Unit - font.Leading()}
	for _, line := range lines {
		size[0] = max(size[0], w.Canvas.Width(font, line)+24*w.Unit)
		size[1] += font.Leading()
	}
	reach := size[0]/2 + 6*w.Unit
	centre := mgl32.Vec2{max(min(foot[0], right-reach), reach), max(foot[1], size[1]) - size[1]/2}
	area := draw.Around(centre, size)
	w.Canvas.Fill(area, w.Theme.Ink, 8*w.Unit)
	area = area.Inset(12*w.Unit, (bubbleHeight*w.Unit-font.Leading())/2)
	w.Canvas.Paragraph(font, &area, w.Theme.Background, lines)
}

// shortenStart drops the start of a word that is too wide, because a file's name is at the end of its path.
func (w *Widgets) shortenStart(word string, room float32) string {
	for runes := []rune(word); len(runes) > 1 && w.Canvas.Width(w.Font(), word) > room; {
		runes = runes[1+len(runes)/50:]
		word = "…" + string(runes)
	}
	return word
}
