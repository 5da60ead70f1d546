package contourmap

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/picture"
)

// grid is evenly spaced samples that span the box. X varies fastest.
type grid[T float32 | float64] struct {
	size   image.Point
	values []T
}

// at interpolates the samples at shares of the box's sides.
func (g grid[T]) at(shares mgl32.Vec2) float32 {
	cellOf := func(share float32, samples int) (int, T) {
		cells := min(max(share, 0), 1) * float32(samples-1)
		index := min(int(cells), samples-2)
		return index, T(cells - float32(index))
	}
	column, u := cellOf(shares[0], g.size.X)
	row, v := cellOf(shares[1], g.size.Y)
	near, far := g.values[row*g.size.X+column:], g.values[(row+1)*g.size.X+column:]
	return float32((1-v)*((1-u)*near[0]+u*near[1]) + v*((1-u)*far[0]+u*far[1]))
}

// around is the mean of the samples within a reach of one. By a side the reach is shorter.
func (g grid[T]) around(sample, reach image.Point) T {
	x, y := sample.X, sample.Y
	wide, high := min(reach.X, x, g.size.X-1-x), min(reach.Y, y, g.size.Y-1-y)
	var sum T
	for row := y - high; row <= y+high; row++ {
		for _, value := range g.values[row*g.size.X+x-wide:][:2*wide+1] {
			sum += value
		}
	}
	return sum / T((2*wide+1)*(2*high+1))
}

// mean is that of the samples around the nearest. With no reach it interpolates them.
func (g grid[T]) mean(shares mgl32.Vec2, reach image.Point) float32 {
	if reach == (image.Point{}) {
		return g.at(shares)
	}
	nearest := image.Pt(int(shares[0]*float32(g.size.X-1)+0.5), int(shares[1]*float32(g.size.Y-1)+0.5))
	return float32(g.around(nearest, reach))
}

// gridLines chooses where a mesh has its vertices along an axis of so many cells, between two shares of it.
// They are from fine to coarse apart, as shares, and on the samples if those are. Each stands for the samples within
// a reach of it.
func gridLines(cells int, from, to, fine, coarse float32) (shares []float32, reach int) {
	parts := int(math.Ceil(float64(1 / (float32(cells) * coarse))))
	stride := max(int(fine*float32(cells*parts)+0.5), 1)
	count := float32(cells * parts)
	last := int(math.Ceil(float64(to * count)))
	for i := int(from * count); i < last; i += stride {
		shares = append(shares, float32(i)/count)
	}
	return append(shares, float32(last)/count), stride / 2 / parts
}

// gridMesh is what is in view of a field that has no holes. Its cells are from fine to coarse wide, in pixels.
func gridMesh(field *picture.HeightField, p *projection, fine, coarse float32) *mesh {
	seen := p.sharesSeen()
	along := func(axis, samples int) ([]float32, int) {
		length := 2 * p.half[axis] * p.scale()
		return gridLines(samples-1, seen.Min[axis], seen.Max[axis], fine/length, coarse/length)
	}
	var reach image.Point
	var xs, ys []float32
	xs, reach.X = along(0, field.Size.X)
	ys, reach.Y = along(1, field.Size.Y)

	levels := grid[float32]{field.Size, field.Levels}
	m := newMesh(len(xs) * len(ys))
	for _, y := range ys {
		for _, x := range xs {
			shares := mgl32.Vec2{x, y}
			m.addVertex(p, p.offsetAt(shares), levels.mean(shares, reach))
		}
	}
	columns := int32(len(xs))
	for row := range int32(len(ys)) - 1 {
		for corner := row * columns; corner < (row+1)*columns-1; corner++ {
			m.addCell(corner, corner+1, corner+columns+1, corner+columns)
		}
	}
	return m
}

// addCell halves a cell along the diagonal that is nearer to level, which keeps a narrow valley whole.
func (m *mesh) addCell(a, b, c, d int32) {
	first, second := mgl32.Abs(m.rises[a]-m.rises[c]), mgl32.Abs(m.rises[b]-m.rises[d])
	switch { // NaN takes neither case
	case first <= second:
		m.corners = append(m.corners, a, b, c, a, c, d)
	case first > second:
		m.corners = append(m.corners, a, b, d, b, c, d)
	}
}

// patchMesh is a field that has holes, and so its own triangles.
func patchMesh(field *picture.HeightField, p *projection) *mesh {
	m := newMesh(len(field.Levels))
	columns, cells := field.Size.X, vec2(field.Size.Sub(image.Pt(1, 1)))
	for i, level := range field.Levels {
		x, y := float32(i%columns)+field.Shifts[2*i], float32(i/columns)+field.Shifts[2*i+1]
		m.addVertex(p, p.offsetAt(mgl32.Vec2{x / cells[0], y / cells[1]}), level)
	}
	for _, corner := range field.Triangles {
		m.corners = append(m.corners, int32(corner))
	}
	return m
}
