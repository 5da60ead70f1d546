package render

import (
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
)

// finestCells is the finest mesh's, along each side.
const finestCells = 256

// lattice is a relief's vertices, from which each view takes only the triangles that it needs. On a software renderer
// those cost more than pixels do. Right triangles are halved along their long sides, as in Lindstrom and Pascucci 2001.
type lattice struct {
	// cells is a power of two, and side is one more.
	cells, side int
	points      []mgl32.Vec3
	// errors has how far the surface is from a mesh that lacks a vertex, and radii how far from it that reaches.
	// Each covers those of the vertices below it, so that no two triangles disagree about their common side.
	errors, radii []float32
	// kept is nil unless the samples are patched. It then counts each cell's triangles, by its first corner, and rims has those of cells with one.
	kept []uint8
	rims []uint32
}

// newLattice interpolates levels as the vertex shader does. Patched ones have to be its own vertices.
func newLattice(cells int, s Samples, boxHeight float32) *lattice {
	side, size, levels := cells+1, s.Size, s.Levels
	l := &lattice{cells: cells, side: side, points: make([]mgl32.Vec3, side*side), errors: make([]float32, side*side), radii: make([]float32, side*side)}
	cell := func(i, samples int) (int, float32) {
		at := min(i*(samples-1)/cells, samples-2)
		return at, float32(i*(samples-1)-at*cells) / float32(cells)
	}
	for y := range side {
		row, v := cell(y, size.Y)
		for x := range side {
			column, u := cell(x, size.X)
			h := levels[row*size.X+column:]
			near, far := h[0]+u*(h[1]-h[0]), h[size.X]+u*(h[size.X+1]-h[size.X])
			l.points[y*side+x] = mgl32.Vec3{float32(2*x)/float32(cells) - 1, float32(2*y)/float32(cells) - 1, boxHeight * (near + v*(far-near))}
		}
	}
	if s.Shifts != nil {
		l.patch(s, boxHeight)
	}
	for step := 1; step < cells; step *= 2 {
		for y := 0; y < side; y += step {
			for x := step - y&step; x < side; x += 2 * step { // the middles of the cells' sides
				if y&step == 0 {
					l.measure(x, y, step, 0)
				} else {
					l.measure(x, y, 0, step)
				}
			}
		}
		for y := step; y < side; y += 2 * step {
			for x := step; x < side; x += 2 * step { // and of the cells, whose diagonals take turns
				l.measure(x, y, step, step-(x^y)&(2*step))
			}
		}
	}
	return l
}

// patch makes sure of every vertex on the rim of a hole, so that no triangle lies on both sides of it.
func (l *lattice) patch(s Samples, boxHeight float32) {
	l.kept = make([]uint8, len(l.points))
	for t := range slices.Chunk(s.Triangles, 3) {
		l.kept[l.cellOf(t[0], t[1], t[2])]++
	}
	for t := range slices.Chunk(s.Triangles, 3) {
		if l.kept[l.cellOf(t[0], t[1], t[2])] == 1 {
			l.rims = append(l.rims, t...)
		}
	}
	for i, level := range s.Levels {
		if math.IsNaN(float64(level)) {
			level = 0.5
		}
		shift, x, y := mgl32.Vec2(s.Shifts[2*i:]).Mul(2/float32(l.cells)), i%l.side, i/l.side
		l.points[i] = l.points[i].Vec2().Add(shift).Vec3(boxHeight * level)
		left, right, below, above := max(x-1, 0), min(x, l.cells-1), max(y-1, 0)*l.side, min(y, l.cells-1)*l.side
		if around := l.kept[below+left] + l.kept[below+right] + l.kept[above+left] + l.kept[above+right]; around%8 != 0 || shift != (mgl32.Vec2{}) {
			l.errors[i] = math.MaxFloat32
		}
	}
}

// cellOf is the one in which a triangle's centre lies.
func (l *lattice) cellOf(a, b, c uint32) uint32 {
	side := uint32(l.side)
	return (a/side+b/side+c/side)/3*side + (a%side+b%side+c%side)/3
}

// measure takes the vertex that halves a long side, which runs dx and dy to either side of it.
func (l *lattice) measure(x, y, dx, dy int) {
	at, along := y*l.side+x, dy*l.side+dx
	here := l.points[at]
	worst, radius := mgl32.Abs(here[2]-(l.points[at-along][2]+l.points[at+along][2])/2), float32(0)
	worst = max(worst, l.errors[at])
	for range 4 {
		// The corners of the two triangles, and between them the vertices that halve those.
		if cx, cy := x+dx, y+dy; uint(cx) < uint(l.side) && uint(cy) < uint(l.side) && dx*dx+dy*dy == 1 {
			radius = max(radius, l.points[cy*l.side+cx].Sub(here).Len())
		}
		if cx, cy := x+(dx-dy)/2, y+(dx+dy)/2; uint(cx) < uint(l.side) && uint(cy) < uint(l.side) && dx*dx+dy*dy > 1 {
			below := cy*l.side + cx
			worst, radius = max(worst, l.errors[below]), max(radius, l.radii[below]+l.points[below].Sub(here).Len())
		}
		dx, dy = -dy, dx
	}
	l.errors[at], l.radii[at] = worst, radius
}

// Detail is how closely a mesh follows its surface.
type Detail struct {
	// Pixels is how far it may be out on screen.
	Pixels float32
	// Cells is a power of two. It is no finer than a mesh of so many a side, however rough the surface is, unless that is patched.
	Cells int
}

// chooser gathers the triangles of one view.
type chooser struct {
	*lattice
	// sides face into the view, and have unit normals. Depth is the divisor of its perspective, which changes by at most steepness for each unit.
	sides     [4]mgl32.Vec4
	depth     mgl32.Vec4
	steepness float32
	// allowed is the error at a depth of 1.
	allowed   float32
	triangles []uint32
}

// triangles appends three vertices for each, anticlockwise from above.
func (l *lattice) triangles(triangles []uint32, view camera.View, pixels float32) []uint32 {
	x, y, _, w := view.Matrix().Rows()
	c := chooser{lattice: l, depth: w, steepness: w.Vec3().Len(), allowed: pixels / view.Focal(), triangles: triangles}
	for i, side := range []mgl32.Vec4{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y)} {
		c.sides[i] = side.Mul(1 / side.Vec3().Len())
	}
	last, cells := uint32(len(l.points)-1), uint32(l.cells)
	halvings := 2 * bits.TrailingZeros(uint(l.cells))
	c.split(last, 0, cells, halvings)
	c.split(0, last, last-cells, halvings)
	return append(c.triangles, l.rims...)
}

// split takes a triangle whose long side is from a to b.
func (c *chooser) split(a, b, apex uint32, halvings int) {
	if middle := (a + b) / 2; halvings > 0 && c.needs(middle) {
		c.split(apex, a, middle, halvings-1)
		c.split(b, apex, middle, halvings-1)
	} else if c.kept == nil || c.kept[c.cellOf(a, b, apex)] == 2 {
		c.triangles = append(c.triangles, a, b, apex)
	}
}

func (c *chooser) needs(vertex uint32) bool {
	p, radius := &c.points[vertex], c.radii[vertex]
	if c.errors[vertex] <= c.allowed*max(distance(&c.depth, p)-c.steepness*radius, 0) {
		return false
	}
	for i := range c.sides {
		if distance(&c.sides[i], p) < -radius {
			return false
		}
	}
	return true
}

func distance(plane *mgl32.Vec4, p *mgl32.Vec3) float32 {
	return plane[0]*p[0] + plane[1]*p[1] + plane[2]*p[2] + plane[3]
}
