package panel

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// onChain reports whether the step is about one parameter's routes to the loss.
func (p *page) onChain() bool {
	return p.step.Focus.Part == lesson.OneRoute || p.step.Focus.Part == lesson.AllRoutes
}

// startsAtLoss reports whether the loss's derivative, which is a chain's first factor, takes the target's place.
func (p *page) startsAtLoss() bool { return p.onChain() && !p.Lesson.Task.Loss.SkipsSigmoid }

// isOnLitRoute reports whether a route in the step's focus passes a unit.
func (p *page) isOnLitRoute(layer, unit int) bool {
	route := p.step.Route
	return route.Passes(layer, unit) || p.step.Focus.Part == lesson.AllRoutes && layer > route.From.Layer
}

// isLitByRoute reports whether a parameter is the chain's own, or a weight on a route in the step's focus.
func (p *page) isLitByRoute(at nn.Parameter) bool {
	onward := at.Input != nn.Bias && p.isOnLitRoute(at.Layer, at.Unit) && p.isOnLitRoute(at.Layer-1, at.Input)
	return onward || at == p.step.Route.From
}

// factorAt returns the factor of the chain that a node stands for, which may be none.
func (d *diagram) factorAt(column, unit int) quantity.Quantity {
	pass, from, layer := d.step.Pass, d.step.Route.From, column-1
	switch {
	case column == from.Layer && unit == from.Input:
		return pass.Feed(from.Layer, from.Input)
	case column == 0 || !d.isOnLitRoute(layer, unit):
		return quantity.Quantity{}
	case column == d.lastColumn() && d.Lesson.Task.Loss.SkipsSigmoid:
		return pass.Unit(quantity.Delta, layer, unit)
	}
	return pass.Unit(quantity.Slope, layer, unit)
}

// drawRouteBand lays a highlighter's stroke under the routes in focus, from the parameter to the targets.
func (d *diagram) drawRouteBand(edges []edge) {
	width := min(13*d.u, 0.8*d.radius)
	for _, e := range edges {
		if e.lit {
			d.drawBand(d.Theme.Mark, width, e.from, e.to)
		}
	}
	for column := 1; column <= d.lastColumn(); column++ {
		for _, unit := range d.units(column) {
			if d.isOnLitRoute(column-1, unit) && column == d.lastColumn() {
				d.drawBand(d.Theme.Mark, width, d.node(column, unit), d.target(unit))
			}
		}
	}
}

// drawChosen names the chain's parameter, on its edge or beside its unit.
func (d *diagram) drawChosen(edges []edge) {
	from := d.step.Route.From
	setter := d.setter(16)
	setter.Ink = d.Theme.Background
	symbol := setter.Set(d.names.Parameter(from))
	size := symbol.Size().Add(mgl32.Vec2{10 * d.u, 4 * d.u})
	var places []mgl32.Vec2
	if i := slices.IndexFunc(edges, func(e edge) bool { return e.at == from }); i >= 0 {
		places = d.placesOver(edges[i], size)
		if !d.hangsValues() { // or it would hide the edge
			places = append(edges[i].along(0.5, 0.42, 0.58), places...)
		}
	} else if from.Input == nn.Bias {
		node := d.node(from.Layer+1, from.Unit)
		places = d.placesAround(node, size)
		if d.hangsValues() { // where the weights' labels need the room above
			places = slices.Insert(places, 0, node.Add(mgl32.Vec2{0, d.radius + 18*d.u + size[1]/2}))
		}
	}
	if place, found := d.claim(size, places...); found {
		d.canvas.Fill(place, d.Theme.Ink, 5*d.u)
		symbol.DrawFrom(place.Centre().Sub(symbol.Size().Mul(0.5)))
		d.spots = append(d.spots, Spot{Of: d.step.Pass.Parameter(from), Parameter: from, InDiagram: true, area: place})
	}
}

// featured returns the unit of a column that has to be on show, or −1.
func (d *diagram) featured(column int) int {
	route, layer := d.step.Route, column-1
	switch {
	case d.onChain() && column == route.From.Layer:
		return route.From.Input
	case d.onChain() && layer >= route.From.Layer:
		return route.Units[layer-route.From.Layer]
	case d.Layout.ShowsUnit() && layer == d.Unit.Layer:
		return d.Unit.Unit
	}
	return -1
}
