package curve

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
)

// ballRadius is in units.
const ballRadius = 14

// ball is a path's mark at the present step.
type ball struct {
	pen.Ball
	path int
	// off says that it runs at a height of its own, over or under the section.
	off bool
	// leaving is the direction in which it has left the frame, at whose edge it waits. It is zero otherwise.
	leaving mgl32.Vec2
}

// placeBalls finds each ball's place. One that the selected ball or another would cover stands on top of that.
func (d *Drawing) placeBalls() {
	for _, path := range slices.Backward(d.state.Order) {
		if d.isOff(path) && path != d.state.Selected {
			continue
		}
		b, found := d.ballOf(path)
		covered := func(other ball) bool { return other.At.Sub(b.At).Len() < 0.9*b.Radius }
		for found && !b.off && slices.ContainsFunc(d.balls, covered) && b.At[1]-3*b.Radius > d.frame.Min[1] {
			b.At[1] -= 1.7 * b.Radius
		}
		if found {
			d.balls = slices.Insert(d.balls, 0, b)
			d.placer.Take(draw.Around(b.At, mgl32.Vec2{b.Radius, b.Radius}.Mul(2)))
		}
	}
}

// ballOf rests a ball on the curve, or between two steps of a function of one variable has it on its hop.
func (d *Drawing) ballOf(path int) (b ball, found bool) {
	run, step := d.Plot.Paths[path], d.reached(path)
	b = ball{Ball: d.Plot.Ball(path, mgl32.Vec2{}, ballRadius*d.pen.Unit), path: path}
	whole, share := math.Modf(step)
	here := run.Ball(step)
	b.off = d.isOff(path)
	at, lift := d.place(here), d.normalAt(here)
	if !d.isSection() && share > 0 {
		from, to := run.Points[int(whole)], run.Points[int(whole)+1]
		at = d.newHop(d.place(from), d.place(to)).at(share)
		lift = d.normalAt(from).Mul(float32(1 - share)).Add(d.normalAt(to).Mul(float32(share)))
	}
	if !d.holds(at) {
		return d.waiting(b, step)
	}
	b.At = at.pixel()
	if !b.off {
		b.At = b.At.Add(lift.Mul(b.Radius + 2*d.pen.Unit))
	}
	return b, true
}

// normalAt returns the direction on screen at right angles to the curve, upwards.
func (d *Drawing) normalAt(p plot.Point) mgl32.Vec2 {
	direction, found := d.directionAt(p.Values()[d.axis()])
	if !found {
		return mgl32.Vec2{0, -1}
	}
	return mgl32.Vec2{direction[1], -direction[0]}
}

// waiting puts a ball where its path last left the frame. It reports false if that never was inside.
func (d *Drawing) waiting(b ball, step float64) (_ ball, found bool) {
	run := d.Plot.Paths[b.path]
	for _, from := range slices.Backward(stepsUpTo(int(math.Ceil(step)) - 1)) {
		h := hop{from: d.place(run.Points[from]), to: d.place(run.Points[from+1])}
		if !d.holds(h.from) {
			continue
		}
		if !b.off {
			h = d.newHop(h.from, h.to)
		}
		line, _ := h.within(d.frame, 1)
		if len(line) < 2 {
			break
		}
		rest, heading := shortened(line, b.Radius+15*d.pen.Unit)
		b.At, b.leaving = line[0], heading
		if rest != nil {
			b.At = rest[len(rest)-1]
		}
		return b, true
	}
	return b, false
}

func (d *Drawing) drawBalls() {
	p, u := d.pen, d.pen.Unit
	for _, b := range d.balls {
		if b.leaving != (mgl32.Vec2{}) {
			p.Arrowhead(b.At.Add(b.leaving.Mul(b.Radius+15*u)), b.leaving, 13*u, d.strong(b.Number).Line)
		}
		if !b.off {
			p.Ball(b.Ball)
			continue
		}
		p.Disc(b.At, b.Radius-u, d.strong(b.Number).Line)
		p.Disc(b.At, b.Radius-3.2*u, p.Theme.Background)
		p.BallNumber(b.Ball, p.Theme.Ink)
	}
}
