package axes

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
)

// cuboid is a plot's box, by its lowest corner and its highest.
type cuboid struct{ lo, hi mgl32.Vec3 }

func newCuboid(half mgl32.Vec2) cuboid {
	return cuboid{lo: half.Mul(-1).Vec3(0), hi: half.Vec3(plot.BoxHeight)}
}

// positionOf returns the position in the box of a value on an axis.
func (c cuboid) positionOf(axis int, scale plot.Scale, value float64) float32 {
	return c.lo[axis] + (c.hi[axis]-c.lo[axis])*float32(scale.Fraction(value))
}

// face is a side of the box: the low or the high end of an axis.
type face struct {
	axis     int
	high     bool
	position float32
}

func (c cuboid) face(axis int, high bool) face {
	if high {
		return face{axis, high, c.hi[axis]}
	}
	return face{axis, high, c.lo[axis]}
}

// behind reports whether the eye sees this face from within, beyond the surface.
func (f face) behind(eye mgl32.Vec3) bool { return (eye[f.axis] < f.position) == f.high }

// inward returns the unit normal that points into the box.
func (f face) inward() (normal mgl32.Vec3) {
	normal[f.axis] = 1
	if f.high {
		return normal.Mul(-1)
	}
	return normal
}

// Walls is the floor and the four sides of a box, ruled at the ticks.
type Walls []wall

type wall struct {
	face  face
	shape picture.Wall
}

// NewWalls takes the scales of x, y and the height, and the [plot.Box.Half] of their box.
func NewWalls(scales [3]plot.Scale, half mgl32.Vec2) (walls Walls) {
	c := newCuboid(half)
	for _, f := range []face{c.face(2, false), c.face(0, false), c.face(0, true), c.face(1, false), c.face(1, true)} {
		walls = append(walls, wall{f, c.ruledWall(f, scales)})
	}
	return walls
}

func (c cuboid) ruledWall(f face, scales [3]plot.Scale) picture.Wall {
	u, v := (f.axis+1)%3, (f.axis+2)%3
	point := func(alongU, alongV float32) (p mgl32.Vec3) {
		p[f.axis], p[u], p[v] = f.position, alongU, alongV
		return p
	}
	uLo, uHi := c.lo[u], c.hi[u]
	vLo, vHi := c.lo[v], c.hi[v]
	grid := &picture.Lines{}
	for _, at := range c.rulings(u, scales[u]) {
		grid.Segments = append(grid.Segments, [2]mgl32.Vec4{point(at, vLo).Vec4(0), point(at, vHi).Vec4(0)})
	}
	for _, at := range c.rulings(v, scales[v]) {
		grid.Segments = append(grid.Segments, [2]mgl32.Vec4{point(uLo, at).Vec4(0), point(uHi, at).Vec4(0)})
	}
	corner := point(uLo, vLo)
	return picture.Wall{
		Corner: corner,
		Along:  point(uHi, vLo).Sub(corner),
		Across: point(uLo, vHi).Sub(corner),
		Grid:   grid,
	}
}

// rulings returns the positions of an axis's ends, and of the ticks between them.
func (c cuboid) rulings(axis int, scale plot.Scale) []float32 {
	lo, hi := c.lo[axis], c.hi[axis]
	positions := []float32{lo, hi}
	for _, tick := range scale.Ticks() {
		at := c.positionOf(axis, scale, tick)
		if at > lo+1e-3 && at < hi-1e-3 {
			positions = append(positions, at)
		}
	}
	return positions
}

// SeenFrom returns the walls that stand behind the surface, in a theme's colours.
func (w Walls) SeenFrom(eye mgl32.Vec3, colours theme.Theme) (seen []picture.Wall) {
	for _, own := range w {
		if !own.face.behind(eye) {
			continue
		}
		shape := own.shape
		shape.GridColour = colours.Grid
		shape.Colour = colours.Wall
		if own.face.axis == 2 {
			shape.Colour = colours.Floor
		}
		seen = append(seen, shape)
	}
	return seen
}
