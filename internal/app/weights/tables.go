// Package weights edits a network that is written in the scene: its numbers, and which of them are the axes.
package weights

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/drawer"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/form"
	"errorscape/internal/app/live"
	"errorscape/internal/app/paths"
	"errorscape/internal/app/ui"
	"errorscape/internal/app/viewport"
	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// The tables' measures, in units.
const (
	headingHeight = 24
	cellWidth     = 51
	cellHeight    = 26
	cellGap       = 3
	tableGap      = 10
	// nameWidth is the room of a table's name in a narrow drawer.
	nameWidth = 109
	// visibleRows is how many the drawer has room for. More have to be scrolled to.
	visibleRows = 4
)

// Tables is the drawer's pages of weights, biases, inputs and targets.
type Tables struct {
	UI       *ui.UI
	Editor   *editor.Editor
	Figure   *live.Figure
	Viewport *viewport.Viewport
	Form     *form.Form
	Drawer   *drawer.Drawer
	Paths    *paths.Paths
	Plane    *Plane
}

// NetworkPart is the part of the Network page that has the numbers of the surface's network.
func (t *Tables) NetworkPart() drawer.Page {
	page := t.page(false)
	page.Offered = t.hasNetwork
	page.Fields = []drawer.Field{
		{Control: "x axis", Title: "Choose the parameter on x", Synonyms: "axis weight bias"},
		{Control: "y axis", Title: "Choose the parameter on y", Synonyms: "axis weight bias"},
	}
	return page
}

// LessonPage has those of the lesson's network, where that is a separate one.
func (t *Tables) LessonPage() drawer.Page {
	page := t.page(true)
	page.Name = drawer.LessonPage
	page.Tip = "The numbers of the lesson's network"
	page.Offered = t.hasGuest
	return page
}

func (t *Tables) hasNetwork() bool { return t.Editor.Scene().Traits().HasLesson }

func (t *Tables) hasGuest() bool {
	return t.hasNetwork() && t.Figure.Panel.HasGuest() && !t.Figure.Switching()
}

func (t *Tables) page(guest bool) drawer.Page {
	return drawer.Page{
		Height: func() float32 {
			return min(heightOf(tablesOf(t.network(guest))), headingHeight+visibleRows*cellHeight) + 14
		},
		Draw: func(w *ui.Widgets, header, body draw.Rect) {
			t.Plane.draw(w, header)
			t.draw(w, body, guest)
		},
		Column: func(w *ui.Widgets, width float32) []drawer.Row {
			return append(drawer.Wrapped(width, t.Plane.choosers(w)...), t.column(w, width, guest)...)
		},
	}
}

// network returns the open scene, or the guest: the scene of its lesson's separate network.
func (t *Tables) network(guest bool) loaded.Scene {
	if guest {
		return t.Editor.Scene().Guest()
	}
	return t.Editor.Scene()
}

// TypeInto opens the drawer at one of the lesson's numbers.
func (t *Tables) TypeInto(q quantity.Quantity) {
	t.Drawer.Open(drawer.LessonPage)
	t.UI.EditNumber(scene.Name(q), t.values(t.hasGuest())(q))
}

// values returns a reader of a network's numbers. Its parameters are those from which the selected path starts.
func (t *Tables) values(guest bool) func(quantity.Quantity) float64 {
	s := t.network(guest)
	network, params, rate := s.Task().Network, s.Params(), s.Descent().Rate
	if path, found := t.Paths.Selected(); found && !guest {
		params = s.StartOf(path)
		rate = s.DescentOf(path).Rate
	}
	return func(q quantity.Quantity) float64 {
		switch q.Kind {
		case quantity.Parameter:
			return params[network.Index(q.Parameter)]
		case quantity.Input:
			return s.Network.Patterns[q.Pattern].Input[q.Unit]
		case quantity.Target:
			return s.Network.Patterns[q.Pattern].Target[q.Unit]
		}
		return rate
	}
}

func (t *Tables) number(q quantity.Quantity, value float64, guest bool) form.Number {
	name := scene.Name(q)
	return form.Number{
		Name: name, Tip: name + " at the start: drag sideways, or click and type",
		Value: value, Reshapes: true, Drag: dragOf(q),
		With: func(value float64) (loaded.Scene, error) {
			changes := t.network(guest).Numbers().Balanced(scene.Change{Of: q, Value: value})
			if guest {
				return edit.SetGuestNumbers(t.Editor.Scene(), changes...)
			}
			return edit.SetNumbersFor(t.Editor.Scene(), t.Paths.Index(), changes...)
		},
	}
}

func dragOf(q quantity.Quantity) func(from, distance float64) float64 {
	perUnit := 0.01
	switch q.Kind {
	case quantity.Rate:
		return ui.DragByRatio
	case quantity.Parameter:
		perUnit = 0.02
	}
	return func(from, distance float64) float64 { return ui.RoundedWithin(from+distance*perUnit, 1) }
}

// draw shrinks the numbers only a little from their full size, and then lets them scroll.
func (t *Tables) draw(w *ui.Widgets, area draw.Rect, guest bool) {
	tables, drawCell := tablesOf(t.network(guest)), t.cellDrawer(guest)
	size, fullUnit := mgl32.Vec2{widthOf(w, tables), heightOf(tables)}, t.Viewport.Layout.ControlUnit
	u := mgl32.Clamp(area.W()/(size[0]+1), 0.85*fullUnit, fullUnit)
	w.Unit = u
	w.Scrolled("numbers", area, size.Mul(u), func(corner mgl32.Vec2) {
		for _, table := range tables {
			heading := draw.XYWH(corner[0], corner[1], 0, headingHeight*u)
			w.Named(&heading, table.name(), table.symbol)
			for i := range table.rows * table.columns {
				row, column := i/table.columns, i%table.columns
				left := corner[0] + float32(column*cellWidth)*u
				top := corner[1] + float32(headingHeight+row*cellHeight)*u
				cell := draw.XYWH(left, top, (cellWidth-cellGap)*u, (cellHeight-cellGap)*u)
				drawCell(w, cell, table.cell(row, column))
			}
			corner[0] += table.width(w) * u
		}
	})
}

// column has the tables one under another. Each row of numbers stands beside the table's name, or if there is no room
// for that, under it.
func (t *Tables) column(w *ui.Widgets, width float32, guest bool) (rows []drawer.Row) {
	drawCell := t.cellDrawer(guest)
	for _, table := range tablesOf(t.network(guest)) {
		lead := drawer.Item{Width: nameWidth * w.Unit, Draw: func(w *ui.Widgets, room draw.Rect) {
			w.Named(&room, table.name(), table.symbol)
		}}
		indent := drawer.Gap(w, nameWidth)
		if float32(nameWidth+table.columns*cellWidth)*w.Unit > width {
			rows = append(rows, lead.Draw)
			indent.Width = 0
			lead = indent
		}
		for row := range table.rows {
			items := []drawer.Item{lead}
			for column := range table.columns {
				items = append(items, drawer.Item{Width: cellWidth * w.Unit, Draw: func(w *ui.Widgets, room draw.Rect) {
					drawCell(w, room.Inset(cellGap*w.Unit/2, cellGap*w.Unit), table.cell(row, column))
				}})
			}
			rows = append(rows, drawer.Wrapped(width, items...)...)
			lead = indent
		}
	}
	return rows
}

// cellDrawer returns what declares the field of one of a network's numbers, unless that is out of sight.
func (t *Tables) cellDrawer(guest bool) func(*ui.Widgets, draw.Rect, quantity.Quantity) {
	valueOf := t.values(guest)
	return func(w *ui.Widgets, cell draw.Rect, q quantity.Quantity) {
		if w.Needs(cell, func() string { return scene.Name(q) }) {
			t.Form.NumberField(w, cell, t.number(q, valueOf(q), guest))
		}
	}
}

// table is a block of numbers under a name and a symbol.
type table struct {
	// one and several name its numbers.
	one, several  string
	symbol        notation.Node
	rows, columns int
	cell          func(row, column int) quantity.Quantity
}

func (t table) name() string {
	if t.rows*t.columns == 1 {
		return t.one
	}
	return t.several
}

// width is in units, and includes the gap to the next table.
func (t table) width(w *ui.Widgets) float32 {
	return max(float32(t.columns*cellWidth), w.NamedWidth(t.name(), t.symbol)/w.Unit) + tableGap
}

// tablesOf lists the rate, each layer's weights and biases, the inputs and the targets.
func tablesOf(s loaded.Scene) []table {
	names, network := lesson.NewNames(s), s.Task().Network
	rate := func(int, int) quantity.Quantity { return quantity.Quantity{Kind: quantity.Rate} }
	tables := []table{{"Rate", "Rates", names.Rate(), 1, 1, rate}}
	for l, layer := range network.Layers {
		weight := func(unit, input int) quantity.Quantity {
			return quantity.Pass{}.Parameter(nn.Parameter{Layer: l, Unit: unit, Input: input})
		}
		bias := func(unit, _ int) quantity.Quantity { return weight(unit, nn.Bias) }
		tables = append(tables,
			table{"Weight", "Weights", names.Weights(l), layer.Units, network.FanIn(l), weight},
			table{"Bias", "Biases", names.Biases(l), layer.Units, 1, bias})
	}
	ofPattern := func(kind quantity.Kind) func(pattern, unit int) quantity.Quantity {
		return func(pattern, unit int) quantity.Quantity { return quantity.Pass{Pattern: pattern}.End(kind, unit) }
	}
	patterns := len(s.Network.Patterns)
	return append(tables,
		table{"Input", "Inputs", names.Input(lesson.All), patterns, network.Inputs, ofPattern(quantity.Input)},
		table{"Target", "Targets", names.Target(lesson.All), patterns, network.Outputs(), ofPattern(quantity.Target)})
}

// widthOf returns that of some tables side by side, in units.
func widthOf(w *ui.Widgets, tables []table) (width float32) {
	for _, t := range tables {
		width += t.width(w)
	}
	return width - tableGap
}

// heightOf returns that of the tallest table, in units.
func heightOf(tables []table) (height float32) {
	for _, t := range tables {
		height = max(height, float32(headingHeight+t.rows*cellHeight))
	}
	return height
}
