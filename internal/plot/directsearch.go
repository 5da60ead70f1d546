package plot

import (
	"math"

	"errorscape/internal/source"
)

// directSearch finds a minimum in the plane from heights alone, by the method of Hooke and Jeeves. It steps along the
// axes, so the creases of an L1 penalty do not stall it.
type directSearch struct {
	height source.HeightFunc
	// stride is the length of the first steps along x and along y.
	stride [2]float64
}

func (d directSearch) at(x, y float64) Point { return Point{X: x, Y: y, Loss: d.height(x, y)} }

// from reports false unless it comes to a point that is lower than all around it.
func (d directSearch) from(x, y float64) (minimum Point, found bool) {
	const mostRounds, finest = 400, 1e-7
	best := d.at(x, y)
	before := best
	share := 1.0
	for range mostRounds {
		next := d.explore(d.at(2*best.X-before.X, 2*best.Y-before.Y), share)
		switch {
		case next.Loss < best.Loss:
			before, best = best, next
		case before != best:
			before = best
		case share > finest:
			share /= 4
		default:
			best = d.snapped(best)
			return best, d.isEnclosed(best)
		}
	}
	return best, false
}

// explore takes a share of a stride along each axis in turn, if that leads down.
func (d directSearch) explore(best Point, share float64) Point {
	dx, dy := share*d.stride[0], share*d.stride[1]
	for _, move := range [4][2]float64{{dx, 0}, {-dx, 0}, {0, dy}, {0, -dy}} {
		if next := d.at(best.X+move[0], best.Y+move[1]); next.Loss < best.Loss {
			best = next
		}
	}
	return best
}

// snapped puts a point on an axis from which the search cannot tell it.
func (d directSearch) snapped(p Point) Point {
	const share = 1e-5
	if math.Abs(p.X) < share*d.stride[0] {
		p.X = 0
	}
	if math.Abs(p.Y) < share*d.stride[1] {
		p.Y = 0
	}
	return d.at(p.X, p.Y)
}

func (d directSearch) isEnclosed(p Point) bool {
	const directions, share = 32, 0.1
	for i := range directions {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / directions)
		if !(d.height(p.X+share*cos*d.stride[0], p.Y+share*sin*d.stride[1]) > p.Loss) {
			return false
		}
	}
	return true
}
