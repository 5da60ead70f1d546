package locator

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/figure/overlay"
	"errorscape/internal/plot"
)

// heightAxis follows 0 for x and 1 for y.
const heightAxis = 2

// line is where x, y or the height has a value: a coordinate line or a contour.
type line struct {
	axis  int
	value float64
}

// ground is a surface in its box. Its heights are float64, without which a contour on a gentle slope would stray.
type ground struct {
	*plot.Terrain
	level func(shares [2]float64) float64
}

func newGround(c *overlay.Context) ground {
	return ground{&c.Mesh.Terrain, c.Mesh.Terrain.NewLevelFunc()}
}

// sample is a point of the ground, with its position in the box.
type sample struct {
	plot.Point
	at mgl32.Vec3
}

// sample stays level beyond the box.
func (g ground) sample(x, y float64) sample {
	shares := [2]float64{g.X.Fraction(x), g.Y.Fraction(y)}
	level := g.level([2]float64{min(max(shares[0], 0), 1), min(max(shares[1], 0), 1)})
	place := g.AtShares(mgl32.Vec2{float32(shares[0]), float32(shares[1])})
	return sample{plot.Point{X: x, Y: y, Loss: g.Z.Value(level)}, place.Vec3(float32(level * plot.BoxHeight))}
}

func (g ground) sampleAt(place mgl32.Vec2) sample { return g.sample(g.Locate(place.Vec3(0))) }

// drawn reports whether a sample is on a part of the surface that is neither a hole nor cut off.
func (g ground) drawn(s sample) bool {
	return g.Covers(s.Point) && s.at[2] >= g.Floor() && s.at[2] <= g.Ceiling()
}

// crossing finds a line between a sample below its value and one that is not. It reports false for a contour that is
// not there, because the height leaps over it.
func (g ground) crossing(l line, below, above sample) (on sample, found bool) {
	between := func(share float64) sample {
		return g.sample(below.X+share*(above.X-below.X), below.Y+share*(above.Y-below.Y))
	}
	span := above.Values()[l.axis] - below.Values()[l.axis]
	if l.axis == heightAxis {
		const halvings = 7
		for range halvings {
			if middle := between(0.5); middle.Loss < l.value {
				below = middle
			} else {
				above = middle
			}
		}
	}
	from, to := below.Values()[l.axis], above.Values()[l.axis]
	on = between((l.value - from) / (to - from))
	return on, math.Abs(on.Values()[l.axis]-l.value) <= 1e-3*span && g.drawn(on)
}

// follow goes about a length along a line, in box units. A negative length goes the other way.
func (g ground) follow(l line, from sample, length float32) sample {
	place := from.at.Vec2()
	if l.axis != heightAxis {
		place[1-l.axis] += length
		return g.sampleAt(place)
	}
	nudge := mgl32.Abs(length) / 2
	rise := func(step mgl32.Vec2) float64 {
		return g.sampleAt(place.Add(step)).Loss - g.sampleAt(place.Sub(step)).Loss
	}
	alongX, alongY := rise(mgl32.Vec2{nudge, 0}), rise(mgl32.Vec2{0, nudge})
	steepest := math.Hypot(alongX, alongY)
	if !(steepest > 0) {
		return from
	}
	uphill := mgl32.Vec2{float32(alongX / steepest), float32(alongY / steepest)}
	place = place.Add(mgl32.Vec2{-uphill[1], uphill[0]}.Mul(length))
	// One step of Newton's method leads back onto the contour.
	stray := float32((g.sampleAt(place).Loss - l.value) / steepest)
	if !(mgl32.Abs(stray) < 1) {
		return from
	}
	return g.sampleAt(place.Sub(uphill.Mul(2 * nudge * stray)))
}
