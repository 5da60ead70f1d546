package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw/polyline"
	"errorscape/internal/picture"
)

// drawnMesh is a mesh with all that decides where it lies on screen. Its positions are measured from its origin.
type drawnMesh struct {
	points    []mgl32.Vec3
	triangles []uint32
	view      camera.View
	// matrix and eye are the view's, for such positions.
	matrix         mgl32.Mat4
	eye            mgl32.Vec3
	floor, ceiling float32
}

// newDrawnMesh has no triangles yet.
func newDrawnMesh(view camera.View, m *picture.Mesh) drawnMesh {
	origin := m.Origin()
	origin[2] *= m.BoxHeight
	return drawnMesh{
		view:    view,
		matrix:  view.Matrix().Mul4(mgl32.Translate3D(origin.Elem())),
		eye:     view.Eye().Sub(origin),
		floor:   m.Floor - origin[2],
		ceiling: m.Ceiling - origin[2],
	}
}

// point places a vertex as surface.vert does: a map presses flat what it would otherwise cut off.
func (m *drawnMesh) point(vertex uint32) mgl32.Vec3 {
	p := m.points[vertex]
	if m.view.Parallel > 0.5 {
		p[2] = mgl32.Clamp(p[2], m.floor+1e-4, m.ceiling-1e-4)
	}
	return p
}

// edgeFinder finds where a mesh ends on screen: its rim, the ridges that turn away from the eye, and where the box
// cuts it off. It keeps its memory from one mesh to the next.
type edgeFinder struct {
	mesh drawnMesh
	// facing is 1 for each triangle that faces the eye, and −1 for each other.
	facing []int8
	// fans is 0 at a vertex surrounded by triangles that all face one way, and otherwise almost never.
	fans []uint32
	// sides packs the lower vertex of a side, its higher vertex, and in the last bit its sign.
	sides []int64
	ends  []float32
}

// find returns the ends of the edges as a [silhouette] has them. They are valid until the next call.
func (f *edgeFinder) find(m drawnMesh) []float32 {
	f.mesh = m
	f.ends = f.ends[:0]
	f.classifyTriangles()
	f.collectSides()
	f.addUnpairedSides()
	return f.ends
}

// classifyTriangles fills facing and fans, and adds the edges along which the floor and the ceiling cut the mesh.
func (f *edgeFinder) classifyTriangles() {
	m := &f.mesh
	f.facing = f.facing[:0]
	f.fans = slices.Grow(f.fans[:0], len(m.points))[:len(m.points)]
	clear(f.fans)
	parallel := m.view.Parallel
	_, _, back := m.view.Axes()
	eye := m.eye.Mul(1 - parallel).Add(back.Mul(parallel * m.view.Distance))
	for t := range slices.Chunk(m.triangles, 3) {
		a, b, c := m.point(t[0]), m.point(t[1]), m.point(t[2])
		facing := int8(1)
		if b.Sub(a).Cross(c.Sub(a)).Dot(eye.Sub(a.Mul(1-parallel))) < 0 {
			facing = -1
		}
		f.facing = append(f.facing, facing)

		// Around a closed fan, each neighbour's hash is added once and taken away once.
		sign := uint32(facing)
		first, second, third := sign*hash(t[0]), sign*hash(t[1]), sign*hash(t[2])
		f.fans[t[0]] += second - third
		f.fans[t[1]] += third - first
		f.fans[t[2]] += first - second

		for _, limit := range [2]float32{m.floor, m.ceiling} {
			if (a[2] < limit) != (b[2] < limit) || (a[2] < limit) != (c[2] < limit) {
				f.add(crossing(a, b, c, limit))
			}
		}
	}
}

func hash(vertex uint32) uint32 { return vertex * (vertex*2654435761>>7 | 1) }

// collectSides lists the sides between open fans, sorted. One between triangles that face one way comes once with
// each sign.
func (f *edgeFinder) collectSides() {
	f.sides = f.sides[:0]
	for i, facing := range f.facing {
		t := f.mesh.triangles[3*i:][:3]
		for j := range 3 {
			a, b := t[j], t[(j+1)%3]
			if f.fans[a] == 0 || f.fans[b] == 0 {
				continue
			}
			side := int64(min(a, b))<<32 | int64(max(a, b))<<1
			if (a < b) == (facing > 0) {
				side++
			}
			f.sides = append(f.sides, side)
		}
	}
	slices.Sort(f.sides)
}

// addUnpairedSides adds each side that no side of the other sign cancels.
func (f *edgeFinder) addUnpairedSides() {
	m := &f.mesh
	overFloor, underCeiling := mgl32.Vec4{0, 0, 1, -m.floor}, mgl32.Vec4{0, 0, -1, m.ceiling}
	for i := 0; i < len(f.sides); i++ {
		side := f.sides[i]
		if i+1 < len(f.sides) && f.sides[i+1]>>1 == side>>1 {
			i++
		}
		if f.sides[i] != side {
			continue
		}
		from, to := m.point(uint32(side>>32)), m.point(uint32(side)>>1)
		from, to, left := polyline.Clip(from, to, overFloor, underCeiling)
		if left {
			f.add(from, to)
		}
	}
}

// add projects an edge, if any of it is in view.
func (f *edgeFinder) add(from, to mgl32.Vec3) {
	x, y, z, w := f.mesh.matrix.Rows()
	wide := w.Mul(1.1) // since an edge just outside the picture still tints its border
	from, to, inView := polyline.Clip(from, to, w.Add(z), wide.Add(x), wide.Sub(x), wide.Add(y), wide.Sub(y))
	if !inView {
		return
	}
	size := f.mesh.view.Size
	for _, end := range [2]mgl32.Vec3{from, to} {
		half := 0.5 / distance(&w, &end)
		f.ends = append(f.ends,
			(0.5+half*distance(&x, &end))*size[0],
			(0.5+half*distance(&y, &end))*size[1],
			0.5+half*distance(&z, &end),
			0)
	}
}

// crossing returns the line along which a triangle passes a height.
func crossing(a, b, c mgl32.Vec3, height float32) (from, to mgl32.Vec3) {
	for (b[2] < height) != (c[2] < height) {
		a, b, c = b, c, a
	}
	towards := func(p mgl32.Vec3) mgl32.Vec3 { return a.Add(p.Sub(a).Mul((height - a[2]) / (p[2] - a[2]))) }
	return towards(b), towards(c)
}
