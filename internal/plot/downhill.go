package plot

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// arrow points downhill from its middle, in the box's units.
type arrow struct {
	middle, heading mgl32.Vec2
	slope           float64
}

// Downhill returns a field of arrows against the gradient, draped on the terrain, as segments.
// An arrow's length grows with the root of the slope, up to that of a steep one.
func (t *Terrain) Downhill(surface Surface) (segments [][2]mgl32.Vec4) {
	spacing := 2 / float32(min(max(surface.Affordable(3e6), 5), 17))
	arrows := t.arrows(surface, spacing)
	var slopes []float64
	for _, a := range arrows {
		slopes = append(slopes, a.slope)
	}
	slices.Sort(slopes)
	for _, a := range arrows {
		length := 0.7 * spacing * float32(math.Sqrt(min(a.slope/quantile(slopes, 0.9), 1)))
		half := a.heading.Mul(length / 2)
		tip := a.middle.Add(half)
		barb := a.heading.Mul(min(0.5*length, 0.022))
		wing := mgl32.Vec2{-barb[1], barb[0]}.Mul(0.5)
		segments = t.drape(segments, a.middle.Sub(half), tip, 4)
		segments = t.drape(segments, tip.Sub(barb).Add(wing), tip, 1)
		segments = t.drape(segments, tip.Sub(barb).Sub(wing), tip, 1)
	}
	return segments
}

// arrows has one for each cell of a lattice of about some spacing in which the surface slopes.
func (b *Box) arrows(surface Surface, spacing float32) (arrows []arrow) {
	if !surface.differentiable() {
		return nil
	}
	objective := surface.objective
	function := objective.Function.NewFunction()
	params := slices.Clone(objective.Params)
	gradient := make([]float64, len(params))
	cells := func(axis int) int { return max(int(2*b.Half[axis]/spacing+0.5), 1) }
	share := func(axis, cell int) float32 { return (float32(cell) + 0.5) / float32(cells(axis)) }
	for i := range cells(0) * cells(1) {
		middle := b.AtShares(mgl32.Vec2{share(0, i%cells(0)), share(1, i/cells(0))})
		params[objective.X], params[objective.Y] = b.Locate(middle.Vec3(0))
		function.Gradient(gradient, params)
		gx, gy := gradient[objective.X], gradient[objective.Y]
		if slope := math.Hypot(gx, gy); slope > 0 && !notFinite(slope) {
			heading, _ := b.Heading(-gx, -gy)
			arrows = append(arrows, arrow{middle, heading, slope})
		}
	}
	return arrows
}

// drape appends a straight line in so many pieces, each of which lies on the terrain.
func (t *Terrain) drape(segments [][2]mgl32.Vec4, from, to mgl32.Vec2, pieces int) [][2]mgl32.Vec4 {
	point := func(piece int) mgl32.Vec3 {
		at := from.Add(to.Sub(from).Mul(float32(piece) / float32(pieces)))
		return at.Vec3(t.Elevation(at[0], at[1]))
	}
	for piece := range pieces {
		if a, b := point(piece), point(piece+1); t.holds(a) && t.holds(b) {
			segments = append(segments, [2]mgl32.Vec4{a.Vec4(0), b.Vec4(0)})
		}
	}
	return segments
}
