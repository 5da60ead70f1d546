package app

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
)

// helpColumns is rows of input and action. A row with no action is a heading.
func helpColumns(layout keymap) [2][][2]string {
	key := layout.shortcutName
	return [2][][2]string{{
		{"Camera", ""},
		{"Drag", "Orbit"},
		{"Shift-drag, right-drag", "Pan"},
		{"Scroll", "Zoom towards the pointer"},
		{layout.placeNames("WASD"), "Fly; with Shift, faster"},
		{layout.placeNames("Q") + " and " + layout.placeNames("E"), "Down and up"},
		{key('F'), "Drag orbits or looks around"},
		{key('R') + ", " + key('T'), "Opening view; contour map"},
		{"Paths", ""},
		{"Double-click", "Start a path there"},
		{"Drag a start", "Move it"},
		{"Click a ball, ↑ ↓", "Select a path"},
		{key('I') + ", Delete", "Hide it; remove it"},
		{key('X'), "Race all optimizers from it"},
		{key('U'), "Arrows at its ball"},
		{"Space, Home", "Play or pause; start again"},
		{key(',') + " and " + key('.'), "One step back or on"},
		{key('[') + " and " + key(']'), "Slower or faster"},
		{"Scene", ""},
		{key('M'), "Switch to another scene"},
		{key('Z'), "Type a formula"},
		{key('C'), "Change settings and numbers"},
		{"Ctrl+Z, Ctrl+Shift+Z", "Undo; redo"},
		{"Ctrl+S", "Save the scene"},
	}, {
		{"Panel", ""},
		{"Tab", "Cycle, derivation or descent"},
		{"← →, PageUp PageDown", "Previous or next step"},
		{"Shift ← →", "A whole cycle"},
		{key('V'), "Hold results back"},
		{key('O'), "Autoplay"},
		{key('L'), "Fill the window"},
		{"Click an edge", "Put its weight on an axis"},
		{"Surface", ""},
		{key('J'), "Linear or log height"},
		{key('G'), "The gradient field"},
		{key('K'), "Where each start ends"},
		{key('B'), "One pattern's error alone"},
		{"Picture", ""},
		{key('P'), "Save a PNG in this folder"},
		{"Ctrl+E", "Export a picture or a movie"},
		{key('Y') + ", Enter", "Mark a tour's stop; caption it"},
		{"F5", "Present the tour"},
		{key('N'), "Light or dark"},
		{"+ and −", "Larger or smaller text"},
		{key('H'), "Hide the controls"},
		{"F11, Alt+Enter", "Full screen"},
		{"?, Esc", "Open or close this help"},
		{"Ctrl+Q", "Quit"},
	}}
}

func drawHelp(w *widgets) {
	u := min(w.unit, w.screen.W()/960)
	w.canvas.Fill(w.screen, theme.Fade(theme.PathOutline(), 0.55), 0)
	card := canvas.Around(w.screen.Centre(), mgl32.Vec2{920 * u, 670 * u}).Snapped()
	w.canvas.Card(card, w.theme.Background, w.theme.Rule, 14*u, u)
	card = card.Inset(32*u, 14*u)
	layout := currentKeymap()
	for i, rows := range helpColumns(layout) {
		column := card.CutLeft(card.W() / float32(2-i))
		for _, row := range rows {
			font, ink := canvas.Font{Face: canvas.Sans, Size: 15 * u}, w.theme.Ink
			if row[1] == "" {
				column.CutTop(12 * u)
				font.Face, ink = canvas.Bold, w.theme.Accent
			}
			at := mgl32.Vec2{column.Min[0], column.CutTop(25 * u).Centre()[1]}
			w.canvas.Label(font, at, canvas.Left, ink, layout.withOwnKeys(row[0]))
			w.canvas.Label(font, at.Add(mgl32.Vec2{float32(185+25*i) * u, 0}), canvas.Left, w.theme.Muted, row[1])
		}
	}
}
