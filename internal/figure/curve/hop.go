package curve

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// hop is the way from one step's mark to the next, on screen. It arches over the curve, and is straight across a
// valley, where an arch would seem to gain height.
type hop struct {
	from, to point
	// arch leads from the middle of the chord to the middle of the way.
	arch point
}

func (d *Drawing) newHop(from, to point) hop {
	from, to = d.nearer(from), d.nearer(to)
	h := hop{from: from, to: to}
	dx, dy := to[0]-from[0], to[1]-from[1]
	length := math.Hypot(dx, dy)
	if !(length > 0) {
		return h
	}
	upwards := point{dy / length * math.Copysign(1, dx), -math.Abs(dx) / length}
	rise := min(0.27*length, 44*float64(d.pen.Unit))
	middle := h.at(0.5)
	value := d.valueAt(middle[0])
	// The chord is so far above the curve, at right angles.
	if gap := (d.at(value, d.height(value))[1] - middle[1]) * -upwards[1]; !math.IsNaN(gap) {
		rise = min(max(rise-1.5*max(gap, 0)-min(gap, 0), 0), float64(d.area.H())/2)
	}
	h.arch = point{rise * upwards[0], rise * upwards[1]}
	return h
}

// nearer brings a point that is far outside the frame closer along each axis by itself. The true way to one that is
// far higher than it is aside would be upright, and hide which way the step went.
func (c *Chart) nearer(p point) point {
	around := c.frame.Inset(-c.frame.W()/4, -c.frame.H()/4)
	for i := range p {
		p[i] = min(max(p[i], float64(around.Min[i])), float64(around.Max[i]))
	}
	return p
}

// valueAt returns the value along the level axis at a pixel's x.
func (c *Chart) valueAt(x float64) float64 {
	return c.along.Value((x - float64(c.area.Min[0])) / float64(c.area.W()))
}

func (h hop) length() float64 { return math.Hypot(h.to[0]-h.from[0], h.to[1]-h.from[1]) }

// at returns the point a share of the way along.
func (h hop) at(share float64) (p point) {
	for i := range p {
		p[i] = h.from[i] + (h.to[i]-h.from[i])*share + 4*share*(1-share)*h.arch[i]
	}
	return p
}

// within returns the first part of the hop that is in a rectangle, up to a share of the way, and whether it is cut
// off at its end.
func (h hop) within(r draw.Rect, share float64) (line []mgl32.Vec2, cut bool) {
	const pieces = 20
	for i := range pieces {
		from, to := h.at(share*float64(i)/pieces), h.at(share*float64(i+1)/pieces)
		enter, leave := clip(r, from, to)
		if !(enter <= leave) {
			continue
		}
		piece := hop{from: from, to: to}
		if line == nil {
			line = append(line, piece.at(enter).pixel())
		}
		line = append(line, piece.at(leave).pixel())
		if leave < 1 {
			return line, true
		}
	}
	return line, false
}

// clip returns the shares of a segment at which it enters a rectangle and leaves it, by Liang and Barsky's method.
// The first is the larger if it misses.
func clip(r draw.Rect, from, to point) (enter, leave float64) {
	leave = 1
	for i := range from {
		low, high := float64(r.Min[i])-from[i], float64(r.Max[i])-from[i]
		way := to[i] - from[i]
		switch {
		case way > 0:
			enter, leave = max(enter, low/way), min(leave, high/way)
		case way < 0:
			enter, leave = max(enter, high/way), min(leave, low/way)
		case way != 0 || low > 0 || high < 0: // which takes in NaN
			return 1, 0
		}
	}
	return enter, leave
}

// shortened returns a line without its last so many pixels, and the direction from its new end to the old one.
func shortened(line []mgl32.Vec2, by float32) (rest []mgl32.Vec2, heading mgl32.Vec2) {
	end := line[len(line)-1]
	for i := len(line) - 2; i >= 0; i-- {
		far, near := line[i].Sub(end).Len(), line[i+1].Sub(end).Len()
		if far > by {
			at := line[i+1].Add(line[i].Sub(line[i+1]).Mul((by - near) / (far - near)))
			return append(line[:i+1:i+1], at), end.Sub(at).Normalize()
		}
	}
	return nil, mgl32.Vec2{}
}
