package ui

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
)

// List is the state of some rows that scroll, one of which has the cursor. The zero value has it on the first.
type List struct {
	cursor int
	// revealed says that the cursor's row has been scrolled to.
	revealed bool
	scroll   scroll
}

// Cursor is the row that Enter would choose.
func (l *List) Cursor() int { return l.cursor }

// MoveTo puts the cursor on a row, and has that come into sight.
func (l *List) MoveTo(row int) {
	l.cursor = row
	l.revealed = false
}

// Step moves the cursor one row down, or up for −1, and wraps around.
func (l *List) Step(by, count int) {
	if count > 0 {
		l.MoveTo((l.cursor + by + count) % count)
	}
}

// List shows rows of one height through an area, and has those declared that are in sight. Its scroll bar is named
// name/y.
func (w *Widgets) List(name string, l *List, area draw.Rect, count int, height float32, declare func(int, draw.Rect)) {
	s := &l.scroll
	s.layOut(area, mgl32.Vec2{0, float32(count) * height}, w.scrollBarWidth())
	if !l.revealed {
		// The rows beside the cursor come into sight with it, where there is room.
		top := float32(l.cursor) * height
		margin := mgl32.Clamp((area.H()-height)/2, 0, 2*height)
		s.scrollTo(1, min(max(s.offset[1], top+height+margin-area.H()), top-margin))
		l.revealed = true
	}
	w.scrolled(name, s, func(origin mgl32.Vec2) {
		for i := range count {
			row := draw.XYWH(origin[0], origin[1]+float32(i)*height, s.view.W(), height)
			if row.Inset(0, 1).Overlaps(area) {
				declare(i, row)
			}
		}
	})
}

// ListRow makes a row respond to a click, and tints it under the cursor or the pointer. A row says all about itself,
// and so has no tip.
func (w *Widgets) ListRow(r draw.Rect, c Control, hasCursor bool, choose func()) {
	hovered := w.declare(r, &control{Control: c, click: choose})
	switch {
	case hasCursor:
		w.Canvas.Card(r.Snapped(), w.Theme.Tint, theme.Fade(w.Theme.Accent, 0.45), 6*w.Unit, w.Unit)
	case hovered:
		w.Canvas.Fill(r, theme.Fade(w.Theme.Tint, 0.55), 6*w.Unit)
	}
}
