package app

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// The tables' measures, in units.
const (
	tableHeading = 24
	cellWidth    = 51
	cellHeight   = 26
	tableGap     = 10
)

// table is a block of numbers under one symbol.
type table struct {
	symbol        notation.Node
	rows, columns int
	cell          func(row, column int) quantity.Quantity
}

func tables(s loaded.Scene) []table {
	names, network, patterns := lesson.NewNames(s), s.Task().Network, len(s.Network.Patterns)
	all := []table{{names.Rate(), 1, 1, func(int, int) quantity.Quantity { return quantity.Quantity{Kind: quantity.Rate} }}}
	for l, layer := range network.Layers {
		at := func(unit, input int) quantity.Quantity {
			return quantity.Pass{}.Parameter(nn.Parameter{Layer: l, Unit: unit, Input: input})
		}
		all = append(all,
			table{names.Weights(l), layer.Units, network.FanIn(l), at},
			table{names.Biases(l), layer.Units, 1, func(unit, _ int) quantity.Quantity { return at(unit, nn.Bias) }})
	}
	ends := func(symbol notation.Node, kind quantity.Kind, units int) table {
		return table{symbol, patterns, units, func(p, unit int) quantity.Quantity { return quantity.Pass{Pattern: p}.End(kind, unit) }}
	}
	return append(all, ends(names.Input(lesson.All), quantity.Input, network.Inputs), ends(names.Target(lesson.All), quantity.Target, network.Outputs()))
}

// extent is the size of all the tables, in units.
func extent(all []table) (size mgl32.Vec2) {
	for _, t := range all {
		size = mgl32.Vec2{size[0] + float32(t.columns*cellWidth+tableGap), max(size[1], float32(tableHeading+t.rows*cellHeight))}
	}
	return size.Sub(mgl32.Vec2{tableGap, 0})
}

func (a *app) editsGuest() bool { return a.page() == guestPage }

// edited is the scene whose numbers the drawer shows.
func (a *app) edited() loaded.Scene {
	if a.editsGuest() {
		return a.document.scene.Guest()
	}
	return a.document.scene
}

// typeInto opens the drawer at one of the panel's numbers.
func (a *app) typeInto(q quantity.Quantity) {
	a.openDrawer(guestPage)
	a.drawer.field.begin(a.numberOf(q, a.valuesOf(a.edited())(q)))
}

// valuesOf reads a scene's numbers. Its parameters are those from which the selected path starts.
func (a *app) valuesOf(s loaded.Scene) func(quantity.Quantity) float64 {
	network, params, rate := s.Task().Network, s.Params(), s.Descent().Rate
	if index, found := a.selected(); found && !a.editsGuest() {
		params, rate = s.StartOf(s.Paths[index]), s.DescentOf(s.Paths[index]).Rate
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

func (a *app) numberOf(q quantity.Quantity, value float64) number {
	n := number{name: scene.Name(q), tip: scene.Name(q) + " at the start: drag sideways, or click and type", value: value, reshapes: true, drag: byRatioDrag}
	if perUnit := 0.01; q.Kind != quantity.Rate {
		if q.Kind == quantity.Parameter {
			perUnit = 0.02
		}
		n.drag = func(from, distance float64) float64 { return roundedWithin(from+distance*perUnit, 1) }
	}
	n.with = func(value float64) (loaded.Scene, error) {
		changes := a.edited().Balanced(scene.Change{Of: q, Value: value})
		if a.editsGuest() {
			return a.document.scene.WithForGuest(changes...)
		}
		return a.document.scene.WithFor(a.frame.Selected, changes...)
	}
	return n
}

// drawTables shrinks the numbers only a little from their full unit, and then lets them scroll.
func (a *app) drawTables(w *widgets, area canvas.Rect, full float32) {
	all, valueOf := tables(a.edited()), a.valuesOf(a.edited())
	u := mgl32.Clamp(area.W()/(extent(all)[0]+1), 0.85*full, full)
	w.unit = u
	w.scrolled("numbers", area, extent(all).Mul(u), func(origin mgl32.Vec2) {
		index := int32(0)
		for _, t := range all {
			w.symbol(origin.Add(mgl32.Vec2{4 * u, tableHeading * u / 2}), t.symbol)
			for i := range t.rows * t.columns {
				row, column := i/t.columns, i%t.columns
				cell := canvas.XYWH(origin[0]+float32(column*cellWidth)*u, origin[1]+float32(tableHeading+row*cellHeight)*u, (cellWidth-3)*u, (cellHeight-3)*u)
				q := t.cell(row, column)
				if index++; a.drawer.tabbed {
					valueOf = a.valuesOf(a.edited()) // which the last edit may have changed
				}
				if f := &a.drawer.field; cell.Overlaps(area) || a.drawer.tabbed || f.of != "" && f.of == scene.Name(q) {
					a.numberField(w, index, cell, area, a.numberOf(q, valueOf(q)))
				}
			}
			origin[0] += float32(t.columns*cellWidth+tableGap) * u
		}
	})
}

func (a *app) drawPlaneChoosers(w *widgets, strip canvas.Rect) {
	d, u := a.document, w.unit
	names := lesson.NewNames(d.scene)
	x, y := d.scene.Plane()
	for axis, p := range []nn.Parameter{x, y} {
		room := strip.CutLeft(118 * u)
		w.chooser(room, "xy"[axis:][:1]+" axis", names.Parameter(p), "Choose a parameter, or click an edge of the diagram", func() { a.pickParameter(axis, room) })
	}
	if len(d.scene.Network.Patterns) > 1 {
		room := strip.CutLeft(126 * u)
		w.chooser(room, "Height", heightSymbol(names, d.scene.Surface.Pattern), "All patterns, or one alone (B)", func() { a.pickPattern(room) })
	}
	if hint := "Starting values: drag, or click and type"; w.canvas.Width(w.font(), hint) < strip.W()-10*u {
		w.label(strip, hint)
	}
}
