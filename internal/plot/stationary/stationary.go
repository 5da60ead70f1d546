// Package stationary tells whether a point is by a minimum, a saddle or a maximum of a loss.
// It claims only what it has found evidence for, so a true minimum may go unrecognised.
package stationary

import "errorscape/nn"

// Kind is what lies by a point.
type Kind int

// A Minimum is local, and may be one of a whole valley of them. Ground that is level all round is Unknown,
// since in floating point a true plain cannot be told from the tail of a slope.
const (
	Unknown Kind = iota
	Minimum
	Saddle
	Maximum
)

// Question asks what lies within Reach of the point At.
type Question struct {
	Function nn.Function
	At       []float64
	Reach    float64
	// MostReach is how far it may look if rounding hides the shape of the ground that is nearer.
	MostReach float64
	// NonNegative says that the loss is never below 0, so that a zero of it is a minimum.
	NonNegative bool
}

// Answer goes by the heights around a point of two parameters, which serves for kinks and degenerate minima too.
// For any other number it goes by the Hessian.
func (q Question) Answer() Kind {
	switch len(q.At) {
	case 0:
		return Minimum
	case 2:
		return q.byRing()
	}
	return q.byCurvature()
}

// Cost is about how many multiplications an answer may take, given those of one loss.
func Cost(parameters int, loss float64) float64 {
	if parameters == 2 {
		return 7000 * loss
	}
	n := float64(parameters)
	return 3*loss*(2*n+30) + 10*n*n*n
}
