package panel

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/lesson"
	"errorscape/internal/notation"
	"errorscape/internal/theme"
	"errorscape/nn"
)

// diagram is the network in columns: the inputs, each layer, and the targets.
type diagram struct {
	*Panel
	network nn.Network
	area    canvas.Rect
	// first and last are the x of the inputs and of the outputs.
	first, last   float32
	pitch, radius float32
}

func (p *Panel) drawDiagram() {
	u := p.view.Layout.unit
	d := diagram{Panel: p, network: p.view.Lesson.Network, area: p.view.Layout.diagram.Inset(0, 10*u)}
	tallest := d.network.Inputs
	for _, layer := range d.network.Layers {
		tallest = max(tallest, layer.Units)
	}
	d.pitch = min(d.area.H()/float32(tallest), 78*u)
	var names float32
	for _, name := range p.view.Lesson.Scene.Network.Inputs {
		names = max(names, p.canvas.Width(d.nameFont(), d.short(name))+7*u)
	}
	d.radius = min(0.46*d.pitch, 21*u, (d.area.W()-names-26*u)/(5.4*float32(len(d.network.Layers))+4))
	d.first, d.last = d.area.Min[0]+names+d.radius, d.area.Max[0]-3*d.radius-26*u

	for _, lit := range []bool{false, true} {
		for l := range d.network.Layers {
			d.drawEdges(l, lit)
		}
	}
	d.drawWeights()
	d.drawTargets()
	d.drawInputs()
	for l := range d.network.Layers {
		d.drawLayer(l)
	}
}

func (d diagram) nameFont() canvas.Font { return d.font(canvas.Sans, 13) }

func (d diagram) short(name string) string {
	return d.canvas.Shorten(d.nameFont(), name, 0.25*d.area.W())
}

// legible says that the nodes are large enough to carry text.
func (d diagram) legible() bool { return d.radius >= 9*d.view.Layout.unit }

// node is the centre of a unit. Column 0 is the inputs.
func (d diagram) node(column, unit int) mgl32.Vec2 {
	count := d.network.FanIn(column)
	pitch := min(1.7*d.pitch, d.area.H()/float32(count), 110*d.view.Layout.unit)
	return mgl32.Vec2{
		d.first + (d.last-d.first)*float32(column)/float32(len(d.network.Layers)),
		d.area.Centre()[1] + pitch*(float32(unit)-float32(count-1)/2),
	}
}

func (d diagram) focused(part lesson.Part, layer, unit int) bool {
	focus := d.step().Focus
	return focus.Part == part && focus.Layer == layer && (focus.Unit == lesson.AllUnits || focus.Unit == unit)
}

// busy is false for a parameter that gets no gradient or no update in this step.
func (d diagram) busy(layer, unit, input int) bool {
	return d.step().Idle == nil || !d.step().Idle[d.network.Index(nn.Parameter{Layer: layer, Unit: unit, Input: input})]
}

// drawEdges draws the edges into a layer that are lit, or those that are not.
// Their width shows the weight's size, and an arrow which way the step's numbers flow.
func (d diagram) drawEdges(l int, lit bool) {
	u, phase := d.view.Layout.unit, d.step().Phase
	for unit, weights := range d.network.Weights(d.step().Params, l) {
		for i, weight := range weights {
			if lit != (d.focused(lesson.Weights, l, unit) && d.busy(l, unit, i)) {
				continue
			}
			from, to := d.node(l, i), d.node(l+1, unit)
			width := (0.9 + 1.5*float32(math.Tanh(math.Abs(weight)/2))) * u
			switch {
			case !lit:
				d.canvas.Line(d.view.Theme.Faint, 0.8*width, from, to)
			case phase == lesson.Update:
				d.canvas.Line(d.view.Theme.Accent, width, from, to)
			case phase == lesson.Backward:
				d.arrow(to, from, width)
			default:
				d.arrow(from, to, width)
			}
		}
	}
}

func (d diagram) arrow(from, to mgl32.Vec2, width float32) {
	direction, length := to.Sub(from).Normalize(), 0.42*d.radius
	tip := to.Sub(direction.Mul(d.radius))
	d.canvas.Line(d.view.Theme.Accent, width, from, tip.Sub(direction.Mul(0.8*length)))
	d.canvas.Arrowhead(tip, direction, length, d.view.Theme.Accent)
}

// drawWeights writes the weights on the lit edges, if those all lead to one unit.
func (d diagram) drawWeights() {
	focus := d.step().Focus
	if focus.Part != lesson.Weights || focus.Unit == lesson.AllUnits || !d.legible() {
		return
	}
	u, font := d.view.Layout.unit, canvas.Font{Face: canvas.Sans, Size: 0.68 * d.radius}
	for i, weight := range d.network.Weights(d.step().Params, focus.Layer)[focus.Unit] {
		from, to, text := d.node(focus.Layer, i), d.node(focus.Layer+1, focus.Unit), brief(weight)
		at := from.Add(to.Sub(from).Mul(0.42))
		d.canvas.Fill(canvas.Around(at, mgl32.Vec2{d.canvas.Width(font, text) + 6*u, 1.25 * font.Size}), d.view.Theme.Panel, 4*u)
		d.canvas.Label(font, at, canvas.Centre, d.view.Theme.Accent, text)
	}
}

func brief(value float64) string {
	if math.Abs(value) >= 100 {
		return notation.Significant(value, 3)
	}
	return notation.Style{Digits: 2}.Number(notation.Number(value))
}

// colours is a node's fill, edge and text.
func (d diagram) colours(lit bool) (fill, edge, ink color.NRGBA) {
	t := d.view.Theme
	if lit {
		return t.Accent, t.Accent, t.OnAccent
	}
	return t.Raised, theme.Mix(t.Faint, t.Muted, 0.4), t.Ink
}

func (d diagram) drawNode(at mgl32.Vec2, lit bool, value string) {
	fill, edge, ink := d.colours(lit)
	d.canvas.Disc(at, d.radius, edge)
	d.canvas.Disc(at, 0.92*d.radius, fill)
	d.drawValue(at, ink, value)
}

func (d diagram) drawValue(at mgl32.Vec2, ink color.NRGBA, value string) {
	if d.legible() {
		font := canvas.Font{Face: canvas.Sans, Size: d.radius * min(0.72, 2.8/float32(len([]rune(value))))}
		d.canvas.Label(font, at, canvas.Centre, ink, value)
	}
}

func (d diagram) drawName(at mgl32.Vec2, align float32, name string) {
	if d.legible() {
		d.canvas.Label(d.nameFont(), at, align, d.view.Theme.Muted, name)
	}
}

func (d diagram) drawInputs() {
	names := d.view.Lesson.Scene.Network.Inputs
	for i, x := range d.step().Pass.Input {
		at := d.node(0, i)
		d.drawNode(at, d.step().Focus.Part == lesson.Inputs, brief(x))
		if len(names) > 0 {
			d.drawName(at.Sub(mgl32.Vec2{d.radius + 7*d.view.Layout.unit, 0}), canvas.Right, d.short(names[i]))
		}
	}
}

// drawLayer shows each unit's activation once the lesson has come to it.
func (d diagram) drawLayer(l int) {
	step, scene := d.step(), d.view.Lesson.Scene
	names, clearance := scene.Network.Layers[l].Units, d.radius+11*d.view.Layout.unit
	for unit, a := range step.Pass.Layers[l].A {
		at, value := d.node(l+1, unit), ""
		if l < step.Known {
			value = brief(a)
		}
		summing := d.focused(lesson.Weights, l, unit) && step.Focus.Unit == unit
		compared := step.Focus.Part == lesson.Target && l == len(d.network.Layers)-1
		d.drawNode(at, d.focused(lesson.Units, l, unit) && d.busy(l, unit, nn.Bias) || summing || compared, value)

		// Only above and below the column is there room for a name.
		if len(d.network.Layers) == 2 && l == 0 && len(names) > 0 && len(names) <= 2 {
			corner := at.Add(mgl32.Vec2{-d.radius, clearance * float32(2*unit-1)})
			d.drawName(corner, canvas.Left, d.canvas.Shorten(d.nameFont(), names[unit], d.area.Max[0]-corner[0]))
		}
	}
}

func (d diagram) drawTargets() {
	u, targets, lit := d.view.Layout.unit, d.step().Pass.Target, d.step().Focus.Part == lesson.Target
	fill, edge, ink := d.colours(lit)
	var output, target mgl32.Vec2
	for unit, y := range targets {
		output = d.node(len(d.network.Layers), unit)
		target = mgl32.Vec2{d.area.Max[0] - d.radius - 2*u, output[1]}
		for x := output[0] + d.radius + 3*u; x < target[0]-d.radius-3*u; x += 7 * u {
			d.canvas.Line(edge, 1.5*u, mgl32.Vec2{x, output[1]}, mgl32.Vec2{x + 4*u, output[1]})
		}
		d.canvas.Card(canvas.Around(target, mgl32.Vec2{1.8 * d.radius, 1.8 * d.radius}), fill, edge, 0.3*d.radius, 0.08*d.radius)
		d.drawValue(target, ink, brief(y))
	}
	if len(targets) > 1 || !d.legible() {
		return
	}
	scene, offset := d.view.Lesson.Scene, mgl32.Vec2{0, d.radius + 11*u}
	d.canvas.Label(d.font(canvas.Italic, 18), output.Sub(offset.Mul(1.1)), canvas.Centre, d.view.Theme.Ink, "ŷ")
	d.canvas.Label(d.font(canvas.Italic, 18), target.Sub(offset.Mul(1.1)), canvas.Centre, d.view.Theme.Ink, "y")
	if outcome := lesson.Outcome(scene, targets); outcome != nil {
		d.drawName(output.Add(offset), canvas.Centre, d.canvas.Shorten(d.nameFont(), scene.Network.Outcomes[1]+"?", 3*d.radius))
		d.drawName(target.Add(offset), canvas.Centre, d.canvas.Shorten(d.nameFont(), outcome[0], 3*d.radius))
	}
}
