package plot

import (
	"image"

	"errorscape/internal/scene"
	"errorscape/internal/source"
)

// Grid is a surface's heights at evenly spaced samples.
type Grid struct {
	X, Y []float64
	// Heights has a row for each Y, so x varies fastest. A hole is NaN.
	Heights []float64
}

// NewGrid places the samples that a scene asks for, and leaves the heights out.
func NewGrid(s scene.Surface) Grid {
	y := s.YRange()
	return Grid{
		X: Linspace(s.X.Range[0], s.X.Range[1], s.Grid[0]),
		Y: Linspace(y[0], y[1], s.Grid[1]),
	}
}

// Size returns the number of samples along x and y.
func (g Grid) Size() image.Point { return image.Pt(len(g.X), len(g.Y)) }

// sample returns the point with an index into Heights.
func (g Grid) sample(i int) Point {
	return Point{X: g.X[i%len(g.X)], Y: g.Y[i/len(g.X)], Loss: g.Heights[i]}
}

// Within returns a grid with the same ranges, at most so many samples a side, and no heights.
func (g Grid) Within(side int) Grid { return g.resized(min(len(g.X), side), min(len(g.Y), side)) }

func (g Grid) resized(columns, rows int) Grid {
	return Grid{X: Linspace(g.X[0], g.X[len(g.X)-1], columns), Y: Linspace(g.Y[0], g.Y[len(g.Y)-1], rows)}
}

// Linspace returns so many evenly spaced values, both ends included.
func Linspace(first, last float64, count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		// In this order, whole-numbered ends give correctly rounded samples.
		values[i] = (first*float64(count-1-i) + last*float64(i)) / float64(count-1)
	}
	values[0], values[count-1] = first, last
	return values
}

// The nanoseconds of one core that a grid may take, if the scene leaves its size open.
const (
	gridBudget = 6e9
	// fineBudget is for more than 129 samples a side, which only a close look tells from those.
	fineBudget = 6e8
)

// suitableCounts returns the samples along x and y for a scene that leaves them open.
func (s Surface) suitableCounts() []int {
	if table, ok := s.source.(source.Tabulated); ok {
		return smoothCounts(table.Table())
	}
	if gridded, ok := s.source.(source.Gridded); ok {
		return []int{gridded.SuitableSide(), gridded.SuitableSide()}
	}
	side := sideWithin(s.Affordable(gridBudget), 17, 129)
	side = sideWithin(s.Affordable(fineBudget), side, 257)
	return []int{side, side}
}

// sideWithin returns the largest of 9, 17, 33 and so on that is within a side, which keeps a sample in the middle.
func sideWithin(side, least, most int) int {
	for least < most && 2*least-1 <= side {
		least = 2*least - 1
	}
	return least
}
