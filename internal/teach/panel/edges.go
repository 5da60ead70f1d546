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

// edge is a weight in the diagram. Its colour or its dashes tell its sign, and its width its size.
type edge struct {
	shownParameter
	from, to mgl32.Vec2
	width    float32
}

// along returns the points at some shares of the edge's length.
func (e edge) along(shares ...float32) (points []mgl32.Vec2) {
	for _, share := range shares {
		points = append(points, e.from.Add(e.to.Sub(e.from).Mul(share)))
	}
	return points
}

func (e edge) crosses(other edge) bool {
	return other.at.Layer == e.at.Layer && (other.at.Unit-e.at.Unit)*(other.at.Input-e.at.Input) < 0
}

func (d *diagram) edges() (edges []edge) {
	for layer := range d.network.Layers {
		for _, unit := range d.units(layer + 1) {
			for _, input := range d.units(layer) {
				edges = append(edges, edge{
					shownParameter: showParameter(d.page, nn.Parameter{Layer: layer, Unit: unit, Input: input}),
					from:           d.node(layer, input),
					to:             d.node(layer+1, unit),
				})
			}
		}
	}
	d.setWidths(edges)
	return edges
}

// setWidths shows a gradient against the largest, since they can be of any size.
func (d *diagram) setWidths(edges []edge) {
	largest := math.SmallestNonzeroFloat64
	for _, e := range edges {
		if e.of.Kind == quantity.Gradient {
			largest = max(largest, math.Abs(e.value))
		}
	}
	for i, e := range edges {
		size := math.Tanh(math.Abs(e.value) / 3)
		if e.of.Kind == quantity.Gradient && !d.isHidden(e.of) {
			size = math.Abs(e.value) / largest
		}
		if math.IsNaN(size) {
			size = 1
		}
		edges[i].width = float32(0.9+3*size) * min(d.u, d.radius/17)
	}
}

// drawEdges draws the highlights, then the edges that are not lit, and then those that are.
func (d *diagram) drawEdges(edges []edge) {
	for _, e := range edges {
		d.spots = append(d.spots, Spot{Of: e.of, Parameter: e.at, InDiagram: true, from: e.from, to: e.to})
		if d.hover.involves(e.of) {
			d.drawBand(d.Theme.Mark, e.width+8*d.u, e.from, e.to)
		} else if e.change != 0 {
			d.drawBand(theme.Mix(e.colour(d.page), d.Theme.Panel, 0.78), e.width+0.35*d.radius, e.from, e.to)
		}
	}
	for _, e := range edges {
		if !e.lit {
			style, width := d.Theme.Receded(d.Theme.Signed(e.value), 0.68, e.width)
			d.drawLine(style, width, e.from, e.to)
		}
	}
	for _, e := range edges {
		if e.lit {
			d.drawLitEdge(e)
		}
	}
}

// drawBand draws a highlighter's stroke. In a patterned theme it has edges, since a photocopy would lose its tint.
func (d *diagram) drawBand(paint color.NRGBA, width float32, from, to mgl32.Vec2) {
	if d.Theme.Patterned {
		d.canvas.Line(d.Theme.MarkEdge, width+1.8*d.u, from, to)
	}
	d.canvas.Line(paint, width, from, to)
}

// drawLine keeps a thin line's dashes long enough to be seen.
func (d *diagram) drawLine(style theme.Style, width float32, from, to mgl32.Vec2) {
	if style.Dashes == nil {
		d.canvas.Line(style.Line, width, from, to)
		return
	}
	d.canvas.Dashed(style.Line, width, style.DashesFor(max(width, 1.4*d.u)), from, to)
}

// drawLitEdge shows by an arrow which way the step's numbers flow.
func (d *diagram) drawLitEdge(e edge) {
	style := d.Theme.Signed(e.value)
	if d.Theme.Patterned { // whose other edges are as dark
		e.width += 0.9 * d.u
	}
	switch part := d.step.Focus.Part; {
	case part == lesson.Signals:
		d.drawArrow(e.from, e.to, d.reaches[e.at.Layer+1], e.width, style)
	case part == lesson.Deltas, d.onChain(), part == lesson.Gradients && e.value != 0:
		d.drawArrow(e.to, e.from, d.reaches[e.at.Layer], e.width, style)
	default:
		d.drawLine(style, e.width, e.from, e.to)
	}
}

// drawArrow runs from the centre of one node to the rim of another, which has a reach.
func (d *diagram) drawArrow(from, to mgl32.Vec2, reach, width float32, style theme.Style) {
	direction := to.Sub(from).Normalize()
	headLength := 0.3*d.radius + 1.4*width
	tip := to.Sub(direction.Mul(d.radius + (reach-d.radius)*mgl32.Abs(direction[0])))
	d.drawLine(style, width, from, tip.Sub(direction.Mul(0.8*headLength)))
	d.canvas.Arrowhead(tip, direction, headLength, style.Line)
}
