package drawer

import (
	"slices"

	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
)

// Item is a control or a label with a width of its own, in pixels. A page sets some in a [Line], and its column
// has them [Wrapped].
type Item struct {
	Width float32
	Draw  Row
}

// Line declares items, and takes their room off the left of a row.
func Line(w *ui.Widgets, row *draw.Rect, items ...Item) {
	for _, item := range items {
		item.Draw(w, row.CutLeft(item.Width))
	}
}

// Wrapped shares items among as few rows of a width as hold them.
func Wrapped(width float32, items ...Item) (rows []Row) {
	for len(items) > 0 {
		count, used := 1, items[0].Width
		for count < len(items) && used+items[count].Width <= width {
			used += items[count].Width
			count++
		}
		line := items[:count]
		rows = append(rows, func(w *ui.Widgets, row draw.Rect) { Line(w, &row, line...) })
		items = items[count:]
	}
	return rows
}

// Together joins items into one, which is never wrapped.
func Together(items ...Item) Item {
	joined := Item{Draw: func(w *ui.Widgets, room draw.Rect) { Line(w, &room, items...) }}
	for _, item := range items {
		joined.Width += item.Width
	}
	return joined
}

// Gap is empty room of so many units.
func Gap(w *ui.Widgets, width float32) Item {
	return Item{width * w.Unit, func(*ui.Widgets, draw.Rect) {}}
}

// Heading is a [RowLabel].
func Heading(w *ui.Widgets, width float32, label string) Item {
	return Item{width * w.Unit, func(w *ui.Widgets, room draw.Rect) { RowLabel(w, &room, width, label) }}
}

// Label is what [ui.Widgets.Labelled] writes.
func Label(w *ui.Widgets, label string) Item {
	return Item{w.LabelledWidth(label), func(w *ui.Widgets, room draw.Rect) { w.Labelled(&room, label) }}
}

// Choice is a [ui.Widgets.Choice].
func Choice(w *ui.Widgets, name, label, tip string, on bool, act func()) Item {
	return Item{w.ChoiceWidth(label), func(w *ui.Widgets, room draw.Rect) { w.Toggle(name, room, label, tip, on, act) }}
}

// Button is a plain one of so many units.
func Button(w *ui.Widgets, name, label string, width float32, tip string, act func()) Item {
	button := func(w *ui.Widgets, room draw.Rect) { w.Button(name, room, ui.Word(label), tip, false, act) }
	return Item{width * w.Unit, button}
}

// Remark is some muted words, on as many rows of a width as they need.
func Remark(w *ui.Widgets, width float32, text string) (rows []Row) {
	font := draw.Font{Face: draw.Sans, Size: 12.5 * w.Unit}
	lines := w.Canvas.Wrap(font, w.Worded(text), width-8*w.Unit)
	for pair := range slices.Chunk(lines, 2) {
		rows = append(rows, func(w *ui.Widgets, row draw.Rect) {
			row = row.Inset(4*w.Unit, 2*w.Unit)
			w.Canvas.Paragraph(font, &row, w.Theme.Muted, pair)
		})
	}
	return rows
}
