package curve

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/teach/notation"
)

// tangent is the line that touches the curve at the selected ball.
type tangent struct {
	at, direction mgl32.Vec2
	// reach is half its length, in pixels.
	reach float32
	slope float64
}

// directionAt returns that of the curve on screen, to the right. On a log scale it is not the slope's own.
func (d *Drawing) directionAt(value float64) (direction mgl32.Vec2, found bool) {
	nudge := 1e-6 * (d.along.Hi - d.along.Lo)
	return d.directionOf(value, d.height(value), (d.height(value+nudge)-d.height(value-nudge))/(2*nudge))
}

func (d *Drawing) directionOf(value, height, slope float64) (direction mgl32.Vec2, found bool) {
	nudge := 1e-6 * (d.along.Hi - d.along.Lo)
	if d.up.Log { // so that the height changes by a small part of itself
		nudge = min(nudge, 1e-3*max(math.Abs(height), d.up.Knee)/math.Abs(slope))
	}
	dx := nudge / (d.along.Hi - d.along.Lo) * float64(d.area.W())
	dy := d.at(value, height+slope*nudge)[1] - d.at(value, height)[1]
	length := math.Hypot(dx, dy)
	return point{dx / length, dy / length}.pixel(), length > 0 && !math.IsInf(length, 0)
}

// tangent stays at the place that a ball has hopped from until it lands, since that slope is what moves it.
func (d *Drawing) tangent() (t tangent, found bool) {
	path := d.state.Selected
	if !slices.Contains(d.state.Order, path) {
		return t, false
	}
	step := d.reached(path)
	if !d.isSection() {
		step = math.Floor(step)
	}
	value := d.Plot.Paths[path].Ball(step).Values()[d.axis()]
	height := d.height(value)
	t.at = d.at(value, height).pixel()
	if !d.frame.Contains(t.at) {
		return t, false
	}
	t.slope = d.state.Section.Slope(value)
	t.reach = min(0.2*d.area.W(), 0.36*d.area.H())
	t.direction, found = d.directionOf(value, height, t.slope)
	return t, found
}

func (t tangent) ends() (left, right mgl32.Vec2) {
	return t.at.Sub(t.direction.Mul(t.reach)), t.at.Add(t.direction.Mul(t.reach))
}

// drawDrop joins the ball's place to the level axis, and to the ball itself if that runs at a height of its own.
func (d *Drawing) drawDrop(t tangent) {
	top := t.at
	if b := d.balls; len(b) > 0 && b[len(b)-1].path == d.state.Selected && b[len(b)-1].off {
		top[1] = min(top[1], b[len(b)-1].At[1])
	}
	d.dashed(d.pen.Theme.Axis, top, mgl32.Vec2{top[0], d.frame.Max[1]})
}

func (d *Drawing) drawTangent(t tangent) {
	left, right := t.ends()
	d.pen.Line(d.pen.Theme.Tangent, 2.4*d.pen.Unit, left, right)
	d.keepOff(left, right)
}

// slopeName is the partial derivative of a section whose names are symbols, and otherwise a word.
func (c *Chart) slopeName() notation.Node {
	names := c.Plot.AxisNames
	_, shortHeight := c.name(2)
	_, shortAxis := c.name(c.axis())
	_, axisIsWord := names[c.axis()].(notation.Word)
	if !c.isSection() || !shortHeight || !shortAxis || axisIsWord {
		return notation.Word("slope")
	}
	return notation.Row{notation.Word("∂"), names[2], notation.Word("/∂"), names[c.axis()]}
}

// drawSlope writes the tangent's slope in the nearest free place beside it.
func (d *Drawing) drawSlope(t tangent) {
	p, u := d.pen, d.pen.Unit
	setter := p.Setter(20)
	setter.Ink = p.Theme.Tangent
	words := setter.Set(notation.Row{d.slopeName(), notation.Equals, notation.Word(notation.Significant(t.slope, 4))})
	size := words.Size().Add(mgl32.Vec2{8 * u, 6 * u})
	below := mgl32.Vec2{-t.direction[1], t.direction[0]}
	uphill := float32(math.Copysign(1, t.slope))
	for _, distance := range []float32{7, 24, 48, 80, 130} {
		for _, along := range []float32{0.75, -0.75, 0.45, -0.45, 1.1, -1.1, 0} {
			for _, side := range []float32{1, -1} {
				outward := below.Mul(side)
				card := draw.Beyond(t.at.Add(t.direction.Mul(along*uphill*t.reach)).Add(outward.Mul(distance*u)),
					outward, size)
				if d.placer.Claim(card) {
					d.ground(card)
					words.DrawFrom(card.Centre().Sub(words.Size().Mul(0.5)))
					return
				}
			}
		}
	}
	// A curve that fills the frame leaves no free place, and gives way.
	card := draw.XYWH(d.frame.Centre()[0]-size[0]/2, d.frame.Min[1], size[0], size[1])
	d.placer.Take(card)
	d.ground(card)
	words.DrawFrom(card.Centre().Sub(words.Size().Mul(0.5)))
}

// ground keeps the grid from running through some words, unless the picture has no ground of its own.
func (c *Chart) ground(r draw.Rect) {
	if !c.Picture.Transparent {
		c.pen.Fill(r, c.pen.Theme.Background, 4*c.pen.Unit)
	}
}
