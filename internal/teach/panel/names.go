package panel

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
)

// nameSize is that of the words for a unit, in the layout's units.
const nameSize = 13

// sideName fits a name beside the diagram, in the height of its node's row.
func (d *diagram) sideName(name string) draw.Block {
	room := mgl32.Vec2{0.2 * d.area.W(), min(0.9*d.pitch, 46*d.u)}
	return d.canvas.Fit(d.font(draw.Sans, nameSize), name, room)
}

// innerName fits a name between the nodes.
func (d *diagram) innerName(name string, width float32) draw.Block {
	return d.canvas.Fit(d.font(draw.Sans, nameSize), name, mgl32.Vec2{width, 24 * d.u})
}

func (d *diagram) sideNamesWidth(column int) (width float32) {
	for _, name := range d.names.Labels(column) {
		width = max(width, d.sideName(name).Width+7*d.u)
	}
	return width
}

func (d *diagram) drawNames() {
	names := d.names
	running := d.Lesson.Scene.Notation.Numbering == scene.NumberingRunning
	for column := range d.shown {
		labels := names.Labels(column)
		for _, unit := range d.units(column) {
			if len(labels) > 0 {
				d.drawUnitName(column, unit, labels)
			}
			if running && !d.onPaper && len(d.shown[column]) <= 2 {
				d.drawSymbol(d.node(column, unit), names.Of(quantity.Pass{}.Feed(column, unit)))
			}
		}
	}
	if d.network.Outputs() == 1 && !d.onPaper {
		d.drawOutputNames()
	}
}

// drawUnitName is given the names of the whole column.
func (d *diagram) drawUnitName(column, unit int, names []string) {
	at := d.node(column, unit)
	beside := func(column int) mgl32.Vec2 { return mgl32.Vec2{max(d.reaches[column], d.radius) + 6*d.u, 0} }
	switch {
	case column == 0:
		d.drawName(at.Sub(beside(0)), draw.Right, d.sideName(names[unit]))
	case column == d.lastColumn() && len(names) > 1:
		d.drawName(d.target(unit).Add(beside(column+1)), draw.Left, d.sideName(names[unit]))
	case len(names) <= 2: // there is room only above the column, and below it for the last unit
		down := d.radius + 10*d.u
		if unit < len(names)-1 {
			down = -down
		}
		start := at.Add(mgl32.Vec2{-d.radius, down})
		limit := d.area.Max[0]
		if column < d.lastColumn()-1 {
			limit = d.node(column+1, 0)[0] - d.radius - 6*d.u
		}
		d.drawName(start, draw.Left, d.innerName(names[unit], limit-start[0]))
	}
}

// drawOutputNames labels a lone output and its target, and says what they mean if the scene has words for that.
func (d *diagram) drawOutputNames() {
	names := d.names
	output, target := d.node(d.lastColumn(), 0), d.target(0)
	d.drawSymbol(output, names.Prediction())
	if d.startsAtLoss() {
		pass := d.step.Pass
		if !d.followsOnePattern() {
			pass = pass.All()
		}
		d.drawSymbol(target, names.Of(pass.Loss()))
		return
	}
	d.drawSymbol(target, names.Target(0))

	outcome := names.Outcome(d.Sheet.Task.Patterns[d.step.Pass.Pattern].Target)
	if outcome == nil || !d.followsOnePattern() {
		return
	}
	question := d.Lesson.Scene.Network.Outcomes[1] + "?"
	below := mgl32.Vec2{0, d.radius + 10*d.u}
	d.drawName(output.Add(below), draw.Centre, d.innerName(question, 2.6*d.radius))
	d.drawName(target.Add(below), draw.Centre, d.innerName(outcome[0], 2.6*d.radius))
}

// drawName writes a name that is aligned to a point, if there is room.
func (d *diagram) drawName(at mgl32.Vec2, align float32, name draw.Block) {
	size := name.Size().Sub(mgl32.Vec2{0, 0.12 * name.Font.Size})
	centre := at.Add(mgl32.Vec2{(0.5 - align) * name.Width, 0})
	aside := mgl32.Vec2{0, 5 * d.u} // by which two lines clear their node
	if place, found := d.claim(size, centre, centre.Add(aside), centre.Sub(aside)); found {
		d.canvas.DrawBlock(name, mgl32.Vec2{at[0], place.Centre()[1]}, align, d.Theme.Muted)
	}
}

// drawSymbol writes over a node, or under one in the lower half, which keeps it clear of the edges.
func (d *diagram) drawSymbol(node mgl32.Vec2, symbol notation.Node) {
	box := d.setter(17).Set(symbol)
	offset := mgl32.Vec2{0, d.radius + box.Height()/2 + 2*d.u}
	if node[1] > d.area.Centre()[1]+1 {
		offset[1] = -offset[1]
	}
	if place, found := d.claim(box.Size().Add(mgl32.Vec2{6 * d.u, 0}), node.Sub(offset)); found {
		box.DrawFrom(place.Inset(3*d.u, 0).Min)
	}
}
