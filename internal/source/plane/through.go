package plane

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// The usual ends of α on the line (1 − α)·first + α·second.
const (
	LineFrom = -0.5
	LineTo   = 1.5
)

// Through is the plane of three models, as in Garipov et al. 2018, with their places on it. The first is its origin,
// x leads to the second, and the third has a positive y. The directions are of length 1, and at right angles.
func Through(first, second, third []float64) (p Plane, places [3][2]float64, err error) {
	p = Plane{
		Origin: first,
		X:      floats.SubTo(make([]float64, len(first)), second, first),
		Y:      floats.SubTo(make([]float64, len(first)), third, first),
	}
	roundingError := 1e-6 * floats.Norm(first, 2) // of weights in float32
	apart := floats.Norm(p.X, 2)
	if !(apart > roundingError) {
		return p, places, errors.New("the first two models have the same weights, so the three span no plane")
	}
	floats.Scale(1/apart, p.X)
	along := floats.Dot(p.Y, p.X)
	floats.AddScaled(p.Y, -along, p.X)
	across := floats.Norm(p.Y, 2)
	if !(across > roundingError) {
		return p, places, errors.New("the three models lie on one line, so they span no plane")
	}
	floats.Scale(1/across, p.Y)
	return p, [3][2]float64{{0, 0}, {apart, 0}, {along, across}}, nil
}

// FrameAround returns the ranges of x and y that show three places.
func FrameAround(places [3][2]float64) (frame [2][2]float64) {
	const margin = 0.3 // of the triangle's longer extent, so that each basin has its far side
	for axis := range frame {
		values := []float64{places[0][axis], places[1][axis], places[2][axis]}
		frame[axis] = [2]float64{slices.Min(values), slices.Max(values)}
	}
	spare := margin * max(frame[0][1]-frame[0][0], frame[1][1]-frame[1][0])
	for axis := range frame {
		frame[axis][0] -= spare
		frame[axis][1] += spare
	}
	return frame
}
