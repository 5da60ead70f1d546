// Package builder changes a network itself: its layers, its loss and its first weights on the drawer's Network page,
// and its data in the function panel.
package builder

import (
	"slices"

	"errorscape/internal/app/command"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/form"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/teach/notation"
)

// rowHeight is that of each of the page's two rows, and ruleHeight is the room under them, in units.
const rowHeight, ruleHeight = 32, 7

// Controls is the top of the Network page.
type Controls struct {
	UI      *ui.UI
	Editor  *editor.Editor
	Form    *form.Form
	Notices *notice.Board
}

// Page returns the Network page. Under the rows that build the network, it has the first of some parts that the scene
// is offered.
func (c *Controls) Page(parts ...drawer.Page) drawer.Page {
	offered := func() int { return slices.IndexFunc(parts, func(p drawer.Page) bool { return p.Offered() }) }
	return drawer.Page{
		Name: drawer.NetworkPage, Tip: "The network's layers, loss and weights, and the plane through them",
		Offered: func() bool { return offered() >= 0 },
		Height:  func() float32 { return c.height() + parts[offered()].Height() },
		Draw: func(w *ui.Widgets, header, body draw.Rect) {
			c.draw(w, body.CutTop(c.height()*w.Unit))
			parts[offered()].Draw(w, header, body)
		},
		Column: func(w *ui.Widgets, width float32) []drawer.Row {
			return append(c.column(w, width), parts[offered()].Column(w, width)...)
		},
		Fields: slices.Concat(c.fields(), fieldsOf(parts)),
	}
}

// fieldsOf lists the fields of some parts, each of which needs its part to be offered.
func fieldsOf(parts []drawer.Page) (fields []drawer.Field) {
	for _, part := range parts {
		for _, field := range part.Fields {
			field.Obstacle = func() string { return command.Unless(part.Offered(), "This scene has no such choice") }
			fields = append(fields, field)
		}
	}
	return fields
}

func (c *Controls) fields() []drawer.Field {
	fields := []drawer.Field{
		{Control: "add layer", Title: "Add a hidden layer", Synonyms: "build network deeper units"},
		{Control: "loss", Title: "Choose the loss", Synonyms: "build network error cross-entropy"},
		{Control: "new weights", Title: "Draw new weights", Synonyms: "build network seed random initialise"},
	}
	for i := range fields {
		fields[i].Obstacle = c.obstacle
	}
	return fields
}

// obstacle returns why the scene's network cannot be built, or "".
func (c *Controls) obstacle() string {
	buildable := c.Editor.Scene().Buildable()
	if buildable == nil {
		return "This scene has no network"
	}
	return command.Unless(buildable.HasOwnWeights(), "This network's layers and weights come from its files")
}

// height is the room that the rows need, in units.
func (c *Controls) height() float32 {
	if c.obstacle() != "" {
		return 0
	}
	return 2*rowHeight + ruleHeight
}

func (c *Controls) draw(w *ui.Widgets, area draw.Rect) {
	if c.obstacle() != "" {
		return
	}
	c.drawLayers(w, area.CutTop(rowHeight*w.Unit))
	row := area.CutTop(rowHeight * w.Unit)
	drawer.Line(w, &row, c.learning(w)...)
	w.Canvas.Fill(draw.XYWH(area.Min[0], area.Centre()[1], area.W(), w.Unit).Snapped(), w.Theme.Rule, 0)
}

func (c *Controls) column(w *ui.Widgets, width float32) []drawer.Row {
	if c.obstacle() != "" {
		return nil
	}
	return slices.Concat(drawer.Wrapped(width, c.layers(w)...), drawer.Wrapped(width, c.learning(w)...))
}

// option is a row of a menu.
type option struct{ name, note string }

// chooser is a button that opens a menu of options.
func (c *Controls) chooser(w *ui.Widgets, m choice) drawer.Item {
	return drawer.Item{Width: chooserWidth(w, m.chosen), Draw: func(w *ui.Widgets, room draw.Rect) {
		w.Chooser(m.name, room, m.chosen, nil, m.tip, func() { c.openMenu(m, room) })
	}}
}

func (c *Controls) openMenu(m choice, over draw.Rect) {
	options := m.options()
	chosen := slices.IndexFunc(options, func(o option) bool { return o.name == m.chosen })
	c.UI.OpenMenu(ui.Menu{
		Width: m.menuWidth, NameWidth: m.nameWidth, Count: len(options), Chosen: chosen,
		Row: func(i int) (notation.Node, string) { return notation.Word(options[i].name), options[i].note },
		Choose: func(i int) {
			if i != chosen {
				m.choose(i)
			}
		},
	}, over)
}

func chooserWidth(w *ui.Widgets, label string) float32 {
	return w.Canvas.Width(w.Font(), label) + 36*w.Unit
}

// choice describes a chooser and its menu, whose widths are in units.
type choice struct {
	name, tip, chosen    string
	menuWidth, nameWidth float32
	options              func() []option
	choose               func(index int)
}

// apply makes an edit, and says so if that has cost the scene any of its paths.
func (c *Controls) apply(s loaded.Scene, err error) {
	if err == nil && len(s.Paths) < len(c.Editor.Scene().Paths) {
		c.Notices.Show("The paths that started on the old plane went with it; Ctrl+Z brings them back")
	}
	c.Editor.Apply(s, err)
}
