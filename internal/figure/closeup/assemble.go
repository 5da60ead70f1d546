package closeup

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"errorscape/internal/picture"
	"errorscape/internal/plot"
)

// assembler turns chosen vertices into a mesh.
type assembler struct {
	*hierarchy
	mesh *picture.CloseMesh
	// origin is the mesh's, with a height in place of its level. eye is where the view is from, seen from above.
	origin mgl64.Vec3
	eye    mgl64.Vec2
	torn   bool
}

func (h *hierarchy) assemble(generations [][]*vertex, v *viewer, torn bool) *picture.CloseMesh {
	count := 4
	for _, generation := range generations {
		count += len(generation)
	}
	mesh := &picture.CloseMesh{
		Origin:     h.originOf(generations),
		Points:     make([]mgl32.Vec3, 0, count),
		Quadratics: make([]mgl32.Vec3, 0, count),
		Triangles:  make([]uint32, 0, 6*count),
		Fade:       v.fadeDepths(),
		MostBulge:  4 * v.inside.gap / v.focal,
	}
	a := assembler{hierarchy: h, mesh: mesh, origin: toFloat64(mesh.Origin), eye: toFloat64(v.eye).Vec2(), torn: torn}
	a.origin[2] *= plot.BoxHeight

	root := generations[0][0]
	for _, corner := range root.ring {
		a.addVertex(corner, h.sampleAt(corner))
	}
	for _, generation := range generations {
		for _, chosen := range generation {
			a.addVertex(chosen, h.sampleAt(chosen))
			a.morph(chosen)
		}
	}
	a.addDiamond(root)
	return mesh
}

// originOf returns the place and the level of one of the finest vertices, since those are near the eye.
func (h *hierarchy) originOf(generations [][]*vertex) mgl32.Vec3 {
	finest := h.sampleAt(generations[len(generations)-1][0])
	origin := mgl32.Vec3{float32(finest.place[0]), float32(finest.place[1])}
	if !finest.inHole() {
		origin[2] = float32(finest.height / plot.BoxHeight)
	}
	return origin
}

// addVertex gives a vertex its index. One in a hole is in no triangle, and is left at the origin.
func (a *assembler) addVertex(v *vertex, s *sample) {
	v.index = uint32(len(a.mesh.Points))
	var point, quadratic mgl32.Vec3
	if !s.inHole() {
		offset, rise := s.place.Sub(a.origin.Vec2()), s.height-a.origin[2]
		point = mgl32.Vec3{float32(offset[0]), float32(offset[1]), float32(rise)}
		quadratic = mgl32.Vec3{float32(s.slope[0]), float32(s.slope[1]), float32(rise - s.slope.Dot(offset)/2)}
	}
	a.mesh.Points = append(a.mesh.Points, point)
	a.mesh.Quadratics = append(a.mesh.Quadratics, quadratic)
}

// morph moves a vertex back towards the middle of its long side, where it makes no difference to the picture.
func (a *assembler) morph(v *vertex) {
	from, to := v.ring[0], v.ring[2]
	if v.weight == 1 || v.inHole() || from.inHole() || to.inHole() {
		return
	}
	points, quadratics := a.mesh.Points, a.mesh.Quadratics
	points[v.index][2] = mix((points[from.index][2]+points[to.index][2])/2, points[v.index][2], v.weight)
	for i, own := range quadratics[v.index] {
		quadratics[v.index][i] = mix((quadratics[from.index][i]+quadratics[to.index][i])/2, own, v.weight)
	}
}

// addDiamond adds all the triangles of the root. Near ones come before those that they hide, whose pixels a renderer
// then need not shade.
func (a *assembler) addDiamond(v *vertex) {
	near, far := 1, 3
	if a.eyeIsLeftOf(v.ring[0], v.ring[2]) {
		near, far = far, near
	}
	a.addHalf(v, near)
	a.addHalf(v, far)
}

// addHalf adds the triangles between a vertex's long side and a parent, which is given by its place in the ring.
func (a *assembler) addHalf(v *vertex, parent int) {
	near, far := parent-1, parent
	if a.eyeIsLeftOf(v, v.ring[parent]) {
		near, far = far, near
	}
	a.addQuarter(v, near)
	a.addQuarter(v, far)
}

// addQuarter adds the triangle between a vertex and a side of its diamond, or the triangles that halve it.
func (a *assembler) addQuarter(v *vertex, side int) {
	from, to := v.ring[side], v.ring[(side+1)%4]
	switch child := a.child(v, side); {
	case !a.uses(child):
		a.addOutsideHoles([3]*vertex{v, from, to})
	case child.ring[1] == v:
		a.addHalf(child, 1)
	default:
		a.addHalf(child, 3)
	}
}

func (a *assembler) eyeIsLeftOf(from, to *vertex) bool {
	along, aside := to.place.Sub(from.place), a.eye.Sub(from.place)
	return along[0]*aside[1] > along[1]*aside[0]
}

// addOutsideHoles adds as much of a triangle as is outside any hole.
func (a *assembler) addOutsideHoles(corners [3]*vertex) {
	outline := make([]uint32, 0, 4)
	for i, from := range corners {
		to := corners[(i+1)%3]
		if !from.inHole() {
			outline = append(outline, from.index)
		}
		if from.inHole() != to.inHole() {
			outline = append(outline, a.rimIndex(from, to))
		}
	}
	for i := 2; i < len(outline); i++ {
		a.addTriangle(outline[0], outline[i-1], outline[i])
	}
}

// rimIndex returns the vertex at which a side enters or leaves a hole, and adds it if it is not in the mesh.
func (a *assembler) rimIndex(from, to *vertex) uint32 {
	if from.inHole() {
		from, to = to, from
	}
	rim := a.rim(from, to)
	if rim.pass != a.pass {
		rim.pass = a.pass
		a.addVertex(rim, &rim.sample)
	}
	return rim.index
}

// addTriangle leaves out one that would cross a tear, from beyond one end of the box to near the other.
func (a *assembler) addTriangle(first, second, third uint32) {
	if a.torn {
		level := func(index uint32) float32 { return a.mesh.Origin[2] + a.mesh.Points[index][2]/plot.BoxHeight }
		one, two, three := level(first), level(second), level(third)
		lo, hi := min(one, two, three), max(one, two, three)
		if lo < 0 && hi > 0.75 || lo < 0.25 && hi > 1 {
			return
		}
	}
	a.mesh.Triangles = append(a.mesh.Triangles, first, second, third)
}
