package plot

import (
	"image"

	"errorscape/internal/scene"
)

// Grid is a surface's heights at evenly spaced samples.
type Grid struct {
	X, Y []float64
	// Heights has a row for each Y, so x varies fastest. A hole is NaN.
	Heights []float64
}

// NewGrid places the samples that a scene asks for, and leaves the heights out.
func NewGrid(s scene.Surface) Grid {
	return Grid{X: samples(s.X.Range, s.Grid[0]), Y: samples(s.Y.Range, s.Grid[1])}
}

// Size is the number of samples along x and y.
func (g Grid) Size() image.Point { return image.Pt(len(g.X), len(g.Y)) }

func (g Grid) points() [][2]float64 {
	points := make([][2]float64, len(g.X)*len(g.Y))
	for i := range points {
		points[i] = [2]float64{g.X[i%len(g.X)], g.Y[i/len(g.X)]}
	}
	return points
}

// Within has the same ranges, at most so many samples a side, and no heights.
func (g Grid) Within(side int) Grid {
	thin := func(values []float64) []float64 {
		return samples([]float64{values[0], values[len(values)-1]}, min(len(values), side))
	}
	return Grid{X: thin(g.X), Y: thin(g.Y)}
}

func samples(ends []float64, count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		// In this order, whole-numbered ends give correctly rounded samples.
		values[i] = (ends[0]*float64(count-1-i) + ends[1]*float64(i)) / float64(count-1)
	}
	values[0], values[count-1] = ends[0], ends[1]
	return values
}
