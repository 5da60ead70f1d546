package axes

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
)

// face is a side of the box: the low or the high end of an axis.
type face struct {
	axis int
	high bool
}

// extent returns where an axis begins and ends in the box.
func extent(axis int) (lo, hi float32) {
	if axis == 2 {
		return 0, plot.BoxHeight
	}
	return -1, 1
}

func (f face) position() float32 {
	lo, hi := extent(f.axis)
	if f.high {
		return hi
	}
	return lo
}

// behind reports whether the eye sees this face from within, beyond the surface.
func (f face) behind(eye mgl32.Vec3) bool { return (eye[f.axis] < f.position()) == f.high }

// positionOf returns the position in the box of a value on an axis.
func positionOf(axis int, scale plot.Scale, value float64) float32 {
	lo, hi := extent(axis)
	return lo + (hi-lo)*float32(scale.Fraction(value))
}

// Walls is the floor and the four sides of a box, ruled at the ticks.
type Walls []wall

type wall struct {
	face  face
	shape picture.Wall
}

// NewWalls takes the scales of x, y and the height.
func NewWalls(scales [3]plot.Scale) (walls Walls) {
	for _, f := range []face{{2, false}, {0, false}, {0, true}, {1, false}, {1, true}} {
		walls = append(walls, wall{f, ruledWall(f, scales)})
	}
	return walls
}

func ruledWall(f face, scales [3]plot.Scale) picture.Wall {
	u, v := (f.axis+1)%3, (f.axis+2)%3
	point := func(alongU, alongV float32) (p mgl32.Vec3) {
		p[f.axis], p[u], p[v] = f.position(), alongU, alongV
		return p
	}
	uLo, uHi := extent(u)
	vLo, vHi := extent(v)
	grid := &picture.Lines{}
	for _, at := range rulings(u, scales[u]) {
		grid.Segments = append(grid.Segments, [2]mgl32.Vec4{point(at, vLo).Vec4(0), point(at, vHi).Vec4(0)})
	}
	for _, at := range rulings(v, scales[v]) {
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
func rulings(axis int, scale plot.Scale) []float32 {
	lo, hi := extent(axis)
	positions := []float32{lo, hi}
	for _, tick := range scale.Ticks() {
		at := positionOf(axis, scale, tick)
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
