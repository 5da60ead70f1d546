package panel

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// diagram draws the network in columns: the inputs, which are column 0, each layer, and the targets.
type diagram struct {
	*page
	network nn.Network
	area    draw.Rect
	// shown is the units of each column, among which a wide one has a [notation.Gap].
	shown [][]int
	// inputX and outputX are the centres of the columns of inputs and of outputs.
	inputX, outputX float32
	// pitch is the height of a row in the tallest column, and radius is the radius of a node.
	pitch, radius float32
	// reaches has half the width of each column's nodes, and then of the targets. They widen to hold a long number.
	reaches []float32
	// taken is the room that labels must keep clear of.
	taken []draw.Rect
}

func newDiagram(p *page) *diagram {
	u := p.u
	d := &diagram{page: p, network: p.Lesson.Task.Network, area: p.Layout.Diagram.Inset(0, 8*u)}
	maxRows := max(lesson.MostUnitSteps+1, int(d.area.H()/(38*u)))
	tallest := 0
	for column := range d.lastColumn() + 1 {
		d.shown = append(d.shown, shownUnits(d.network.FanIn(column), maxRows, d.featured(column)))
		tallest = max(tallest, len(d.shown[column]))
	}
	d.pitch = min(d.area.H()/float32(tallest), 78*u)

	left := d.sideNamesWidth(0)
	var right float32
	if d.network.Outputs() > 1 {
		right = d.sideNamesWidth(d.lastColumn())
	}
	// Nodes leave their edges room for labels, unless their own numbers would then be too small.
	radiusFor := func(radiiPerLayer float32) float32 {
		return (d.area.W() - left - right - 26*u) / (radiiPerLayer*float32(d.lastColumn()) + 4)
	}
	d.radius = min(0.46*d.pitch, 21*u, max(radiusFor(6), min(radiusFor(4), 15*u)))
	d.inputX = d.area.Min[0] + left + d.radius + 2*u
	d.outputX = d.area.Max[0] - right - 3*d.radius - 20*u
	d.widenNodes()
	return d
}

// shownUnits picks at most so many of a column's units, with gaps for the rest. The featured one is among them.
func shownUnits(count, most, featured int) []int {
	shown := notation.Shown(count, most)
	if featured < 0 || slices.Contains(shown, featured) {
		return shown
	}
	return append(shown[:most-3], notation.Gap, featured, notation.Gap)
}

func (d *diagram) draw() {
	edges := d.edges()
	if d.onChain() {
		d.drawRouteBand(edges)
	}
	d.drawEdges(edges)
	d.drawTargets()
	for column := range d.shown {
		d.drawColumn(column)
	}
	if !d.isLegible() {
		return
	}
	if d.onPaper {
		d.drawNodeSymbols()
	} else if d.hangsValues() {
		d.drawHungValues()
	}
	d.drawNames()
	if d.onChain() {
		d.drawChosen(edges)
	}
	if d.onPaper && d.isDense() {
		return
	}
	labels := d.drawEdgeLabels(edges)
	labels.drawBiases()
	if d.Plotted && !d.onChain() {
		x, y := d.Lesson.Scene.Plane()
		d.drawAxisTag("x axis", x, edges)
		d.drawAxisTag("y axis", y, edges)
	}
}

// lastColumn is that of the outputs.
func (d *diagram) lastColumn() int { return len(d.network.Layers) }

// isLegible reports whether the nodes are large enough to carry text.
func (d *diagram) isLegible() bool { return d.radius >= 9*d.u }

// hangsValues reports whether the columns are too close for numbers to stand in the nodes, so that they go beside them.
func (d *diagram) hangsValues() bool { return (d.outputX-d.inputX)/float32(d.lastColumn()) < 80*d.u }

// isCrowded reports whether a column lacks the room for a label on every bias.
func (d *diagram) isCrowded(column int) bool { return len(d.shown[column]) > lesson.MostUnitSteps }

// units returns those of a column that are shown.
func (d *diagram) units(column int) []int {
	return slices.DeleteFunc(slices.Clone(d.shown[column]), func(unit int) bool { return unit == notation.Gap })
}

// node returns the centre of a unit that is shown.
func (d *diagram) node(column, unit int) mgl32.Vec2 {
	return d.cell(column, slices.Index(d.shown[column], unit))
}

// cell returns the centre of a row of a column.
func (d *diagram) cell(column, row int) mgl32.Vec2 {
	count := len(d.shown[column])
	pitch := min(1.7*d.pitch, d.area.H()/float32(count), 110*d.u)
	return mgl32.Vec2{
		d.inputX + (d.outputX-d.inputX)*float32(column)/float32(d.lastColumn()),
		d.area.Centre()[1] + pitch*(float32(row)-float32(count-1)/2),
	}
}

// target returns the centre of an output's target.
func (d *diagram) target(unit int) mgl32.Vec2 {
	return d.node(d.lastColumn(), unit).Add(mgl32.Vec2{2*d.radius + 18*d.u, 0})
}

// claim takes the first of some places that is free for a label of a size.
func (d *diagram) claim(size mgl32.Vec2, centres ...mgl32.Vec2) (place draw.Rect, found bool) {
	bounds := d.Layout.Diagram.Inset(-8*d.u, 0)
	for _, centre := range centres {
		place = draw.Around(centre, size)
		if bounds.Encloses(place) && !slices.ContainsFunc(d.taken, place.Overlaps) {
			d.taken = append(d.taken, place)
			return place, true
		}
	}
	return draw.Rect{}, false
}

// placesAround returns centres for a label of a size beside a node, first away from the middle of the diagram.
func (d *diagram) placesAround(node, size mgl32.Vec2) (places []mgl32.Vec2) {
	across := slices.Max(d.reaches) + size[0]/2 + 2*d.u
	away := d.radius + size[1]/2 + 2*d.u
	farther := away + 17*d.u
	if node[1] < d.area.Centre()[1]-1 {
		away, farther = -away, -farther
	}
	for _, offset := range []mgl32.Vec2{
		{0, away}, {0, -away},
		{across, 0.6 * away}, {across, -0.6 * away}, {across, 0},
		{-across, 0.6 * away}, {0, farther}, {-across, -0.6 * away},
	} {
		places = append(places, node.Add(offset))
	}
	return places
}

// brief writes a value in the few characters that a diagram has room for.
func brief(value float64) string {
	switch size := math.Abs(value); {
	case size >= 100:
		return notation.Significant(value, 3)
	case size >= 0.1 || size == 0:
		return notation.Style{Digits: 2}.Number(notation.Number{Value: value})
	case size >= 0.01:
		return notation.Significant(value, 2)
	default:
		return notation.Significant(value, 1)
	}
}
