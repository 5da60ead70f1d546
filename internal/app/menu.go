package app

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// menu is a list to choose from, which stands over the controls until it is closed.
type menu struct {
	// foot is the point over which it stands, and width its width in units.
	foot  mgl32.Vec2
	width float32
	// names is the least width of their column.
	names  float32
	count  int
	row    func(index int) (name notation.Node, note string)
	chosen int
	choose func(index int)
	// cursor is the row that Enter would choose, and reveal says that it has to be scrolled to.
	cursor int
	reveal bool
	area   canvas.Rect
}

const menuRow = 28

func (a *app) openMenu(m menu, over canvas.Rect) {
	m.foot, m.cursor, m.reveal = mgl32.Vec2{over.Centre()[0], over.Min[1]}, max(m.chosen, 0), true
	a.menu, a.notice = &m, notice{}
	a.wake()
}

func (m *menu) move(by int) { m.cursor, m.reveal = (m.cursor+by+m.count)%m.count, true }

func (a *app) chooseFromMenu(index int) {
	choose := a.menu.choose
	a.menu = nil
	choose(index)
	a.wake()
}

func (a *app) drawMenu(w *widgets) {
	m, u := a.menu, w.unit
	size := mgl32.Vec2{min(m.width*u, w.screen.W()-16*u), min(float32(min(m.count, 16)*menuRow+12)*u, max(m.foot[1]-12*u, 40*u))}
	m.area = canvas.XYWH(mgl32.Clamp(m.foot[0]-size[0]/2, 8*u, w.screen.W()-size[0]-8*u), m.foot[1]-size[1]-4*u, size[0], size[1]).Snapped()
	w.canvas.Card(m.area, w.theme.Raised, w.theme.Faint, 9*u, u)
	list, picked := m.area.Inset(6*u, 5*u), -1
	w.scrolled("menu", list, mgl32.Vec2{0, float32(m.count*menuRow) * u}, func(origin mgl32.Vec2) {
		for i := range m.count {
			row := canvas.XYWH(origin[0], origin[1]+float32(i*menuRow)*u, list.W(), menuRow*u)
			if m.reveal && i == m.cursor {
				w.reveal(row, list)
			}
			if !row.Overlaps(list) {
				continue
			}
			clicked, hovered := w.senseAs(int32(i), row, "")
			if clicked {
				picked = i
			}
			if hovered || i == m.cursor {
				w.canvas.Fill(row, w.theme.Tint, 6*u)
			}
			a.drawMenuRow(w, row, i)
		}
	})
	if m.reveal = false; picked >= 0 {
		a.chooseFromMenu(picked)
	}
}

func (a *app) drawMenuRow(w *widgets, row canvas.Rect, index int) {
	name, note := a.menu.row(index)
	if mark := row.CutLeft(24 * w.unit); index == a.menu.chosen {
		w.canvas.Disc(mark.Centre(), 3.5*w.unit, w.theme.Accent)
	}
	at := mgl32.Vec2{row.Min[0], row.Centre()[1]}
	if words, isName := name.(notation.Word); isName {
		bold := canvas.Font{Face: canvas.Bold, Size: w.font().Size}
		text := w.canvas.Shorten(bold, string(words), 160*w.unit)
		w.canvas.Label(bold, at, canvas.Left, w.theme.Ink, text)
		row.CutLeft(max(a.menu.names*w.unit, w.canvas.Width(bold, text)+14*w.unit))
	} else {
		w.symbol(at, name)
		row.CutLeft(56 * w.unit)
	}
	w.canvas.Label(w.font(), mgl32.Vec2{row.Min[0], at[1]}, canvas.Left, w.theme.Muted, w.canvas.Shorten(w.font(), note, row.W()-14*w.unit))
}

func (a *app) pickParameter(axis int, over canvas.Rect) {
	s := a.document.scene
	names, parameters := lesson.NewNames(s), s.Task().Network.Parameters()
	x, y := s.Plane()
	a.openMenu(menu{
		width: 620, count: len(parameters), chosen: slices.Index(parameters, [2]nn.Parameter{x, y}[axis]),
		row: func(i int) (notation.Node, string) {
			p := parameters[i]
			if p.Input == nn.Bias {
				return names.Parameter(p), "the bias of " + names.Words(p.Layer+1, p.Unit)
			}
			return names.Parameter(p), names.Words(p.Layer, p.Input) + " → " + names.Words(p.Layer+1, p.Unit)
		},
		choose: func(i int) { a.setAxis(axis, parameters[i]) },
	}, over)
}

func heightSymbol(names *lesson.Names, pattern int) notation.Node {
	if pattern == 0 {
		return notation.Row{names.Loss(quantity.Total)}
	}
	return names.Loss(pattern - 1)
}

func (a *app) pickPattern(over canvas.Rect) {
	s := a.document.scene
	names := lesson.NewNames(s)
	a.openMenu(menu{
		width: 400, count: len(s.Network.Patterns) + 1, chosen: s.Surface.Pattern, choose: a.showPattern,
		row: func(i int) (notation.Node, string) {
			if i == 0 {
				return heightSymbol(names, 0), "all patterns together"
			}
			pattern := s.Network.Patterns[i-1]
			return heightSymbol(names, i), fmt.Sprintf("pattern %d alone: %v → %v", i, pattern.Input, pattern.Target)
		},
	}, over)
}
