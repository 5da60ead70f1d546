package plot

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/source"
)

// PenaltyContours takes a penalised surface apart into the penalty and the bare loss. At a minimum of their sum, a
// contour of the one touches a contour of the other.
type PenaltyContours struct {
	// Minimum is the lowest of the surface, and BareMinimum of the bare loss. Each is nil unless it is in the plot.
	Minimum, BareMinimum *Point
	Penalty, Bare        Isolines
	// Axes is the lines on which x or y is 0.
	Axes [][2]mgl32.Vec4
}

// Isolines is the contours of one part of the height, draped on a terrain.
type Isolines struct {
	// Centre is about where the part is least.
	Centre Point
	// Touching passes through the surface's minimum, and the Others lie within it, so that those of the two parts never
	// cross. If there is no Touching, they spread over the plot.
	Touching, Others [][2]mgl32.Vec4
}

// Penalty returns the part of the height that is a penalty, or nil.
func (s Surface) Penalty() source.HeightFunc { return source.PenaltyOf(s.source) }

// PenaltyContours traces the parts of a height, of which the terrain has the samples.
func (t *Terrain) PenaltyContours(height, penalty source.HeightFunc) (c PenaltyContours) {
	const mostSamples = 257
	whole := t.Grid.thinned(mostSamples)
	bare := whole.mapped(func(p Point) float64 { return p.Loss - penalty(p.X, p.Y) })
	bareHeight := func(x, y float64) float64 { return height(x, y) - penalty(x, y) }
	// With samples on the axes, the corners of L1's diamonds are sharp.
	added := Grid{X: withZero(whole.X), Y: withZero(whole.Y)}
	added.Heights = make([]float64, len(added.X)*len(added.Y))
	added = added.mapped(func(p Point) float64 { return penalty(p.X, p.Y) })

	c.Minimum = t.lowest(whole, height)
	c.BareMinimum = t.lowest(bare, bareHeight)
	c.Penalty = t.isolines(added, penalty, c.Minimum)
	c.Bare = t.isolines(bare, bareHeight, c.Minimum)
	c.Axes = slices.Concat(
		t.isoline(whole.mapped(func(p Point) float64 { return p.X }), 0),
		t.isoline(whole.mapped(func(p Point) float64 { return p.Y }), 0),
	)
	return c
}

// isolines traces a part's grid through a minimum, and at even distances from there to where the part is least. If
// the minimum is nil, or is that very place, they go to where the part is greatest.
func (t *Terrain) isolines(g Grid, part source.HeightFunc, minimum *Point) (lines Isolines) {
	const usualGap, mostRings = 0.17, 6 // in the box's units
	lowest, aim := g.extremes()
	if minimum != nil && part(minimum.X, minimum.Y) > lowest.Loss {
		aim = *minimum
		lines.Touching = t.isoline(g, part(aim.X, aim.Y))
	}
	apart := func(p Point) float64 { return float64(t.Place(p).Vec2().Sub(t.Place(aim).Vec2()).Len()) }
	lines.Centre = lowest
	for i, value := range g.Heights { // a penalty is least along a whole line if an axis is a bias
		if value == lowest.Loss && apart(g.sample(i)) < apart(lines.Centre) {
			lines.Centre = g.sample(i)
		}
	}
	rings := min(math.Ceil(apart(lines.Centre)/usualGap), mostRings)
	for ring := 1.0; ring < rings; ring++ {
		at := mixPlaces(lines.Centre, aim, ring/rings)
		lines.Others = append(lines.Others, t.isoline(g, part(at.X, at.Y))...)
	}
	return lines
}

// extremes returns a grid's lowest and highest sample, and passes over its holes.
func (g Grid) extremes() (lowest, highest Point) {
	lowest.Loss, highest.Loss = math.Inf(1), math.Inf(-1)
	for i, height := range g.Heights {
		if height < lowest.Loss {
			lowest = g.sample(i)
		}
		if height > highest.Loss {
			highest = g.sample(i)
		}
	}
	return lowest, highest
}

// lowest returns the minimum by a grid's lowest sample, or nil if the ground there falls on, or out of the plot.
func (t *Terrain) lowest(g Grid, height source.HeightFunc) *Point {
	start, _ := g.extremes()
	search := directSearch{height: height, stride: [2]float64{g.X[1] - g.X[0], g.Y[1] - g.Y[0]}}
	minimum, found := search.from(start.X, start.Y)
	if inPole := start.Loss-minimum.Loss > 0.1*(t.Z.Hi-t.Z.Lo); !found || inPole || !t.Covers(minimum) {
		return nil
	}
	return &minimum
}

// withZero returns rising values with 0 among them, if it is within their range.
func withZero(values []float64) []float64 {
	index, found := slices.BinarySearch(values, 0)
	if found || index == 0 || index == len(values) {
		return values
	}
	return slices.Insert(slices.Clone(values), index, 0)
}

// mapped returns a grid with a function of each sample as its height.
func (g Grid) mapped(height func(Point) float64) Grid {
	heights := make([]float64, len(g.Heights))
	for i := range heights {
		heights[i] = height(g.sample(i))
	}
	g.Heights = heights
	return g
}

// thinned keeps at most so many of the samples along each side, with both ends.
func (g Grid) thinned(most int) (thin Grid) {
	kept := func(values []float64) (indices []int, thinned []float64) {
		count := min(len(values), most)
		for i := range count {
			index := i * (len(values) - 1) / (count - 1)
			indices, thinned = append(indices, index), append(thinned, values[index])
		}
		return indices, thinned
	}
	var columns, rows []int
	columns, thin.X = kept(g.X)
	rows, thin.Y = kept(g.Y)
	for _, row := range rows {
		for _, column := range columns {
			thin.Heights = append(thin.Heights, g.Heights[row*len(g.X)+column])
		}
	}
	return thin
}
