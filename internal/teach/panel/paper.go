package panel

import (
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
)

// Diagram draws a lesson's network for white paper, with the parameters that a cycle starts from and no other
// number. It fills a width, or less if the network is small.
func Diagram(fonts *draw.Fonts, l *lesson.Lesson, sheet *quantity.Sheet, width float32) (draw.List, mgl32.Vec2) {
	const fullWidth, tallest = 680, 330 // in the layout's units
	u, rows, network := width/fullWidth, float32(Contents{Lesson: l}.rows()), l.Task.Network
	wanted := 150 + (110+35*rows)*float32(len(network.Layers))
	if l.Names.Labels(0) != nil {
		wanted += 100
	}
	size := mgl32.Vec2{min(wanted, fullWidth), min(90+68*rows, tallest)}.Mul(u)

	colours := theme.New(false)
	colours.Panel = colours.Background
	layout := Layout{Diagram: draw.Rect{Max: size}.Inset(8*u, 0), unit: u}
	p := newPage(fonts, View{Lesson: l, Sheet: sheet, Layout: layout, Theme: colours})
	p.onPaper = true
	p.hover = newHover(sheet, quantity.Quantity{})
	newDiagram(p).draw()
	return p.canvas.List(), size
}

// isDense reports whether a layer has so many edges that a reader could not tell whose label is whose.
func (d *diagram) isDense() bool {
	const mostEdges = 9
	for l, layer := range d.network.Layers {
		if layer.Units*d.network.FanIn(l) > mostEdges {
			return true
		}
	}
	return false
}

// drawNodeSymbols writes in each node and target what the formulas call it.
func (d *diagram) drawNodeSymbols() {
	for column := range d.shown {
		for _, unit := range d.units(column) {
			d.drawSymbolIn(d.node(column, unit), d.names.Of(quantity.Pass{}.Feed(column, unit)))
		}
	}
	for _, unit := range d.units(d.lastColumn()) {
		d.drawSymbolIn(d.target(unit), d.names.Target(unit))
	}
}

func (d *diagram) drawSymbolIn(node mgl32.Vec2, symbol notation.Node) {
	setter := d.setter(0.78 * d.radius / d.u)
	setter.Size *= min(1, 1.55*d.radius/setter.Set(symbol).Width)
	box := setter.Set(symbol)
	box.Draw(node.Add(mgl32.Vec2{-box.Width / 2, 0.25 * setter.Size}))
}

// isBrief reports whether [brief] writes a value exactly.
func isBrief(value float64) bool {
	written, err := strconv.ParseFloat(strings.ReplaceAll(brief(value), "−", "-"), 64)
	return err == nil && written == value
}
