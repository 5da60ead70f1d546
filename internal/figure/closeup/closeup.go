// Package closeup makes the mesh for a view that is too close for a surface's samples.
//
// The mesh is right triangles, each halved along its long side for as long as the view needs it, as in ROAM
// (Duchaineau and others, 1997). Each vertex has the surface's own height and slope, in float64. A new vertex
// appears on the side that it halves, and moves to its height as the eye comes nearer, so nothing pops.
// A mesh depends on its view alone: the vertices that are kept from earlier ones only save time.
package closeup

import (
	"errorscape/camera"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
)

// Mesher makes the close meshes of one terrain. It is for one goroutine.
type Mesher struct {
	terrain *plot.Terrain
	// hierarchy is nil until a view is close.
	hierarchy *hierarchy

	asked request
	last  *picture.CloseMesh
}

// request is all that decides a mesh.
type request struct {
	view  camera.View
	draft bool
}

// NewMesher computes nothing yet.
func NewMesher(terrain *plot.Terrain) *Mesher { return &Mesher{terrain: terrain} }

// mostKept bounds the memory that a long flight takes, at about 200 bytes for each vertex.
const mostKept = 150_000

// HasWork reports whether [Mesher.Mesh] would have to make a new mesh.
func (m *Mesher) HasWork(view camera.View, draft bool) bool {
	return request{view, draft} != m.asked && newViewer(view, m.terrain, draft).isClose()
}

// Mesh returns the mesh for a view, or nil if the terrain's samples are fine enough for it.
// A draft has fewer triangles. The same arguments give the same pointer, until others are given.
func (m *Mesher) Mesh(view camera.View, draft bool) *picture.CloseMesh {
	asked := request{view, draft}
	if asked == m.asked {
		return m.last
	}
	m.asked = asked
	m.last = nil
	eye := newViewer(view, m.terrain, draft)
	if !eye.isClose() {
		return nil
	}
	if view.Parallel == 0 {
		eye.horizon = newHorizon(m.terrain, eye.eye)
	}
	if m.hierarchy == nil || len(m.hierarchy.vertices) > mostKept {
		m.hierarchy = newHierarchy(m.terrain)
	}
	m.last = m.hierarchy.assemble(m.hierarchy.choose(eye), eye)
	return m.last
}
