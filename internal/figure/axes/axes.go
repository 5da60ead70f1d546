// Package axes draws the scales of a plot: the walls of its box, the ticks and names along its edges,
// and its colour bar. Axes are numbered 0 for x, 1 for y and 2 for the height.
package axes

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
)

// tickSize is the size of a tick's label, in units.
const tickSize = 15

// Axes is the three scales of a box, with their names.
type Axes struct {
	Pen    pen.Pen
	Scales [3]plot.Scale
	Names  Names
}

// CutMargins takes the room that the labels need off the rectangle of a box that is about so high.
func (a Axes) CutMargins(room *draw.Rect, boxSize float32) {
	u := a.Pen.Unit
	floor := max(a.Names[0].margin(0.6*boxSize), a.Names[1].margin(0.6*boxSize))
	room.CutLeft(66*u + max(a.Names[2].margin(0.4*boxSize), floor/2))
	room.CutRight(58*u + floor/2)
	room.CutBottom(44*u + floor/2)
}

// Draw draws each axis that has an edge on the box's outline, with those of its labels that find room.
func (a Axes) Draw(view camera.View, placer *pen.Placer) {
	var edges []edge
	for axis := range 3 {
		if e, found := labelledEdge(view, axis, 50*a.Pen.Unit, edges); found {
			edges = append(edges, e)
			a.drawAxis(view, e, placer)
		}
	}
}

func (a Axes) drawAxis(view camera.View, e edge, placer *pen.Placer) {
	p, scale := a.Pen, a.Scales[e.axis]
	u := p.Unit
	font := p.Font(draw.Sans, tickSize)
	p.Line(p.Theme.Axis, 1.2*u, e.from, e.to)

	texts := TickTexts(scale)
	labels := make([]draw.Rect, len(texts))
	var deepest float32
	for i, tick := range scale.Ticks() {
		position := e.origin
		position[e.axis] = positionOf(e.axis, scale, tick)
		at, _ := view.Project(position)
		p.Line(p.Theme.Axis, 1.2*u, at, at.Add(e.outward.Mul(5*u)))

		size := mgl32.Vec2{p.Width(font, texts[i]), font.CapHeight()}
		labels[i] = beyond(at.Add(e.outward.Mul(10*u)), e.outward, size)
		deepest = max(deepest, depth(e.outward, size))
		// A label at a corner leans towards its own axis, so that it is not read as the next one's.
		if min(at.Sub(e.from).Len(), at.Sub(e.to).Len()) < u {
			inward := e.middle().Sub(at).Normalize()
			labels[i] = draw.Around(labels[i].Centre().Add(inward.Mul(5*u)), size)
		}
	}

	a.Names[e.axis].drawBeside(e, deepest+10*u, placer)
	stride := int64(labelStride(labels, placer.Gap))
	var first int64
	if scale.InSteps() {
		first = int64(math.Ceil(scale.Lo/scale.Step - 1e-9)) // so that 0 keeps its label
	}
	for i, label := range labels {
		if (first+int64(i))%stride == 0 && placer.Claim(label) {
			p.Label(font, label.Centre(), draw.Centre, p.Theme.Muted, texts[i])
		}
	}
}

// labelStride is 1 if every tick has room for its label, 2 if every other one has, and so on.
func labelStride(labels []draw.Rect, gap float32) int {
	stride := 1
	for i := 0; i+stride < len(labels); i++ {
		for i+stride < len(labels) && labels[i].Inset(-gap, -gap).Overlaps(labels[i+stride]) {
			stride++
		}
	}
	return stride
}

// depth is how far a level rectangle of a size reaches along a unit direction.
func depth(direction, size mgl32.Vec2) float32 {
	return mgl32.Abs(direction[0])*size[0] + mgl32.Abs(direction[1])*size[1]
}

// beyond places a rectangle so that all of it lies past a point, in a unit direction.
func beyond(point, direction, size mgl32.Vec2) draw.Rect {
	return draw.Around(point.Add(direction.Mul(depth(direction, size)/2)), size)
}
