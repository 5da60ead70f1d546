package closeup

import (
	"math"
	"slices"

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
}

func (h *hierarchy) assemble(generations [][]*vertex, v *viewer) *picture.CloseMesh {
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
	a := assembler{hierarchy: h, mesh: mesh, origin: toFloat64(mesh.Origin), eye: toFloat64(v.eye).Vec2()}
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
	if v.weight == 1 || v.inHole() || from.inHole() || mayBreak(&from.sample, &to.sample) {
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
		a.addTriangle([3]*vertex{v, from, to})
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

// addTriangle adds a triangle, or what is left of it where the surface breaks.
func (a *assembler) addTriangle(corners [3]*vertex) {
	first, second, third := corners[0], corners[1], corners[2]
	if !first.inHole() && !mayBreak(&first.sample, &second.sample) && !mayBreak(&second.sample, &third.sample) &&
		!mayBreak(&third.sample, &first.sample) {
		a.addPolygon(corners[:])
		return
	}
	a.addBrokenTriangle(corners)
}

func (a *assembler) addBrokenTriangle(corners [3]*vertex) {
	// outline has the corners and the points of the breaks, and gaps the last of them before each gap.
	outline, gaps := make([]*vertex, 0, 9), make([]int, 0, 3)
	for i, from := range corners {
		if !from.inHole() {
			outline = append(outline, from)
		}
		points, found := a.breakBetween(from, corners[(i+1)%3])
		if !found {
			continue
		}
		if points[0] != nil {
			gaps = append(gaps, len(outline))
		}
		for _, point := range points {
			if point != nil {
				outline = append(outline, a.withIndex(point))
			}
		}
	}
	if len(gaps) != 2 { // then no cliff parts the triangle
		a.addPolygon(outline)
		return
	}
	first, second := gaps[0], gaps[1]
	a.addPolygon(outline[first+1 : second+1])
	a.addPolygon(slices.Concat(outline[second+1:], outline[:first+1]))
	a.addWall([4]*vertex{outline[first], outline[first+1], outline[second], outline[(second+1)%len(outline)]})
}

// withIndex adds a point of a break to the mesh, unless it is there.
func (a *assembler) withIndex(point *vertex) *vertex {
	if point.pass != a.pass {
		point.pass = a.pass
		a.addVertex(point, &point.sample)
	}
	return point
}

// addPolygon takes a convex one.
func (a *assembler) addPolygon(outline []*vertex) {
	for i := 2; i < len(outline); i++ {
		a.mesh.Triangles = append(a.mesh.Triangles, outline[0].index, outline[i-1].index, outline[i].index)
	}
}

// addWall joins the two sides of a cliff, with vertices of its own so that it is lit as a wall.
// A pole with a sign on each side has no wall.
func (a *assembler) addWall(corners [4]*vertex) {
	from, to := corners[0].height, corners[1].height
	if min(from, to) < float64(a.terrain.Floor()) && max(from, to) > float64(a.terrain.Ceiling()) {
		return
	}
	along := corners[2].place.Sub(corners[1].place)
	slope := mgl64.Vec2{along[1], -along[0]}.Mul(math.Copysign(cliffSlope/max(along.Len(), 1e-15), to-from))
	for i, corner := range corners {
		corners[i] = a.withIndex(&vertex{sample: sample{place: corner.place, height: corner.height, slope: slope}})
	}
	a.addPolygon(corners[:])
}
