package contourmap

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/polyline"
	"errorscape/internal/parallel"
)

// ring is a closed line round a part of a mesh where a field is above a threshold. It follows an isoline, or a rim.
type ring []ringPoint

type ringPoint struct {
	pixel mgl32.Vec2
	// edge is the one that the isoline crosses there, or noEdge at a vertex of a rim.
	edge  int32
	onRim bool
}

// trace outlines where a field is above each of some rising thresholds, by marching triangles. It visits the rings of
// one threshold in turn, and those of several at once. A ring is valid only during the call.
func (m *mesh) trace(field, thresholds []float32, visit func(threshold int, r ring)) {
	crossed := m.crossedTriangles(field, thresholds)
	lowest := make([]float32, len(m.rims))
	for i, rim := range m.rims {
		lowest[i] = field[m.corners[rim[0]]]
		for _, edge := range rim {
			lowest[i] = min(lowest[i], field[m.corners[edge]])
		}
	}
	parallel.EachWith(parallel.All(), len(thresholds), func() func(int) {
		t := tracer{mesh: m, field: field, passed: make([]uint64, len(m.corners)/3/64+1)}
		return func(index int) {
			t.threshold = thresholds[index]
			clear(t.passed)
			for i, rim := range m.rims {
				if lowest[i] > t.threshold {
					visit(index, t.wholeRim(rim))
				}
			}
			for _, triangle := range crossed[index] {
				if t.passed[triangle/64]>>(triangle%64)&1 == 0 {
					visit(index, t.ringThrough(triangle))
				}
			}
		}
	})
}

// crossedTriangles returns those that each threshold's isoline passes through.
func (m *mesh) crossedTriangles(field, thresholds []float32) [][]int32 {
	// A vertex's rank is how many thresholds it is above. That of the one before is a good guess.
	ranks, rank := make([]int32, len(field)), 0
	for i, value := range field {
		for rank < len(thresholds) && value > thresholds[rank] {
			rank++
		}
		for rank > 0 && value <= thresholds[rank-1] {
			rank--
		}
		ranks[i] = int32(rank)
	}
	crossed := make([][]int32, len(thresholds))
	for triangle := range int32(len(m.corners) / 3) {
		corners := m.corners[3*triangle:][:3]
		a, b, c := ranks[corners[0]], ranks[corners[1]], ranks[corners[2]]
		for index := min(a, b, c); index < max(a, b, c); index++ {
			crossed[index] = append(crossed[index], triangle)
		}
	}
	return crossed
}

// tracer follows the rings of one threshold at a time.
type tracer struct {
	*mesh
	field     []float32
	threshold float32
	// passed has a bit for each triangle.
	passed []uint64
	ring   ring
}

func (t *tracer) above(vertex int32) bool { return t.field[vertex] > t.threshold }

func (t *tracer) wholeRim(rim []int32) ring {
	t.ring = t.ring[:0]
	for _, edge := range rim {
		t.addRimVertex(edge)
	}
	return t.ring
}

// ringThrough enters each triangle by the edge that falls through the threshold, and leaves by the one that rises.
func (t *tracer) ringThrough(triangle int32) ring {
	t.ring = t.ring[:0]
	start := 3 * triangle
	for !t.above(t.corners[start]) || t.above(t.corners[nextEdge(start)]) {
		start++
	}
	for entry := start; ; {
		t.passed[entry/3/64] |= 1 << (entry / 3 % 64)
		t.addCrossing(entry)
		exit := nextEdge(entry)
		if !t.above(t.corners[nextEdge(exit)]) {
			exit = nextEdge(exit)
		}
		if entry = t.twins[exit]; entry == noEdge {
			entry = t.followRim(exit)
		}
		if entry == start {
			return t.ring
		}
	}
}

// followRim goes on from an edge that rises through the threshold, and returns the next that falls through it.
func (t *tracer) followRim(edge int32) int32 {
	t.addCrossing(edge)
	for {
		edge = t.alongRim(edge)
		t.addRimVertex(edge)
		if !t.above(t.corners[nextEdge(edge)]) {
			return edge
		}
	}
}

func (t *tracer) addRimVertex(leaving int32) {
	t.ring = append(t.ring, ringPoint{t.pixels[t.corners[leaving]], noEdge, true})
}

func (t *tracer) addCrossing(edge int32) {
	from, to := t.ends(edge)
	share := (t.threshold - t.field[from]) / (t.field[to] - t.field[from])
	a, b := t.pixels[from], t.pixels[to]
	pixel := mgl32.Vec2{a[0] + share*(b[0]-a[0]), a[1] + share*(b[1]-a[1])}
	t.ring = append(t.ring, ringPoint{pixel, edge, t.twins[edge] == noEdge})
}

// tolerance is how far an outline may be from an isoline, and from a rim, in pixels.
type tolerance struct{ isoline, rim float32 }

// simplified leaves out the points of a ring, or of a stretch of one, that would not show.
// It may write past the end of a closed one.
func (t tolerance) simplified(points ring, closed bool) draw.Contour {
	if closed {
		points = append(points, points[0])
	}
	contour := draw.Contour{Closed: closed}
	deviation := func(first, point, last int) float32 {
		distance := polyline.FromFlatChord(points[first].pixel, points[point].pixel, points[last].pixel)
		if points[point].onRim {
			return distance / t.rim
		}
		return distance / t.isoline
	}
	polyline.Simplify(len(points), deviation, func(point int) {
		contour.Points = append(contour.Points, points[point].pixel)
	})
	if closed {
		contour.Points = contour.Points[:len(contour.Points)-1]
	}
	return contour
}

// add adds a ring to an area, unless it is too thin to show.
func (t tolerance) add(area *draw.Path, r ring) {
	if contour := t.simplified(r, true); len(contour.Points) > 2 {
		*area = append(*area, contour)
	}
}

// areas returns where a field is above each of some rising thresholds.
func (m *mesh) areas(field, thresholds []float32, within tolerance) []draw.Path {
	areas := make([]draw.Path, len(thresholds))
	m.trace(field, thresholds, func(index int, r ring) { within.add(&areas[index], r) })
	return areas
}
