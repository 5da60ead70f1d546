package contourmap

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// mesh is the triangles of a map, which all wind one way.
//
// An edge is an index into corners. It runs from that corner to the next of its triangle.
type mesh struct {
	// pixels, shares and rises have each vertex's place in the picture, how far along x and y of the box it is, and its
	// level less the origin's.
	pixels, shares []mgl32.Vec2
	rises          []float32
	corners        []int32
	// twins has for each edge the one that runs the other way, or noEdge on a rim.
	twins []int32
	// rims has the edges of each loop round the mesh or round a hole.
	rims [][]int32
}

const noEdge = -1

func nextEdge(edge int32) int32 {
	if edge%3 == 2 {
		return edge - 2
	}
	return edge + 1
}

// ends returns an edge's vertices.
func (m *mesh) ends(edge int32) (from, to int32) { return m.corners[edge], m.corners[nextEdge(edge)] }

// addVertex returns the index of a point that is measured from the origin.
func (m *mesh) addVertex(p *projection, offset mgl32.Vec2, rise float32) int32 {
	m.pixels = append(m.pixels, p.pixel(offset, rise))
	m.shares = append(m.shares, p.shares(offset))
	m.rises = append(m.rises, rise)
	return int32(len(m.rises) - 1)
}

// newMesh has room for so many vertices.
func newMesh(vertices int) *mesh {
	return &mesh{
		pixels:  make([]mgl32.Vec2, 0, vertices),
		shares:  make([]mgl32.Vec2, 0, vertices),
		rises:   make([]float32, 0, vertices),
		corners: make([]int32, 0, 6*vertices),
	}
}

// join finds the twins and the rims, once all the triangles are there.
func (m *mesh) join() {
	// The edges that still lack a twin are in a list for the lesser of their vertices. Twins holds the links.
	waiting := make([]int32, len(m.rises))
	for i := range waiting {
		waiting[i] = noEdge
	}
	m.twins = make([]int32, len(m.corners))
	for edge := range int32(len(m.corners)) {
		from, to := m.ends(edge)
		first := &waiting[min(from, to)]
		link := first
		for *link != noEdge && (m.corners[*link] != to || m.corners[nextEdge(*link)] != from) {
			link = &m.twins[*link]
		}
		if twin := *link; twin != noEdge {
			*link = m.twins[twin]
			m.twins[edge], m.twins[twin] = twin, edge
		} else {
			m.twins[edge], *first = *first, edge
		}
	}
	var unpaired []int32
	for _, edge := range waiting {
		for edge != noEdge {
			unpaired = append(unpaired, edge)
			edge, m.twins[edge] = m.twins[edge], noEdge
		}
	}
	m.findRims(unpaired)
}

func (m *mesh) findRims(edges []int32) {
	taken := make(map[int32]bool, len(edges))
	for _, edge := range edges {
		var rim []int32
		for ; !taken[edge]; edge = m.alongRim(edge) {
			taken[edge] = true
			rim = append(rim, edge)
		}
		if rim != nil {
			m.rims = append(m.rims, rim)
		}
	}
}

// alongRim returns the edge that follows one of a rim.
func (m *mesh) alongRim(edge int32) int32 {
	edge = nextEdge(edge)
	for m.twins[edge] != noEdge {
		edge = nextEdge(m.twins[edge])
	}
	return edge
}

// slopes returns the level's change for a pixel at each vertex. It is the mean of its sizes in the triangles there,
// so that it does not drop on a sharp ridge.
func (m *mesh) slopes() []float32 {
	slopes, areas := make([]float32, len(m.rises)), make([]float32, len(m.rises))
	for corners := m.corners; len(corners) > 0; corners = corners[3:] {
		a, b, c := corners[0], corners[1], corners[2]
		along, across := m.pixels[b].Sub(m.pixels[a]), m.pixels[c].Sub(m.pixels[a])
		gradient := across.Mul(m.rises[b] - m.rises[a]).Sub(along.Mul(m.rises[c] - m.rises[a]))
		size, area := float32(math.Sqrt(float64(gradient.LenSqr()))), mgl32.Abs(along[0]*across[1]-along[1]*across[0])
		for _, vertex := range corners[:3] {
			slopes[vertex] += size
			areas[vertex] += area
		}
	}
	for i, area := range areas {
		slopes[i] /= max(area, 1e-12)
	}
	return slopes
}

// field returns a value for each vertex.
func (m *mesh) field(at func(vertex int) float32) []float32 {
	values := make([]float32, len(m.rises))
	for i := range values {
		values[i] = at(i)
	}
	return values
}
