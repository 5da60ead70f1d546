package render

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/picture"
)

// finestCells is the number of cells along each side of the finest mesh that height fields share.
const finestCells = 256

// lattice is a height field's vertices, from which each view takes only the triangles that it needs. On a software
// renderer those cost more than pixels do. Right triangles are halved along their long sides, as in Lindstrom and
// Pascucci 2001.
type lattice struct {
	// cells is a power of two, and side is one more.
	cells, side int
	points      []mgl32.Vec3
	// errors has how far the surface is from a mesh that lacks a vertex, and radii how far from it that reaches.
	// Each covers those of the vertices below it, so that no two triangles disagree about their common side.
	errors, radii []float32
	// kept is nil unless the field has holes. It then counts each cell's triangles, by the cell's first corner,
	// and rims has the triangles of the cells that have only one.
	kept []uint8
	rims []uint32
}

// newLattice needs a vertex for each sample if the field has holes. The box is given by its highest corner.
func newLattice(cells int, field *picture.HeightField, box mgl32.Vec3) *lattice {
	side := cells + 1
	l := &lattice{
		cells:  cells,
		side:   side,
		points: make([]mgl32.Vec3, side*side),
		errors: make([]float32, side*side),
		radii:  make([]float32, side*side),
	}
	l.interpolate(field, box)
	if field.HasHoles() {
		l.countTriangles(field.Triangles)
		l.pinRims(field, box)
	}
	for step := 1; step < cells; step *= 2 {
		l.measureLevel(step)
	}
	return l
}

// interpolate places the vertices as surface.vert does.
func (l *lattice) interpolate(field *picture.HeightField, box mgl32.Vec3) {
	position := func(i, axis int) float32 { return box[axis] * (float32(2*i)/float32(l.cells) - 1) }
	for y := range l.side {
		for x := range l.side {
			l.points[y*l.side+x] = mgl32.Vec3{position(x, 0), position(y, 1), box[2] * levelAt(field, x, y, l.cells)}
		}
	}
}

func (l *lattice) countTriangles(triangles []uint32) {
	l.kept = make([]uint8, len(l.points))
	cells := make([]uint32, len(triangles)/3)
	for i := range cells {
		cells[i] = l.cellOf(triangles[3*i], triangles[3*i+1], triangles[3*i+2])
		l.kept[cells[i]]++
	}
	for i, cell := range cells {
		if l.kept[cell] == 1 {
			l.rims = append(l.rims, triangles[3*i:][:3]...)
		}
	}
}

// pinRims makes every view take each vertex on the rim of a hole, so that no triangle lies on both sides of it.
func (l *lattice) pinRims(field *picture.HeightField, box mgl32.Vec3) {
	for i, level := range field.Levels {
		if math.IsNaN(float64(level)) {
			level = 0.5
		}
		shift := mgl32.Vec2(field.Shifts[2*i:]).Mul(2 / float32(l.cells))
		l.points[i] = l.points[i].Vec2().Add(mgl32.Vec2{box[0] * shift[0], box[1] * shift[1]}).Vec3(box[2] * level)

		x, y := i%l.side, i/l.side
		left, right := max(x-1, 0), min(x, l.cells-1)
		below, above := max(y-1, 0)*l.side, min(y, l.cells-1)*l.side
		around := l.kept[below+left] + l.kept[below+right] + l.kept[above+left] + l.kept[above+right]
		if around%8 != 0 || shift != (mgl32.Vec2{}) {
			l.errors[i] = math.MaxFloat32
		}
	}
}

// cellOf returns the first corner of the cell in which a triangle's centre lies.
func (l *lattice) cellOf(a, b, c uint32) uint32 {
	side := uint32(l.side)
	return (a/side+b/side+c/side)/3*side + (a%side+b%side+c%side)/3
}

// measureLevel measures the vertices that halve the squares of twice a step's side.
func (l *lattice) measureLevel(step int) {
	for y := 0; y < l.side; y += step {
		for x := step - y&step; x < l.side; x += 2 * step { // the middles of the squares' sides
			if y&step == 0 {
				l.measure(x, y, step, 0)
			} else {
				l.measure(x, y, 0, step)
			}
		}
	}
	for y := step; y < l.side; y += 2 * step {
		for x := step; x < l.side; x += 2 * step { // and of the squares, whose diagonals take turns
			l.measure(x, y, step, step-(x^y)&(2*step))
		}
	}
}

// measure finds the error and the radius of the vertex that halves a long side, which runs dx and dy to either side.
func (l *lattice) measure(x, y, dx, dy int) {
	at, along := y*l.side+x, dy*l.side+dx
	here := &l.points[at]
	chord := (l.points[at-along][2] + l.points[at+along][2]) / 2
	worst := larger(mgl32.Abs(here[2]-chord), l.errors[at])
	// At the finest level dx and dy lead to the two triangles' corners, and above it to the vertices that halve those.
	finest := dx*dx+dy*dy == 1
	if !finest {
		dx, dy = (dx-dy)/2, (dx+dy)/2
	}
	var radius float32
	for range 4 {
		dx, dy = -dy, dx
		if uint(x+dx) >= uint(l.side) || uint(y+dy) >= uint(l.side) {
			continue
		}
		other := at + dy*l.side + dx
		reach := between(&l.points[other], here)
		if !finest {
			worst = larger(worst, l.errors[other])
			reach += l.radii[other]
		}
		radius = larger(radius, reach)
	}
	l.errors[at] = worst
	l.radii[at] = radius
}

// larger takes numbers that are not negative, whose bits are in the same order as they are.
// Go's max is slow for floats, and a branch would be mispredicted.
func larger(a, b float32) float32 {
	return math.Float32frombits(max(math.Float32bits(a), math.Float32bits(b)))
}

// appendTriangles appends those that follow the surface to within so many pixels in a view: three vertices for each,
// anticlockwise from above. Near ones come first, so that the pixels which they hide are not shaded.
func (l *lattice) appendTriangles(triangles []uint32, view camera.View, pixels float32) []uint32 {
	x, y, _, w := view.Matrix().Rows()
	c := chooser{lattice: l, depth: w, steepness: w.Vec3().Len(), allowed: pixels / view.Focal(), triangles: triangles}
	for i, side := range []mgl32.Vec4{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y)} {
		c.sides[i] = side.Mul(1 / side.Vec3().Len())
	}
	last, cells := uint32(len(l.points)-1), uint32(l.cells)
	halvings := 2 * bits.TrailingZeros(uint(l.cells))
	c.eye = view.Eye().Vec2()
	if c.eyeIsLeftOf(last, 0) {
		c.split(last, 0, cells, halvings)
		c.split(0, last, last-cells, halvings)
	} else {
		c.split(0, last, last-cells, halvings)
		c.split(last, 0, cells, halvings)
	}
	return append(c.triangles, l.rims...)
}

// chooser gathers the triangles of one view.
type chooser struct {
	*lattice
	// sides are the planes around the view. They face inwards, and have unit normals.
	sides [4]mgl32.Vec4
	// depth is the divisor of the view's perspective, which changes by at most steepness for each unit.
	depth     mgl32.Vec4
	steepness float32
	eye       mgl32.Vec2
	// allowed is the error at a depth of 1.
	allowed   float32
	triangles []uint32
}

// split takes a triangle whose long side is from a to b, or its halves if the view needs them.
func (c *chooser) split(a, b, apex uint32, halvings int) {
	middle := (a + b) / 2
	switch {
	case halvings == 0 || !c.needs(middle):
		if c.kept == nil || c.kept[c.cellOf(a, b, apex)] == 2 {
			c.triangles = append(c.triangles, a, b, apex)
		}
	case c.eyeIsLeftOf(middle, apex):
		c.split(apex, a, middle, halvings-1)
		c.split(b, apex, middle, halvings-1)
	default:
		c.split(b, apex, middle, halvings-1)
		c.split(apex, a, middle, halvings-1)
	}
}

func (c *chooser) eyeIsLeftOf(from, to uint32) bool {
	start, end := &c.points[from], &c.points[to]
	return (end[0]-start[0])*(c.eye[1]-start[1]) > (end[1]-start[1])*(c.eye[0]-start[0])
}

// needs reports whether the lack of a vertex would show.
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

// between is the distance of two points. It is several times as quick as mgl32's, which copies its arrays.
func between(a, b *mgl32.Vec3) float32 {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return float32(math.Sqrt(float64(x*x + y*y + z*z)))
}

// distance is signed, and in units of the plane's normal.
func distance(plane *mgl32.Vec4, p *mgl32.Vec3) float32 {
	return plane[0]*p[0] + plane[1]*p[1] + plane[2]*p[2] + plane[3]
}
