package plot

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Downhill is a field of arrows against the gradient, draped on the terrain, as
// segments. An arrow's length grows with the root of the slope, up to that of a steep one.
func (t *Terrain) Downhill(surface Surface) (segments [][2]mgl32.Vec4) {
	side := min(max(surface.Affordable(3e6), 5), 17)
	function, params, gradient := surface.objective().NewFunction(), slices.Clone(surface.params), make([]float64, len(surface.params))
	type arrow struct {
		middle, heading mgl32.Vec2
		slope           float64
	}
	var arrows []arrow
	var slopes []float64
	for i := range side * side {
		middle := mgl32.Vec2{(2*float32(i%side)+1)/float32(side) - 1, (2*float32(i/side)+1)/float32(side) - 1}
		params[surface.x], params[surface.y] = t.Locate(middle.Vec3(0))
		function.Gradient(gradient, params)
		gx, gy := gradient[surface.x], gradient[surface.y]
		if slope := math.Hypot(gx, gy); slope > 0 && !notFinite(slope) {
			heading, _ := t.Heading(-gx, -gy)
			arrows, slopes = append(arrows, arrow{middle, heading, slope}), append(slopes, slope)
		}
	}
	slices.Sort(slopes)
	drape := func(from, to mgl32.Vec2, pieces int) {
		point := func(piece int) mgl32.Vec3 {
			at := from.Add(to.Sub(from).Mul(float32(piece) / float32(pieces)))
			return at.Vec3(t.elevation(at[0], at[1]))
		}
		for piece := range pieces {
			if a, b := point(piece), point(piece+1); t.holds(a) && t.holds(b) {
				segments = append(segments, [2]mgl32.Vec4{a.Vec4(0), b.Vec4(0)})
			}
		}
	}
	for _, a := range arrows {
		length := 1.4 / float32(side) * float32(math.Sqrt(min(a.slope/share(slopes, 0.9), 1)))
		tip, barb := a.middle.Add(a.heading.Mul(length/2)), a.heading.Mul(min(0.5*length, 0.022))
		wing := mgl32.Vec2{-barb[1], barb[0]}.Mul(0.5)
		drape(a.middle.Sub(a.heading.Mul(length/2)), tip, 4)
		drape(tip.Sub(barb).Add(wing), tip, 1)
		drape(tip.Sub(barb).Sub(wing), tip, 1)
	}
	return segments
}

// Heading is the direction and the length, in the box, of a move along x and y.
func (b *Box) Heading(dx, dy float64) (direction mgl32.Vec2, length float64) {
	dx, dy = 2*dx/(b.X.Hi-b.X.Lo), 2*dy/(b.Y.Hi-b.Y.Lo)
	if length = math.Hypot(dx, dy); !(length > 0) || math.IsInf(length, 0) {
		return direction, 0
	}
	return mgl32.Vec2{float32(dx / length), float32(dy / length)}, length
}
