// Package axes draws the scales of a plot: the walls of its box, the ticks and names along its edges,
// and its colour bar. Axes are numbered 0 for x, 1 for y and 2 for the height.
package axes

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
)

// tickSize is the size of a tick's label, in units.
const tickSize = pen.TickSize

// Axes is the three scales of a box, with their names.
type Axes struct {
	Pen    pen.Pen
	Scales [3]plot.Scale
	Names  Names
	// Half is the box's; see [plot.Box].
	Half mgl32.Vec2
}

// CutMargins takes the room that the labels need off the rectangle of a box that is about so high.
func (a Axes) CutMargins(room *draw.Rect, boxSize float32) {
	u := a.Pen.Unit
	floor := max(a.Names[0].margin(0.6*boxSize), a.Names[1].margin(0.6*boxSize))
	room.CutLeft(66*u + max(a.Names[2].margin(0.4*boxSize), floor/2))
	room.CutRight(52*u + floor/2)
	room.CutBottom(40*u + floor/2)
}

// NameReach is how much more than their margin the names on the left may need: that of the height if it stands level,
// or on a map that of y if it is long.
func (a Axes) NameReach() (reach float32) {
	u := a.Pen.Unit
	if a.Names[1].long {
		reach = 22 * u
	}
	if !a.Names[2].long {
		reach = max(reach, a.Names[2].Whole(nameSize).Width-12*u)
	}
	return reach
}

// Draw draws each axis that has an edge on the box's outline, with those of its labels that find room.
func (a Axes) Draw(view camera.View, placer *pen.Placer) {
	seen := outline{box: newCuboid(a.Half), view: view, bounds: placer.Bounds}
	var edges []edge
	for axis := range 3 {
		e, found := seen.labelledEdge(axis, a.Pen.Either(50, 32)*a.Pen.Unit, edges)
		if found {
			edges = append(edges, e)
			a.drawAxis(seen, e, placer)
		}
	}
}

// fewestLabels is how many it takes to read a scale.
const fewestLabels = 2

// tick is a round value on an edge.
type tick struct {
	at    mgl32.Vec2
	text  string
	label draw.Rect
	// crowded reports that it gives its label's room up to its neighbours.
	crowded bool
}

// drawAxis leaves out a part of an axis that has too few labels to be read.
func (a Axes) drawAxis(seen outline, e edge, placer *pen.Placer) {
	p, u := a.Pen, a.Pen.Unit
	ticks := a.ticksOn(seen, e, placer.Gap)
	if trial := *placer; !e.whole() && len(claimLabels(ticks, &trial)) < fewestLabels {
		return
	}

	p.Line(p.Theme.Axis, 1.2*u, e.from, e.to)
	var deepest float32
	for _, t := range ticks {
		p.Line(p.Theme.Axis, 1.2*u, t.at, t.at.Add(e.outward.Mul(5*u)))
		deepest = max(deepest, draw.Depth(e.outward, t.label.Max.Sub(t.label.Min)))
	}
	a.Names[e.axis].drawBeside(e, deepest+10*u, placer)
	for _, t := range claimLabels(ticks, placer) {
		p.Label(a.font(), t.label.Centre(), draw.Centre, p.Theme.Muted, t.text)
	}
}

func (a Axes) font() draw.Font { return a.Pen.Font(draw.Sans, tickSize) }

// claimLabels returns the ticks whose labels find room.
func claimLabels(ticks []tick, placer *pen.Placer) (labelled []tick) {
	for _, t := range ticks {
		if !t.crowded && placer.Claim(t.label) {
			labelled = append(labelled, t)
		}
	}
	return labelled
}

// ticksOn places the ticks that are in view, with labels that are at least a gap apart.
func (a Axes) ticksOn(seen outline, e edge, gap float32) (ticks []tick) {
	u := a.Pen.Unit
	scale, values := valuesInView(a.Scales[e.axis], e)
	var labels []draw.Rect
	for _, value := range values {
		position := e.origin
		position[e.axis] = seen.box.positionOf(e.axis, a.Scales[e.axis], value)
		t := tick{text: TickText(scale, value)}
		t.at, _ = seen.view.Project(position)
		size := mgl32.Vec2{a.Pen.Width(a.font(), t.text), a.font().CapHeight()}
		t.label = draw.Beyond(t.at.Add(e.outward.Mul(10*u)), e.outward, size)
		// A label at a corner leans towards its own axis, so that it is not read as the next one's.
		if min(t.at.Sub(e.from).Len(), t.at.Sub(e.to).Len()) < u {
			inward := e.middle().Sub(t.at).Normalize()
			t.label = draw.Around(t.label.Centre().Add(inward.Mul(5*u)), size)
		}
		ticks = append(ticks, t)
		labels = append(labels, t.label)
	}

	stride := int64(labelStride(labels, a.Pen.Either(gap, 0.55*a.font().Size)))
	for i, value := range values {
		count := int64(i)
		if scale.InSteps() {
			count = int64(math.Round(value / scale.Step)) // so that 0 keeps its label
		}
		ticks[i].crowded = count%stride != 0
	}
	return ticks
}

// valuesInView returns the ticks of a scale that are on an edge. If those are too few, it returns a finer scale's.
func valuesInView(scale plot.Scale, e edge) (plot.Scale, []float64) {
	const enough = 3
	values := slices.DeleteFunc(scale.Ticks(), func(value float64) bool {
		share := float32(scale.Fraction(value))
		return share < e.first-1e-6 || share > e.last+1e-6
	})
	lo, hi := scale.Value(float64(e.first)), scale.Value(float64(e.last))
	lostToRounding := hi-lo <= 1e-12*math.Abs(lo)
	if e.whole() || len(values) >= enough || !scale.InSteps() || lostToRounding {
		return scale, values
	}
	finer := plot.NewScale(lo, hi)
	return finer, finer.Ticks()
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
