// Package help draws the sheet of keys, from the table of commands.
package help

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/command"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
)

// The sheet's measures, in units.
const (
	sheetWidth    = 920
	lineHeight    = 25
	headingMargin = 12
	// spareHeight is the room above and below the lines.
	spareHeight = 34
)

// Sheet is the help, which covers the window while it is open.
type Sheet struct {
	Commands *command.Table

	open bool
}

// IsOpen reports whether the sheet is on show.
func (s *Sheet) IsOpen() bool { return s.open }

// Toggle opens or closes the sheet.
func (s *Sheet) Toggle() { s.open = !s.open }

// Close closes the sheet if it is open.
func (s *Sheet) Close() { s.open = false }

// Draw draws the sheet if it is open, with half of the sections in each of two columns.
func (s *Sheet) Draw(w *ui.Widgets) {
	if !s.open {
		return
	}
	sections := s.Commands.Sections()
	middle := (len(sections) + 1) / 2
	left, right := sections[:middle], sections[middle:]
	height := max(heightOf(left), heightOf(right)) + spareHeight
	u := min(w.Unit, w.Screen.W()/(sheetWidth+40), w.Screen.H()/height)

	w.Canvas.Fill(w.Screen, theme.Fade(theme.PathOutline(), 0.55), 0)
	card := draw.Around(w.Screen.Centre(), mgl32.Vec2{sheetWidth * u, height * u}).Snapped()
	w.Canvas.Card(card, w.Theme.Background, w.Theme.Rule, 14*u, u)
	card = card.Inset(32*u, 14*u)
	s.drawColumn(w, left, card.CutLeft(card.W()/2), 185*u, u)
	s.drawColumn(w, right, card, 210*u, u)
}

func heightOf(sections []command.Section) (units float32) {
	for _, section := range sections {
		units += headingMargin + lineHeight*float32(1+len(section.Lines))
	}
	return units
}

func (s *Sheet) drawColumn(w *ui.Widgets, sections []command.Section, area draw.Rect, inputWidth, u float32) {
	layout := s.Commands.Keymap()
	bold, regular := draw.Font{Face: draw.Bold, Size: 15 * u}, draw.Font{Face: draw.Sans, Size: 15 * u}
	nextLine := func() mgl32.Vec2 {
		row := area.CutTop(lineHeight * u)
		return mgl32.Vec2{row.Min[0], row.Centre()[1]}
	}
	for _, section := range sections {
		area.CutTop(headingMargin * u)
		w.Canvas.Label(bold, nextLine(), draw.Left, w.Theme.Accent, section.Heading)
		for _, line := range section.Lines {
			at := nextLine()
			w.Canvas.Label(regular, at, draw.Left, w.Theme.Ink, line.Describe(layout))
			w.Canvas.Label(regular, at.Add(mgl32.Vec2{inputWidth, 0}), draw.Left, w.Theme.Muted, line.Help)
		}
	}
}
