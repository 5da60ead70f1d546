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

// diagram is the network in columns: the inputs, each layer, and the targets.
type diagram struct {
	*Panel
	network nn.Network
	names   *lesson.Names
	area    draw.Rect
	u       float32
	// shown is the units of each column, among which a wide one has a gap.
	shown [][]int
	// first and last are the x of the inputs and of the outputs.
	first, last   float32
	pitch, radius float32
	// taken is the room that labels must keep clear of.
	taken      []draw.Rect
	labelScale float32
}

func (p *Panel) drawDiagram() {
	u := p.view.Layout.unit
	d := &diagram{Panel: p, network: p.view.Lesson.Task.Network, names: p.view.Lesson.Names, area: p.view.Layout.diagram.Inset(0, 8*u), u: u}
	d.arrange()
	edges := d.edges()
	d.drawEdges(edges)
	d.drawTargets()
	for column := range d.shown {
		d.drawColumn(column)
	}
	if d.legible() {
		d.drawNames()
		d.drawEdgeLabels(edges)
		d.drawBiases()
		d.drawAxisTags(edges)
	}
}

func (d *diagram) arrange() {
	u, tallest := d.u, 0
	for column := range len(d.network.Layers) + 1 {
		d.shown = append(d.shown, notation.Shown(d.network.FanIn(column), max(lesson.MostUnitSteps+1, int(d.area.H()/(38*u)))))
		tallest = max(tallest, len(d.shown[column]))
	}
	d.pitch = min(d.area.H()/float32(tallest), 78*u)
	left, right := d.namesWidth(0), float32(0)
	if d.network.Outputs() > 1 {
		right = d.namesWidth(len(d.network.Layers))
	}
	// Nodes leave their edges room for labels, unless their own numbers would then be too small.
	fitting := func(radiiPerLayer float32) float32 {
		return (d.area.W() - left - right - 26*u) / (radiiPerLayer*float32(len(d.network.Layers)) + 4)
	}
	d.radius = min(0.46*d.pitch, 21*u, max(fitting(6), min(fitting(4), 15*u)))
	d.first, d.last = d.area.Min[0]+left+d.radius+2*u, d.area.Max[0]-right-3*d.radius-20*u
}

func (d *diagram) namesWidth(column int) (width float32) {
	for _, name := range d.names.Labels(column) {
		width = max(width, d.sideName(name).Width+7*d.u)
	}
	return width
}

func (d *diagram) nameFont() draw.Font { return d.font(draw.Sans, 13) }

// sideName fits a name beside the diagram, in the height of its node's row.
func (d *diagram) sideName(name string) draw.Block {
	return d.canvas.Fit(d.nameFont(), name, mgl32.Vec2{0.2 * d.area.W(), min(0.9*d.pitch, 46*d.u)})
}

// innerName fits a name between the nodes.
func (d *diagram) innerName(name string, width float32) draw.Block {
	return d.canvas.Fit(d.nameFont(), name, mgl32.Vec2{width, 24 * d.u})
}

// legible says that the nodes are large enough to carry text.
func (d *diagram) legible() bool { return d.radius >= 9*d.u }

// crowded says that a column has no room for a label on every bias.
func (d *diagram) crowded(column int) bool { return len(d.shown[column]) > lesson.MostUnitSteps }

// node is the centre of a unit that is shown, or of the gap. Column 0 is the inputs.
func (d *diagram) node(column, unit int) mgl32.Vec2 {
	count, row := len(d.shown[column]), slices.Index(d.shown[column], unit)
	pitch := min(1.7*d.pitch, d.area.H()/float32(count), 110*d.u)
	return mgl32.Vec2{
		d.first + (d.last-d.first)*float32(column)/float32(len(d.network.Layers)),
		d.area.Centre()[1] + pitch*(float32(row)-float32(count-1)/2),
	}
}

// units is those of a column that are shown.
func (d *diagram) units(column int) []int {
	return slices.DeleteFunc(slices.Clone(d.shown[column]), func(unit int) bool { return unit == notation.Gap })
}

// claim takes the first of some places that is free for a label of a size.
func (d *diagram) claim(size mgl32.Vec2, centres ...mgl32.Vec2) (place draw.Rect, found bool) {
	for _, centre := range centres {
		if place = draw.Around(centre, size); d.view.Layout.diagram.Inset(-8*d.u, 0).Encloses(place) && !slices.ContainsFunc(d.taken, place.Overlaps) {
			d.taken = append(d.taken, place)
			return place, true
		}
	}
	return place, false
}

// around is places for a label of a size beside a node: first away from the middle of the diagram.
func (d *diagram) around(node, size mgl32.Vec2) []mgl32.Vec2 {
	across, down := d.radius+size[0]/2+2*d.u, d.radius+size[1]/2+2*d.u
	if node[1] < d.area.Centre()[1]-1 {
		down = -down
	}
	var places []mgl32.Vec2
	for _, offset := range []mgl32.Vec2{{0, down}, {0, -down}, {across, 0.6 * down}, {across, -0.6 * down}, {across, 0}, {-across, 0.6 * down}, {0, down + float32(math.Copysign(float64(17*d.u), float64(down)))}, {-across, -0.6 * down}} {
		places = append(places, node.Add(offset))
	}
	return places
}

// brief is a value in the few characters that a diagram has room for.
func brief(value float64) string {
	switch size := math.Abs(value); {
	case size >= 100:
		return notation.Significant(value, 3)
	case size >= 0.1 || size == 0:
		return notation.Style{Digits: 2}.Number(notation.Number{Value: value})
	case size >= 0.01:
		return notation.Significant(value, 2)
	}
	return notation.Significant(value, 1)
}
