package panel

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// onePattern says that the step follows one pattern through the network, so that the nodes have values.
func (d *diagram) onePattern() bool { return d.step.Pass.Alone || d.step.PerPattern }

// content is the latest that the lesson has found out about a unit, if anything.
func (d *diagram) content(column, unit int) quantity.Quantity {
	step, l := &d.step, column-1
	switch {
	case !d.onePattern():
	case column == 0:
		return step.Pass.End(quantity.Input, unit)
	case l >= len(d.network.Layers)-step.Traced:
		return step.Pass.Unit(quantity.Delta, l, unit)
	case l < step.Known:
		return step.Pass.Unit(quantity.Activation, l, unit)
	case step.Focus.Part == lesson.Signals && step.Focus.Layer == l && (step.Focus.Unit == lesson.All || unit <= step.Focus.Unit):
		return step.Pass.Unit(quantity.Sum, l, unit)
	}
	return quantity.Quantity{}
}

func (d *diagram) isLit(column, unit int) bool {
	focus := d.step.Focus
	if focus.Part == lesson.Outcome {
		return column == len(d.network.Layers)
	}
	if column > 0 && focus.Part == lesson.Updates && d.crowded(column) {
		return d.read(nn.Parameter{Layer: column - 1, Unit: unit, Input: nn.Bias}).lit
	}
	return column > 0 && (focus.Part == lesson.Units || focus.Part == lesson.Signals) && focus.Covers(column-1, unit)
}

// colours is a node's fill, edge and text.
func (d *diagram) colours(q quantity.Quantity, lit bool) (fill, edge, ink color.NRGBA) {
	t := d.view.Theme
	switch {
	case d.sources[q]:
		return t.Mark, t.MarkEdge, t.Ink
	case d.isHovered(q):
		return t.Raised, t.MarkEdge, t.Ink
	case lit:
		return t.Ink, t.Ink, t.Background
	case q.Kind == quantity.Delta:
		return t.Tint, t.Muted, t.Ink
	}
	return t.Raised, theme.Mix(t.Faint, t.Muted, 0.4), t.Ink
}

func (d *diagram) drawColumn(column int) {
	for _, unit := range d.shown[column] {
		at := d.node(column, unit)
		if unit == notation.Gap {
			for _, dy := range []float32{-0.4, 0, 0.4} {
				d.canvas.Disc(at.Add(mgl32.Vec2{0, dy * d.radius}), 0.1*d.radius, d.view.Theme.Muted)
			}
			continue
		}
		q, room := d.content(column, unit), draw.Around(at, mgl32.Vec2{1.8 * d.radius, 1.9 * d.radius})
		fill, edge, ink := d.colours(q, d.isLit(column, unit))
		d.canvas.Disc(at, d.radius, edge)
		d.canvas.Disc(at, 0.92*d.radius, fill)
		d.drawValue(at, ink, q)
		d.taken = append(d.taken, room)
		d.spots = append(d.spots, Spot{Of: q, Parameter: nn.Parameter{Layer: column - 1, Unit: unit, Input: nn.Bias}, InDiagram: column > 0, area: room})
	}
}

// drawValue marks a sum or a delta with its letter, since a node otherwise holds its activation.
func (d *diagram) drawValue(at mgl32.Vec2, ink color.NRGBA, q quantity.Quantity) {
	if !d.legible() || q.Kind == quantity.None {
		return
	}
	text := brief(d.view.Sheet.Value(q))
	if d.hidden(q) {
		text = "?"
	}
	font := draw.Font{Face: draw.Sans, Size: 0.72 * d.radius}
	font.Size *= min(1, 1.62*d.radius/d.canvas.Width(font, text))
	if q.Kind == quantity.Sum || q.Kind == quantity.Delta {
		letter := notation.Style{}.Inline(d.names.Of(q).(notation.Script).Base)
		small := draw.Font{Face: draw.Italic, Size: d.radius * min(0.7, 2/float32(len([]rune(letter))))}
		d.canvas.Label(small, at.Sub(mgl32.Vec2{0, 0.47 * d.radius}), draw.Centre, ink, letter)
		at[1] += 0.18 * d.radius
	}
	d.canvas.Label(font, at, draw.Centre, ink, text)
}

func (d *diagram) target(unit int) mgl32.Vec2 {
	return d.node(len(d.network.Layers), unit).Add(mgl32.Vec2{2*d.radius + 18*d.u, 0})
}

func (d *diagram) drawTargets() {
	for _, unit := range d.units(len(d.network.Layers)) {
		var q quantity.Quantity
		if d.onePattern() {
			q = d.step.Pass.End(quantity.Target, unit)
		}
		fill, edge, ink := d.colours(q, d.step.Focus.Part == lesson.Outcome)
		output, card := d.node(len(d.network.Layers), unit), draw.Around(d.target(unit), mgl32.Vec2{1.8 * d.radius, 1.8 * d.radius})
		for x := output[0] + d.radius + 2*d.u; x < card.Min[0]-3*d.u; x += 6 * d.u {
			d.canvas.Line(edge, 1.5*d.u, mgl32.Vec2{x, output[1]}, mgl32.Vec2{x + 3.5*d.u, output[1]})
		}
		d.canvas.Card(card, fill, edge, 0.3*d.radius, 0.08*d.radius)
		d.drawValue(card.Centre(), ink, q)
		d.taken, d.spots = append(d.taken, card), append(d.spots, Spot{Of: q, area: card})
	}
}

// drawName writes a name that is aligned to a point, if there is room.
func (d *diagram) drawName(at mgl32.Vec2, align float32, name draw.Block) {
	size := name.Size().Sub(mgl32.Vec2{0, 0.12 * name.Font.Size})
	centre := at.Add(mgl32.Vec2{(0.5 - align) * name.Width, 0})
	aside := mgl32.Vec2{0, 5 * d.u} // by which two lines clear their node
	place, found := d.claim(size, centre, centre.Add(aside), centre.Sub(aside))
	if found {
		d.canvas.DrawBlock(name, mgl32.Vec2{at[0], place.Centre()[1]}, align, d.view.Theme.Muted)
	}
}

// drawSymbol writes over a node, or under one in the lower half, which keeps it clear of the edges.
func (d *diagram) drawSymbol(node mgl32.Vec2, symbol notation.Node) {
	box := d.setter(17).Set(symbol)
	offset := mgl32.Vec2{0, d.radius + box.Height()/2 + 2*d.u}
	if node[1] > d.area.Centre()[1]+1 {
		offset[1] = -offset[1]
	}
	if place, found := d.claim(box.Size(), node.Sub(offset)); found {
		box.DrawFrom(place.Min)
	}
}

func (d *diagram) drawNames() {
	last, beside := len(d.network.Layers), mgl32.Vec2{d.radius + 6*d.u, 0}
	for column := range d.shown {
		labels := d.names.Labels(column)
		for _, unit := range d.units(column) {
			switch at := d.node(column, unit); {
			case len(labels) == 0:
			case column == 0:
				d.drawName(at.Sub(beside), draw.Right, d.sideName(labels[unit]))
			case column == last && len(labels) > 1:
				d.drawName(d.target(unit).Add(beside), draw.Left, d.sideName(labels[unit]))
			case len(labels) <= 2: // only above and below the column is there room
				corner := at.Add(mgl32.Vec2{-d.radius, (d.radius + 10*d.u) * float32(2*(unit+2-len(labels))-1)})
				reach := d.area.Max[0]
				if column < last-1 {
					reach = d.node(column+1, 0)[0] - d.radius - 6*d.u
				}
				d.drawName(corner, draw.Left, d.innerName(labels[unit], reach-corner[0]))
			}
			if d.view.Lesson.Scene.Notation.Numbering == scene.NumberingRunning && len(d.shown[column]) <= 2 {
				d.drawSymbol(d.node(column, unit), d.names.Of(quantity.Pass{}.Feed(column, unit)))
			}
		}
	}
	if d.network.Outputs() > 1 {
		return
	}
	output, below := d.node(last, 0), mgl32.Vec2{0, d.radius + 10*d.u}
	d.drawSymbol(output, d.names.Prediction())
	d.drawSymbol(d.target(0), d.names.Target(0))
	if outcome := d.names.Outcome(d.view.Lesson.Task.Patterns[d.step.Pass.Pattern].Target); outcome != nil && d.onePattern() {
		question := d.view.Lesson.Scene.Network.Outcomes[1] + "?"
		d.drawName(output.Add(below), draw.Centre, d.innerName(question, 2.6*d.radius))
		d.drawName(d.target(0).Add(below), draw.Centre, d.innerName(outcome[0], 2.6*d.radius))
	}
}
