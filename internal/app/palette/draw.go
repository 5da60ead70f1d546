package palette

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
)

// The palette's measures, in units.
const (
	cardWidth    = 800
	margin       = 14
	searchHeight = 38
	basicsHeight = 74
	footerHeight = 24
	rowHeight    = 30
	mostRows     = 13
	sectionWidth = 84
	// leastHeight has room for a few rows.
	leastHeight = 400
	// leastForSections is the width of a row that has room for its section's name, and leastNote that of a note.
	leastForSections = 500
	leastNote        = 90
)

// Draw declares the palette if it is open. It comes after all other controls.
func (p *Palette) Draw(w *ui.Widgets) {
	if !p.IsOpen() {
		return
	}
	// It covers the other controls, and so need not shrink with them in a small window.
	usualUnit := w.Unit
	defer func() { w.Unit = usualUnit }()
	if !w.Compact {
		w.Unit = min(max(w.Unit, 1), w.Screen.W()/(cardWidth+2*margin), w.Screen.H()/leastHeight)
	}
	w.Disabled = false

	_, query, _ := p.UI.Editing()
	u, browsing := w.Unit, strings.TrimSpace(query) == ""
	// The basics and the footer are mostly of keys, and take the room of several rows.
	plain := w.Compact || w.Touch
	if plain {
		p.placePlain(w)
	} else {
		p.place(w.Screen, u, browsing)
	}
	w.Canvas.Fill(w.Screen, theme.Fade(theme.PathOutline(), 0.4), 0)
	w.Canvas.Card(p.card, w.Theme.Raised, w.Theme.Faint, 12*u, u)

	area := p.card.Inset(margin*u, margin*u)
	p.drawSearch(w, area.CutTop(searchHeight*u))
	if browsing && !plain {
		p.drawBasics(w, area.CutTop(basicsHeight*u))
	}
	area.CutTop(margin / 2 * u)
	if !plain {
		drawFooter(w, area.CutBottom(footerHeight*u))
	}
	if len(p.found) == 0 {
		w.Label(area, "No command matches")
		return
	}
	w.List("commands", &p.rows, area, len(p.found), w.RowHeight(rowHeight), func(i int, row draw.Rect) {
		// A section is named where it comes into sight, unless a search has mixed the sections.
		topmost := row.Min[1] < area.Min[1]+row.H()-1 && row.Min[1] > area.Min[1]-1
		p.drawRow(w, i, row, !browsing || topmost || i == 0 || p.found[i-1].section != p.found[i].section)
	})
}

// place keeps the card's top where it is, while its foot follows the number of rows.
func (p *Palette) place(screen draw.Rect, u float32, browsing bool) {
	const frame = 2.5*margin + searchHeight + footerHeight
	room := screen.H()/u - 2*margin - frame - basicsHeight
	p.page = int(mgl32.Clamp(room/rowHeight, 1, mostRows))
	top := (screen.H() - (frame+basicsHeight+float32(p.page*rowHeight))*u) * 0.4

	height := frame + float32(min(max(len(p.found), 1), p.page)*rowHeight)
	if browsing {
		height += basicsHeight
	}
	p.card = draw.XYWH(screen.Centre()[0]-cardWidth*u/2, top, cardWidth*u, height*u).Snapped()
}

// placePlain places a card that has only the search and the rows. It starts at the top, clear of a keyboard.
func (p *Palette) placePlain(w *ui.Widgets) {
	u, row := w.Unit, w.RowHeight(rowHeight)
	room, frame := w.Screen.Inset(margin/2*u, margin/2*u), (2.5*margin+searchHeight)*u
	p.page = max(int((room.H()-frame)/row), 1)
	width := min(cardWidth*u, room.W())
	height := min(frame+float32(max(len(p.found), 1))*row, room.H())
	p.card = draw.XYWH(room.Centre()[0]-width/2, room.Min[1], width, height).Snapped()
}

func drawFooter(w *ui.Widgets, strip draw.Rect) {
	at := mgl32.Vec2{strip.Centre()[0], strip.Max[1] - 5*w.Unit}
	w.Canvas.Label(smallFont(w), at, draw.Centre, w.Theme.Muted, "↑ ↓ choose   ·   Enter runs   ·   Esc closes")
}

func smallFont(w *ui.Widgets) draw.Font { return draw.Font{Face: draw.Sans, Size: 12.5 * w.Unit} }

func (p *Palette) drawSearch(w *ui.Widgets, row draw.Rect) {
	w.Button("close palette", row.CutRight(row.H()), ui.CloseIcon, "Close (Esc)", false, p.Close)
	row.CutRight(6 * w.Unit)
	w.TextField(row, ui.Text{
		Name: searchField, Hint: "Search all commands, settings and scenes", Change: p.search,
		Enter: func(string) bool { return false }, // so that a click on the list leaves it the keyboard
	})
}

// drawBasics shows a newcomer the few commands to begin with, side by side.
func (p *Palette) drawBasics(w *ui.Widgets, strip draw.Rect) {
	u := w.Unit
	basics := slices.DeleteFunc(slices.Clone(p.all), func(e entry) bool { return e.Basic == "" })
	w.Canvas.Fill(strip.CutBottom(u).Snapped(), w.Theme.Rule, 0)
	strip = strip.Inset(0, 11*u)
	width := strip.W() / float32(len(basics))
	for _, e := range basics {
		tile := strip.CutLeft(width)
		title := tile.CutTop(tile.H() / 2)
		w.Canvas.Label(draw.Font{Face: draw.Bold, Size: 14 * u}, title.Centre(), draw.Centre, w.Theme.Ink, e.Basic)
		w.KeyCap(tile, e.inputs[0])
	}
}

func (p *Palette) drawRow(w *ui.Widgets, index int, row draw.Rect, namesSection bool) {
	e, u := p.found[index], w.Unit
	whyNot, on := e.WhyNot(), e.IsOn()
	text := strings.Join(append([]string{e.Title}, e.inputs...), "\t")
	described := ui.Control{Name: "commands/" + e.Name, Text: text, On: on}
	w.ListRow(row, described, index == p.rows.Cursor(), func() { p.choose(e) })

	row = row.Inset(8*u, 0)
	if row.W() >= leastForSections*u {
		section := row.CutLeft((sectionWidth - 16) * u)
		if namesSection {
			at := mgl32.Vec2{section.Min[0], section.Centre()[1]}
			w.Canvas.Label(smallFont(w), at, draw.Left, w.Theme.Accent, e.section)
		}
	}
	mark := row.CutLeft(16 * u)
	if on {
		w.Canvas.Disc(mark.Centre(), 3.5*u, w.Theme.Accent)
	}
	for _, name := range slices.Backward(e.inputs) {
		w.KeyCap(row.CutRight(w.KeyCapWidth(name)), name)
		row.CutRight(5 * u)
	}

	ink, noteInk := w.Theme.Ink, w.Theme.Muted
	if whyNot != "" {
		ink, noteInk = w.Theme.Muted, theme.Mix(w.Theme.Muted, w.Theme.Negative, 0.7)
	}
	w.Note(row, ink, e.Title)
	row.CutLeft(w.Canvas.Width(w.Font(), e.Title) + 12*u)
	if w.Compact && row.W() < leastNote*u {
		return
	}
	note := w.Canvas.Shorten(smallFont(w), w.Worded(cmp.Or(whyNot, e.Note)), row.W())
	w.Canvas.Label(smallFont(w), mgl32.Vec2{row.Min[0], row.Centre()[1] + u/2}, draw.Left, noteInk, note)
}
