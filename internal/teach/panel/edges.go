package panel

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// reading is what the diagram shows of a weight or a bias in this step.
type reading struct {
	at nn.Parameter
	// of is the parameter, or its gradient, and value its value.
	of    quantity.Quantity
	value float64
	// lit says that the step is about it.
	lit bool
	// change is what an update does to it.
	change float64
}

type edge struct {
	reading
	from, to mgl32.Vec2
}

func (d *diagram) read(at nn.Parameter) reading {
	step, sheet := &d.step, d.view.Sheet
	r := reading{at: at, of: step.Pass.Parameter(at)}
	switch step.Focus.Part {
	case lesson.Whole:
		r.lit = at.Input != nn.Bias
	case lesson.Signals:
		r.lit = step.Focus.Covers(at.Layer, at.Unit)
	case lesson.Deltas:
		r.lit = step.Focus.Covers(at.Layer, at.Unit) && at.Input != nn.Bias
	case lesson.Gradients:
		for _, gradient := range []quantity.Quantity{step.Pass.Gradient(at), step.Pass.All().Gradient(at)} {
			if d.results[gradient] {
				r.of, r.lit = gradient, true
			}
		}
	case lesson.Updates:
		updated := sheet.Pass(0, true).Parameter(at)
		if d.results[updated] {
			r.change = sheet.Value(updated) - sheet.Value(r.of)
			r.lit = r.change != 0 || d.view.Held
		}
		if d.results[updated] || at.Layer > step.Focus.Layer {
			r.of = updated
		}
	}
	if r.value = sheet.Value(r.of); d.hidden(r.of) {
		r.value, r.change = sheet.Value(step.Pass.Parameter(at)), 0
	}
	return r
}

func (d *diagram) edges() (edges []edge) {
	for l := range d.network.Layers {
		for _, unit := range d.units(l + 1) {
			for _, input := range d.units(l) {
				edges = append(edges, edge{d.read(nn.Parameter{Layer: l, Unit: unit, Input: input}), d.node(l, input), d.node(l+1, unit)})
			}
		}
	}
	return edges
}

func (d *diagram) signColour(value float64) color.NRGBA {
	switch {
	case value > 0:
		return d.view.Theme.Accent
	case value < 0:
		return d.view.Theme.Negative
	}
	return d.view.Theme.Axis
}

// drawEdges shows each edge's sign by its colour and its size by its width. An arrow shows which way the step's numbers flow.
func (d *diagram) drawEdges(edges []edge) {
	// Gradients can be of any size, so theirs is shown against the largest.
	largest := math.SmallestNonzeroFloat64
	for _, e := range edges {
		if e.of.Kind == quantity.Gradient {
			largest = max(largest, math.Abs(e.value))
		}
	}
	width := func(e edge) float32 {
		size := math.Tanh(math.Abs(e.value) / 3)
		if e.of.Kind == quantity.Gradient && !d.hidden(e.of) {
			size = math.Abs(e.value) / largest
		}
		if math.IsNaN(size) {
			size = 1
		}
		return float32(0.9+3*size) * min(d.u, d.radius/17)
	}
	for _, e := range edges {
		d.spots = append(d.spots, Spot{Of: e.of, Parameter: e.at, InDiagram: true, from: e.from, to: e.to})
		if d.sources[e.of] || d.isHovered(e.of) {
			d.canvas.Line(d.view.Theme.Mark, width(e)+8*d.u, e.from, e.to)
		} else if e.change != 0 {
			d.canvas.Line(theme.Mix(d.signColour(e.value), d.view.Theme.Panel, 0.78), width(e)+0.35*d.radius, e.from, e.to)
		}
	}
	for _, e := range edges {
		if !e.lit {
			d.canvas.Line(theme.Mix(d.signColour(e.value), d.view.Theme.Panel, 0.68), width(e), e.from, e.to)
		}
	}
	for _, e := range edges {
		switch part := d.step.Focus.Part; {
		case !e.lit:
		case part == lesson.Signals:
			d.arrow(e.from, e.to, width(e), d.signColour(e.value))
		case part == lesson.Deltas || part == lesson.Gradients && e.value != 0:
			d.arrow(e.to, e.from, width(e), d.signColour(e.value))
		default:
			d.canvas.Line(d.signColour(e.value), width(e), e.from, e.to)
		}
	}
}

func (d *diagram) arrow(from, to mgl32.Vec2, width float32, paint color.NRGBA) {
	direction, length := to.Sub(from).Normalize(), 0.3*d.radius+1.4*width
	tip := to.Sub(direction.Mul(d.radius))
	d.canvas.Line(paint, width, from, tip.Sub(direction.Mul(0.8*length)))
	d.canvas.Arrowhead(tip, direction, length, paint)
}
