package source

// Points is a sequence of places on a source's plane. A grid takes only the memory of its two axes.
type Points struct {
	list [][2]float64
	x, y []float64
}

// List returns the given points, in order.
func List(points ...[2]float64) Points { return Points{list: points} }

// Grid returns every pair of an x and a y, with x varying fastest.
func Grid(x, y []float64) Points { return Points{x: x, y: y} }

// Len returns the number of points.
func (p Points) Len() int { return len(p.list) + len(p.x)*len(p.y) }

// At returns the point with an index.
func (p Points) At(i int) (x, y float64) {
	if p.list != nil {
		return p.list[i][0], p.list[i][1]
	}
	return p.x[i%len(p.x)], p.y[i/len(p.x)]
}

// evaluate fills heights from the points that begin at an index. It spares a grid the division in [Points.At], which
// takes as long as a short formula.
func (p Points) evaluate(heights []float64, first int, height HeightFunc) {
	if p.list != nil {
		for i, point := range p.list[first:][:len(heights)] {
			heights[i] = height(point[0], point[1])
		}
		return
	}
	column, row := first%len(p.x), first/len(p.x)
	for i := range heights {
		heights[i] = height(p.x[column], p.y[row])
		column++
		if column == len(p.x) {
			column = 0
			row++
		}
	}
}

// Pairs returns all the points as a slice, which the caller must not change.
func (p Points) Pairs() [][2]float64 {
	if p.list != nil {
		return p.list
	}
	pairs := make([][2]float64, 0, p.Len())
	for _, y := range p.y {
		for _, x := range p.x {
			pairs = append(pairs, [2]float64{x, y})
		}
	}
	return pairs
}
