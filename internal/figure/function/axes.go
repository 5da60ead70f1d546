package function

import (
	"cmp"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/pen"
	"errorscape/internal/teach/notation"
)

// The sizes of the axes' type, and the room of their words, in units.
const (
	tickSize = 14
	nameSize = 20
	nameRoom = 24
	footRoom = 20 + nameRoom
)

// InputName returns what the panel calls an input, given its name if it has one.
func InputName(name string, index int) string { return cmp.Or(name, "x"+strconv.Itoa(index+1)) }

func (s *Subject) axisNames() (x, y string) {
	name := func(axis int) string { return InputName(s.data.Inputs[s.inputs[axis]].Name, s.inputs[axis]) }
	if !s.hasOneInput() {
		return name(0), name(1)
	}
	x = cmp.Or(s.data.Inputs[0].Name, "Input")
	switch {
	case !s.classifies():
		return x, s.targetName()
	case s.task.Loss.Softmax || s.task.Loss.SkipsSigmoid:
		return x, "Probability"
	}
	return x, "Output"
}

func (s *Subject) targetName() string { return cmp.Or(s.data.Targets[0].Name, "Output") }

// leftRoom returns the pixels that the y axis's words take.
func leftRoom(p pen.Pen, chart Chart) float32 {
	return p.Widest(p.Font(draw.Sans, p.Either(tickSize, pen.TickSize)), axes.TickTexts(chart.Y)) + (nameRoom+10)*p.Unit
}

// drawGrid rules a chart at its ticks.
func drawGrid(p pen.Pen, chart Chart) {
	area := chart.Area
	for _, tick := range chart.Y.Ticks() {
		p.Rule(area.Min[0], chart.Pixel(chart.X.Lo, tick)[1]-p.Unit/2, area.W())
	}
	for _, tick := range chart.X.Ticks() {
		x := chart.Pixel(tick, chart.Y.Lo)[0] - p.Unit/2
		p.Fill(draw.XYWH(x, area.Min[1], p.Unit, area.H()).Snapped(), p.Theme.Rule, 0)
	}
}

// drawAxes frames a chart, and keeps its labels within bounds.
func (s *Subject) drawAxes(p pen.Pen, chart Chart, bounds draw.Rect) {
	u, area := p.Unit, chart.Area
	font := p.Font(draw.Sans, p.Either(tickSize, pen.TickSize))
	drawFrame(p, area, p.Theme.Axis)
	placer := pen.Placer{Bounds: bounds, Gap: 3 * u}
	tick := func(at, outwards mgl32.Vec2, distance, align float32, text string) {
		p.Line(p.Theme.Axis, u, at, at.Add(outwards.Mul(4*u)))
		at = at.Add(outwards.Mul(distance * u))
		width := p.Width(font, text)
		if placer.Claim(draw.XYWH(at[0]-align*width, at[1]-font.CapHeight()/2, width, font.CapHeight())) {
			p.Label(font, at, align, p.Theme.Muted, text)
		}
	}
	for _, x := range chart.X.Ticks() {
		tick(chart.Pixel(x, chart.Y.Lo), mgl32.Vec2{0, 1}, 14, draw.Centre, axes.TickText(chart.X, x))
	}
	for _, y := range chart.Y.Ticks() {
		tick(chart.Pixel(chart.X.Lo, y), mgl32.Vec2{-1, 0}, 7, draw.Right, axes.TickText(chart.Y, y))
	}

	xName, yName := s.axisNames()
	drawName(p, xName, mgl32.Vec2{area.Centre()[0], area.Max[1] + (footRoom-nameRoom/2)*u}, area.W(), false)
	left := area.Min[0] - leftRoom(p, chart) + (nameRoom/2-2)*u
	drawName(p, yName, mgl32.Vec2{left, area.Centre()[1]}, area.H(), true)
}

// drawName centres an axis's name on a point. Words run along an upright axis, and a symbol stays level.
func drawName(p pen.Pen, name string, centre mgl32.Vec2, length float32, upright bool) {
	node := notation.Label(name)
	box := p.Setter(nameSize).Name(node, mgl32.Vec2{length, 0}, draw.Centre)
	direction := mgl32.Vec2{1, 0}
	if _, isWords := node.(notation.Word); isWords && upright {
		direction = mgl32.Vec2{0, -1}
	}
	p.Turned(centre, direction, func() { box.DrawFrom(box.Size().Mul(-0.5)) })
}
