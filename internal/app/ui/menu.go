package ui

import (
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
	"errorscape/internal/draw"
	"errorscape/internal/teach/notation"
)

const (
	// menuRow is a row's height in units, and mostMenuRows how many are in sight at once.
	menuRow      = 28
	mostMenuRows = 22
	// compactMenuShare is the most that a menu takes of a small screen's height. A tap on the rest closes it.
	compactMenuShare = 0.8
)

// Menu is a list to choose from, which stands over the controls until it is closed. A row whose label is a
// [notation.Word] is named "menu/" and that word; any other is named "menu/" and its index.
type Menu struct {
	// Width is the width of the whole menu, and NameWidth the least width of its first column, in units.
	Width, NameWidth float32
	Count            int
	Row              func(index int) (label notation.Node, note string)
	// Chosen is the row that is marked, or −1.
	Chosen int
	// Plain sets the labels in the usual weight, as suits whole phrases.
	Plain bool
	// Choose is called once the menu has closed.
	Choose func(index int)
}

type openMenu struct {
	Menu
	// foot is the point over which it stands, and area where it was last drawn.
	foot mgl32.Vec2
	area draw.Rect
	rows List
}

// OpenMenu opens a menu above a control.
func (u *UI) OpenMenu(m Menu, over draw.Rect) {
	u.menu = &openMenu{Menu: m, foot: mgl32.Vec2{over.Centre()[0], over.Min[1]}}
	u.menu.rows.MoveTo(max(m.Chosen, 0))
	u.stale = true
}

// OpenMenu is [UI.OpenMenu], for a control's callback.
func (w *Widgets) OpenMenu(m Menu, over draw.Rect) { w.ui.OpenMenu(m, over) }

// MenuOpen reports whether a menu is open.
func (u *UI) MenuOpen() bool { return u.menu != nil }

// CloseMenu closes any menu with nothing chosen.
func (u *UI) CloseMenu() {
	u.menu = nil
	u.stale = true
}

func (u *UI) choose(m *openMenu, index int) {
	u.CloseMenu()
	m.Choose(index)
}

func (u *UI) menuKey(key input.Key) {
	switch key {
	case input.KeyUp:
		u.menu.rows.Step(-1, u.menu.Count)
	case input.KeyDown:
		u.menu.rows.Step(1, u.menu.Count)
	case input.KeyEnter, input.KeyKeypadEnter:
		u.choose(u.menu, u.menu.rows.Cursor())
	case input.KeyEscape:
		u.CloseMenu()
	}
}

// place puts the menu above its foot, and within the screen. On a small one it may reach down over its foot.
func (m *openMenu) place(w *Widgets) draw.Rect {
	screen, unit := w.Screen, w.Unit
	width := min(m.Width*unit, screen.W()-16*unit)
	whole := (float32(min(m.Count, mostMenuRows))*w.rowUnits(menuRow) + 12) * unit
	foot := m.foot[1]
	if w.Compact {
		whole = min(whole, compactMenuShare*screen.H())
		foot = min(max(foot, whole+12*unit), screen.H()-4*unit)
	}
	height := min(whole, max(foot-12*unit, 40*unit))
	left := mgl32.Clamp(m.foot[0]-width/2, 8*unit, screen.W()-width-8*unit)
	return draw.XYWH(left, foot-height-4*unit, width, height).Snapped()
}

// Menu draws the open menu, if there is one. It comes after the controls that it stands over.
func (w *Widgets) Menu() {
	m := w.ui.menu
	if m == nil {
		return
	}
	m.area = m.place(w)
	w.Canvas.Card(m.area, w.Theme.Raised, w.Theme.Faint, 9*w.Unit, w.Unit)
	rows := m.area.Inset(6*w.Unit, 5*w.Unit)
	w.inMenu = true
	w.List("menu", &m.rows, rows, m.Count, w.RowHeight(menuRow), func(i int, row draw.Rect) { w.menuRow(m, i, row) })
	w.inMenu = false
}

func (w *Widgets) menuRow(m *openMenu, index int, row draw.Rect) {
	label, note := m.Row(index)
	word, isWord := label.(notation.Word)
	name := strconv.Itoa(index)
	if isWord {
		name = string(word)
	}
	described := Control{Name: "menu/" + name, Text: note, On: index == m.Chosen}
	w.ListRow(row, described, index == m.rows.Cursor(), func() { w.ui.choose(m, index) })
	mark := row.CutLeft(24 * w.Unit)
	if index == m.Chosen {
		w.Canvas.Disc(mark.Centre(), 3.5*w.Unit, w.Theme.Accent)
	}
	switch {
	case m.Plain:
		w.Note(row, w.Theme.Ink, name)
		return
	case isWord && note != "" && w.Touch && m.Width*w.Unit > w.Screen.W():
		w.twoLines(row, name, note)
		return
	case isWord:
		bold := draw.Font{Face: draw.Bold, Size: w.Font().Size}
		text := w.Canvas.Shorten(bold, name, max(160, m.NameWidth-14)*w.Unit)
		w.Canvas.Label(bold, leftMiddle(row), draw.Left, w.Theme.Ink, text)
		row.CutLeft(max(m.NameWidth*w.Unit, w.Canvas.Width(bold, text)+14*w.Unit))
	default:
		w.Symbol(leftMiddle(row), label)
		row.CutLeft(56 * w.Unit)
	}
	row.CutRight(14 * w.Unit)
	w.Note(row, w.Theme.Muted, note)
}

// twoLines writes a row's note under its name, where the screen is too narrow for both side by side.
func (w *Widgets) twoLines(row draw.Rect, name, note string) {
	bold, small := draw.Font{Face: draw.Bold, Size: w.Font().Size}, draw.Font{Face: draw.Sans, Size: 11 * w.Unit}
	row = row.Inset(0, 3*w.Unit)
	row.CutRight(6 * w.Unit)
	top := row.CutTop(0.55 * row.H())
	w.Canvas.Label(bold, leftMiddle(top), draw.Left, w.Theme.Ink, w.Canvas.Shorten(bold, name, row.W()))
	w.Canvas.Label(small, leftMiddle(row), draw.Left, w.Theme.Muted, w.Canvas.Shorten(small, note, row.W()))
}
