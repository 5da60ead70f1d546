package figure

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/canvas"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

const tickSize = 15

func axisName(names *lesson.Names, axis scene.Axis, p nn.Parameter) notation.Node {
	if axis.Label != "" {
		return notation.Label(axis.Label)
	}
	return names.Parameter(p)
}

// axisNames is the names of x, y and the height. A parameter or a variable that has no label is set as its symbol.
func axisNames(names *lesson.Names, land *plot.Landscape) (set [3]notation.Node) {
	s := land.Scene
	var symbols [3]notation.Node
	switch {
	case s.HasFormula():
		symbols = s.Formula().Symbols()
	case s.Surface.X.Parameter != "":
		x, y := s.Plane()
		if names == nil { // as for a model
			names = lesson.NewNames(s)
		}
		symbols[0], symbols[1] = names.Parameter(x), names.Parameter(y)
	}
	labels := [3]string{s.Surface.X.Label, s.Surface.Y.Label, s.Surface.Z.Label}
	for axis, name := range land.AxisNames() {
		set[axis] = symbols[axis]
		if labels[axis] != "" || symbols[axis] == nil {
			set[axis] = notation.Label(name)
		}
	}
	if s.Surface.Pattern != 0 {
		set[2] = names.Loss(s.Surface.Pattern - 1)
	}
	return set
}

// edge is an edge of the box on screen.
type edge struct {
	// world is its low end.
	world    mgl32.Vec3
	from, to mgl32.Vec2
	outward  mgl32.Vec2
}

func (e edge) middle() mgl32.Vec2 { return e.from.Add(e.to).Mul(0.5) }

func (e edge) continues(other edge) bool {
	return min(e.from.Sub(other.from).Len(), e.from.Sub(other.to).Len()) < 1 && e.outward.Dot(other.outward) > 0.985
}

// labelledEdge chooses the edge that carries an axis. It is on the box's outline,
// so its labels never lie on the surface: along the floor if it can be, and on the
// left, but not where it would seem to continue one of the others.
func (p *Painter) labelledEdge(view camera.View, axis int, others []edge) (best edge, found bool) {
	centre, _ := view.Project(mgl32.Vec3{0, 0, plot.BoxHeight / 2})
	eye, bestScore := view.Eye(), float32(-math.MaxFloat32)
	for i := range 4 {
		a, b := side{(axis + 1) % 3, i&1 == 1}, side{(axis + 2) % 3, i&2 == 2}
		var e edge
		e.world[axis], e.world[a.axis], e.world[b.axis] = side{axis, false}.position(), a.position(), b.position()
		end := e.world
		end[axis] = side{axis, true}.position()
		from, fromSeen := view.Project(e.world)
		to, toSeen := view.Project(end)
		span := to.Sub(from)
		if a.behind(eye) == b.behind(eye) || !fromSeen || !toSeen || span.Len() < 50*p.layout.Unit {
			continue
		}
		e.from, e.to, e.outward = from, to, mgl32.Vec2{-span[1], span[0]}.Normalize()
		if e.outward.Dot(from.Sub(centre)) < 0 {
			e.outward = e.outward.Mul(-1)
		}
		score := -e.outward[0]
		if axis != 2 {
			score += 2*e.outward[1] - 10*e.world[2]
		}
		if axis == 2 && slices.ContainsFunc(others, e.continues) {
			score -= 3
		}
		if score > bestScore {
			best, bestScore, found = e, score, true
		}
	}
	return best, found
}

// labeller hands out room for labels, and refuses any that would touch something.
type labeller struct {
	bounds canvas.Rect
	taken  []canvas.Rect
	gap    float32
}

func (l *labeller) isFree(r canvas.Rect) bool {
	padded := r.Inset(-l.gap, -l.gap)
	return l.bounds.Encloses(padded) && !slices.ContainsFunc(l.taken, padded.Overlaps)
}

func (l *labeller) claim(r canvas.Rect) bool {
	if !l.isFree(r) {
		return false
	}
	l.taken = append(l.taken, r)
	return true
}

// beyond places a rectangle so that all of it lies past a point, in a direction.
// It also returns how far it then reaches.
func beyond(point, direction, size mgl32.Vec2) (r canvas.Rect, depth float32) {
	depth = mgl32.Abs(direction[0])*size[0] + mgl32.Abs(direction[1])*size[1]
	return canvas.Around(point.Add(direction.Mul(depth/2)), size), depth
}

// plotLabeller hands out the room that the title, the legend, the colour bar and the controls leave.
func (p *Painter) plotLabeller() *labeller {
	l := p.layout
	bounds := l.Figure
	bounds.CutBottom(l.FigureControls.H() + l.Drawer.H())
	return &labeller{bounds: bounds, taken: []canvas.Rect{l.title, l.legend.Rect, l.colourBar, l.caption.Rect, l.column}, gap: 3 * l.Unit}
}

func (p *Painter) drawAxes(view camera.View, room *labeller) {
	var edges []edge
	for axis := range 3 {
		if e, found := p.labelledEdge(view, axis, edges); found {
			edges = append(edges, e)
			p.drawAxis(view, axis, e, room)
		}
	}
}

func (p *Painter) drawAxis(view camera.View, axis int, e edge, room *labeller) {
	u, scale, font := p.layout.Unit, scales(p.figure.Terrain)[axis], p.font(canvas.Sans, tickSize)
	p.Canvas.Line(p.theme.Axis, 1.2*u, e.from, e.to)

	ticks, middle := scale.Ticks(), e.middle()
	labels := make([]canvas.Rect, len(ticks))
	var deepest float32
	for i, tick := range ticks {
		world := e.world
		world[axis] = along(axis, scale, tick)
		at, _ := view.Project(world)
		p.Canvas.Line(p.theme.Axis, 1.2*u, at, at.Add(e.outward.Mul(5*u)))
		size := mgl32.Vec2{p.Canvas.Width(font, valueText(scale, tick, 0)), font.CapHeight()}
		label, depth := beyond(at.Add(e.outward.Mul(10*u)), e.outward, size)
		// A label at a corner leans towards its own axis, so that it is not read as the next one's.
		if inward := middle.Sub(at); min(at.Sub(e.from).Len(), at.Sub(e.to).Len()) < u {
			label = canvas.Around(label.Centre().Add(inward.Normalize().Mul(5*u)), size)
		}
		labels[i], deepest = label, max(deepest, depth)
	}

	p.drawAxisName(axis, e, deepest+10*u, room)
	stride, first := int64(labelStride(labels, room.gap)), int64(0)
	if scale.InSteps() {
		first = int64(math.Ceil(scale.Lo/scale.Step - 1e-9)) // so that 0 keeps its label
	}
	for i, tick := range ticks {
		if (first+int64(i))%stride == 0 && room.claim(labels[i]) {
			p.Canvas.Label(font, labels[i].Centre(), canvas.Centre, p.theme.Muted, valueText(scale, tick, 0))
		}
	}
}

// labelStride is 1 if every tick has room for its label, 2 if every other one has, and so on.
func labelStride(labels []canvas.Rect, gap float32) int {
	stride := 1
	for i := 0; i+stride < len(labels); i++ {
		for i+stride < len(labels) && labels[i].Inset(-gap, -gap).Overlaps(labels[i+stride]) {
			stride++
		}
	}
	return stride
}
