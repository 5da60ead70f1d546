package panel

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
)

// followsOnePattern reports whether the step takes one pattern through the network, so that the nodes have values.
func (d *diagram) followsOnePattern() bool {
	return !d.onPaper && (d.step.Pass.Alone || d.step.PerPattern)
}

// nodeQuantity returns the latest that the lesson has found out about a unit, which may be nothing.
func (d *diagram) nodeQuantity(column, unit int) quantity.Quantity {
	pass, focus := d.step.Pass, d.step.Focus
	layer := column - 1
	summed := focus.Part == lesson.Signals && focus.Layer == layer && (focus.Unit == lesson.All || unit <= focus.Unit)
	switch {
	case !d.followsOnePattern():
		return quantity.Quantity{}
	case d.onChain():
		return d.factorAt(column, unit)
	case column == 0:
		return pass.End(quantity.Input, unit)
	case layer >= len(d.network.Layers)-d.step.Traced:
		return pass.Unit(quantity.Delta, layer, unit)
	case layer < d.step.Known:
		return pass.Unit(quantity.Activation, layer, unit)
	case summed:
		return pass.Unit(quantity.Sum, layer, unit)
	default:
		return quantity.Quantity{}
	}
}

func (d *diagram) isNodeLit(column, unit int) bool {
	switch focus := d.step.Focus; {
	case focus.Part == lesson.Outcome:
		return column == d.lastColumn()
	case column == 0:
		return false
	case focus.Part == lesson.Updates: // where a bias has no label, its node shows that it changes
		return d.isCrowded(column) && showParameter(d.page, biasOf(column, unit)).lit
	default:
		return (focus.Part == lesson.Units || focus.Part == lesson.Signals) && focus.Covers(column-1, unit)
	}
}

func (d *diagram) nodeColours(q quantity.Quantity, lit bool) (fill, rim, ink color.NRGBA) {
	switch t := d.Theme; {
	case d.hover.sources[q]:
		return t.Mark, t.MarkEdge, t.Ink
	case d.hover.is(q):
		return t.Raised, t.MarkEdge, t.Ink
	case lit:
		return t.Ink, t.Ink, t.Background
	case q.Kind == quantity.Delta:
		return t.Tint, t.Muted, t.Ink
	default:
		return t.Raised, theme.Mix(t.Faint, t.Muted, 0.4), t.Ink
	}
}

func (d *diagram) drawColumn(column int) {
	for row, unit := range d.shown[column] {
		at := d.cell(column, row)
		if unit == notation.Gap {
			for _, dy := range []float32{-0.4, 0, 0.4} {
				d.canvas.Disc(at.Add(mgl32.Vec2{0, dy * d.radius}), 0.1*d.radius, d.Theme.Muted)
			}
			continue
		}
		q := d.nodeQuantity(column, unit)
		fill, rim, ink := d.nodeColours(q, d.isNodeLit(column, unit))
		outline := draw.Around(at, mgl32.Vec2{2 * d.reaches[column], 2 * d.radius})
		if d.onChain() && column > 0 && d.isOnLitRoute(column-1, unit) {
			rim = d.Theme.MarkEdge
		}
		if d.Layout.ShowsUnit() && biasOf(column, unit) == d.Unit {
			d.canvas.Fill(outline.Inset(-3*d.u, -3*d.u), d.Theme.Negative, d.radius+3*d.u)
		}
		d.canvas.Card(outline, fill, rim, d.radius, 0.08*d.radius)
		d.drawValue(at, ink, q)

		room := outline.Inset(0.1*d.radius, 0.05*d.radius)
		d.taken = append(d.taken, room)
		d.spots = append(d.spots, Spot{Of: q, Parameter: biasOf(column, unit), InDiagram: column > 0, area: room})
	}
}

// targetQuantity returns nothing unless the step follows one pattern.
func (d *diagram) targetQuantity(unit int) quantity.Quantity {
	switch last := d.lastColumn() - 1; {
	case !d.followsOnePattern():
		return quantity.Quantity{}
	case !d.startsAtLoss():
		return d.step.Pass.End(quantity.Target, unit)
	case d.isOnLitRoute(last, unit):
		return d.step.Pass.Unit(quantity.Sensitivity, last, unit)
	}
	return quantity.Quantity{}
}

// drawTargets joins each output to its target by a dashed line.
func (d *diagram) drawTargets() {
	last := d.lastColumn()
	for _, unit := range d.units(last) {
		q := d.targetQuantity(unit)
		fill, rim, ink := d.nodeColours(q, d.step.Focus.Part == lesson.Outcome)
		if d.startsAtLoss() && d.isOnLitRoute(last-1, unit) {
			rim = d.Theme.MarkEdge
		}
		output := d.node(last, unit)
		card := draw.Around(d.target(unit), mgl32.Vec2{2 * d.reaches[last+1], 1.8 * d.radius})
		for x := output[0] + d.reaches[last] + 2*d.u; x < card.Min[0]-3*d.u; x += 6 * d.u {
			d.canvas.Line(rim, 1.5*d.u, mgl32.Vec2{x, output[1]}, mgl32.Vec2{x + 3.5*d.u, output[1]})
		}
		d.canvas.Card(card, fill, rim, 0.3*d.radius, 0.08*d.radius)
		d.drawValue(card.Centre(), ink, q)
		d.taken = append(d.taken, card)
		d.spots = append(d.spots, Spot{Of: q, area: card})
	}
}
