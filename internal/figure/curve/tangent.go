package curve

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// tangent is the line that touches the curve at the selected ball.
type tangent struct {
	at, direction mgl32.Vec2
	// reach is half its length, in pixels.
	reach float32
	// value is its place along the level axis.
	value, slope float64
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
	place := d.at(value, height)
	if !d.holds(place) {
		return t, false
	}
	t.at, t.value = place.pixel(), value
	t.slope = d.state.Section.Slope(value)
	t.reach = min(0.2*d.area.W(), 0.36*d.area.H())
	t.direction, found = d.directionOf(value, height, t.slope)
	return t, found
}

func (t tangent) ends() (left, right mgl32.Vec2) {
	return t.at.Sub(t.direction.Mul(t.reach)), t.at.Add(t.direction.Mul(t.reach))
}

// nearest returns its point that is nearest to a pixel.
func (t tangent) nearest(pixel mgl32.Vec2) mgl32.Vec2 {
	return t.at.Add(t.direction.Mul(mgl32.Clamp(pixel.Sub(t.at).Dot(t.direction), -t.reach, t.reach)))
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
	d.pen.Line(d.pen.Theme.Tangent, 3.2*d.pen.Unit, left, right)
	d.keepOff(left, right)
}
