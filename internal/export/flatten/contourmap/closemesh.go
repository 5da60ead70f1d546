package contourmap

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/picture"
)

// bisector halves the triangles of a close mesh that are in view, until each is flat enough to stand for its quadratic.
type bisector struct {
	*mesh
	projection *projection
	boxHeight  float32
	samples    grid[float32]
	// sampled is the share of the ground that the samples give, and mostBulge bounds the quadratics' part.
	sampled, mostBulge float32
	// longest is the length of a side that is left whole, in pixels.
	longest float32

	// points and quadratics are as in a [picture.CloseMesh], for each vertex.
	points, quadratics []mgl32.Vec3
	// middles has the vertex that halves each side, by its ends in rising order.
	middles map[[2]int32]int32
}

// closeMesh is what is in view of a mesh that was made for a distance.
func closeMesh(source *picture.Mesh, distance float32, p *projection, longest float32) *mesh {
	c := source.Close
	expected := int(4 * p.seen.W() * p.seen.H() / (longest * longest))
	b := bisector{
		mesh:       newMesh(expected),
		projection: p,
		boxHeight:  source.BoxHeight,
		samples:    grid[float32]{source.Field.Size, source.Field.Levels},
		sampled:    1 - mgl32.Clamp((distance-c.Fade[0])/(c.Fade[1]-c.Fade[0]), 0, 1),
		mostBulge:  c.MostBulge * distance,
		longest:    longest,
		points:     make([]mgl32.Vec3, 0, expected),
		quadratics: make([]mgl32.Vec3, 0, expected),
		middles:    make(map[[2]int32]int32),
	}
	for i, point := range c.Points {
		b.addPoint(point, c.Quadratics[i])
	}
	for t := c.Triangles; len(t) > 0; t = t[3:] {
		b.addTriangle([3]int32{int32(t[0]), int32(t[1]), int32(t[2])})
	}
	// This straightens the ragged rim out of sight, which each band would otherwise repeat.
	for i, pixel := range b.pixels {
		for axis := range pixel {
			b.pixels[i][axis] = mgl32.Clamp(pixel[axis], p.seen.Min[axis], p.seen.Max[axis])
		}
	}
	return b.mesh
}

// addPoint finds the ground at a point as ground.glsl does.
func (b *bisector) addPoint(point, quadratic mgl32.Vec3) int32 {
	b.points = append(b.points, point)
	b.quadratics = append(b.quadratics, quadratic)
	offset := point.Vec2()
	bulge := quadratic[2] - point[2] + quadratic.Vec2().Dot(offset)/2
	rise := (point[2] + mgl32.Clamp(bulge, -b.mostBulge, b.mostBulge)) / b.boxHeight
	if b.sampled > 0 {
		rise += b.sampled * (b.samples.at(b.projection.shares(offset)) - b.projection.origin[2] - rise)
	}
	return b.addVertex(b.projection, offset, rise)
}

// addTriangle halves its longest side first. Whether a side is halved depends on that side alone, so no crack opens.
func (b *bisector) addTriangle(corners [3]int32) {
	pixels := [3]mgl32.Vec2{b.pixels[corners[0]], b.pixels[corners[1]], b.pixels[corners[2]]}
	if !draw.Bounds(pixels[:]...).Overlaps(b.projection.seen) {
		return
	}
	first, longest := -1, b.longest*b.longest
	for i, pixel := range pixels {
		if length := pixels[(i+1)%3].Sub(pixel).LenSqr(); length > longest {
			first, longest = i, length
		}
	}
	if first < 0 {
		b.corners = append(b.corners, corners[:]...)
		return
	}
	from, to, apex := corners[first], corners[(first+1)%3], corners[(first+2)%3]
	middle := b.middle(from, to)
	b.addTriangle([3]int32{from, middle, apex})
	b.addTriangle([3]int32{middle, to, apex})
}

func (b *bisector) middle(from, to int32) int32 {
	side := [2]int32{min(from, to), max(from, to)}
	middle, found := b.middles[side]
	if found {
		delete(b.middles, side) // since no third triangle has it
		return middle
	}
	middle = b.addPoint(b.points[from].Add(b.points[to]).Mul(0.5), b.quadratics[from].Add(b.quadratics[to]).Mul(0.5))
	b.middles[side] = middle
	return middle
}
