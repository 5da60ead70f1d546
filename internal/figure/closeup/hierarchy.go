package closeup

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"errorscape/internal/plot"
)

// side is the cells along each side of the lattice on which all vertices lie. A cell is far smaller than any pixel.
const side = 1 << 26

// sample is the surface at one place. Its lengths are in the box's units.
type sample struct {
	place mgl64.Vec2
	// height is NaN in a hole.
	height float64
	slope  mgl64.Vec2
}

func (s *sample) inHole() bool { return math.IsNaN(s.height) }

// vertex is the middle of a diamond: two right triangles with one long side, which it halves.
type vertex struct {
	sample
	// sampled reports that the height and the slope have been computed.
	sampled bool
	at      image.Point
	// ring is the diamond's corners, anticlockwise. The long side joins the even ones. The odd ones are the vertex's
	// parents, of which one is nil on the plot's edge.
	ring [4]*vertex
	// children halve the sides from each corner to the next. They are made when first needed.
	children [4]*vertex
	// diamond is valid once measured.
	diamond  diamond
	measured bool

	use
}

// step is how far the diamond reaches from its middle along x and y, in cells.
func (v *vertex) step() int {
	both := v.at.X | v.at.Y | side
	return both & -both
}

// halvesDiagonal reports whether the diamond is an upright square. Otherwise it stands on a corner.
func (v *vertex) halvesDiagonal() bool { return v.at.X&v.at.Y&v.step() != 0 }

// hierarchy is the vertices of a terrain that have been needed so far.
type hierarchy struct {
	terrain  *plot.Terrain
	level    func(at [2]float64) float64
	half     mgl64.Vec2
	bounds   pyramid
	vertices map[image.Point]*vertex
	// breaks has those that have been looked for, by the ends of their sides. One that was not found is nil.
	breaks map[[2]*vertex]*sideBreak
	// pass counts the choices of vertices.
	pass int
}

func newHierarchy(terrain *plot.Terrain) *hierarchy {
	return &hierarchy{
		terrain:  terrain,
		level:    terrain.NewLevelFunc(),
		half:     mgl64.Vec2{float64(terrain.Half[0]), float64(terrain.Half[1])},
		bounds:   newPyramid(terrain),
		vertices: map[image.Point]*vertex{},
		breaks:   map[[2]*vertex]*sideBreak{},
	}
}

// root returns the vertex in the middle of the plot, whose ring is the plot's corners.
func (h *hierarchy) root() *vertex { return h.vertexAt(image.Pt(side/2, side/2)) }

// vertexAt returns nil outside the plot.
func (h *hierarchy) vertexAt(at image.Point) *vertex {
	if uint(at.X) > side || uint(at.Y) > side {
		return nil
	}
	if known := h.vertices[at]; known != nil {
		return known
	}
	v := &vertex{at: at}
	v.place = mgl64.Vec2{h.half[0] * (2*float64(at.X)/side - 1), h.half[1] * (2*float64(at.Y)/side - 1)}
	h.vertices[at] = v
	if v.step() == side { // a corner of the plot has no diamond
		return v
	}
	towards := v.longSide()
	for i := range v.ring {
		v.ring[i] = h.vertexAt(at.Add(towards))
		towards = image.Pt(-towards.Y, towards.X)
	}
	return v
}

// longSide returns the way from a vertex to one end of the side that it halves.
func (v *vertex) longSide() image.Point {
	step := v.step()
	switch {
	case v.halvesDiagonal(): // the diagonals take turns, so that four meet in the middle of the square around them
		return image.Pt(step, step-(v.at.X^v.at.Y)&(2*step))
	case v.at.X&step != 0:
		return image.Pt(step, 0)
	}
	return image.Pt(0, step)
}

// child returns the vertex that halves a side of a diamond, or nil if that side is outside the plot.
func (h *hierarchy) child(v *vertex, side int) *vertex {
	from, to := v.ring[side], v.ring[(side+1)%4]
	if v.children[side] == nil && from != nil && to != nil {
		v.children[side] = h.vertexAt(from.at.Add(to.at).Div(2))
	}
	return v.children[side]
}

// sampleAt computes a vertex's height and slope, unless that has been done.
func (h *hierarchy) sampleAt(v *vertex) *sample {
	if v.sampled {
		return &v.sample
	}
	v.sampled = true
	v.height = h.heightAt(v.place)
	for axis := range v.slope {
		v.slope[axis] = h.slopeAt(&v.sample, axis)
	}
	return &v.sample
}

func (h *hierarchy) heightAt(place mgl64.Vec2) float64 {
	return plot.BoxHeight * h.level([2]float64{0.5 + place[0]/(2*h.half[0]), 0.5 + place[1]/(2*h.half[1])})
}

// slopeAt is a difference along an axis, over a tenth of a pixel at 1000×.
// It is taken inwards, unless there is a hole or a cliff that way.
func (h *hierarchy) slopeAt(s *sample, axis int) float64 {
	if s.inHole() {
		return 0
	}
	along := func(run float64) float64 {
		beside := s.place
		beside[axis] += run
		return (h.heightAt(beside) - s.height) / run
	}
	inwards := -math.Copysign(0x1p-21, s.place[axis])
	slope := along(inwards)
	if math.Abs(slope) < cliffSlope {
		return slope
	}
	if other := along(-inwards); math.Abs(other) < math.Abs(slope) || math.IsNaN(slope) {
		slope = other
	}
	if math.IsNaN(slope) {
		return 0
	}
	return slope
}
