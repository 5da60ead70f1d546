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
func (p *Points) At(i int) (x, y float64) {
	if p.list != nil {
		return p.list[i][0], p.list[i][1]
	}
	return p.x[i%len(p.x)], p.y[i/len(p.x)]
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
