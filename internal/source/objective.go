package source

import (
	"math"
	"slices"

	"errorscape/nn"
)

// Differentiable is the ability to give gradients, so that a plot can run descent from any point of the surface.
// A differentiable source is also an [Evaluator].
type Differentiable interface {
	Objective() Objective
}

// Objective describes a surface as a function of two of its parameters, with the others held.
type Objective struct {
	// Function is the height as a function of all the parameters.
	Function nn.Objective
	// Params is a point that the surface passes through. X and Y are the indices of the two that vary.
	Params []float64
	X, Y   int
	// Whole is what descent minimises if Function is only one term of it, and otherwise nil.
	Whole nn.Objective
	// Cost is the multiplications in one value of what descent minimises.
	Cost float64
	// NonNegative says that what descent minimises is never below 0.
	NonNegative bool
	// Penalty is the one that is part of what descent minimises.
	Penalty nn.Penalty
}

// Minimised returns what descent minimises.
func (o Objective) Minimised() nn.Objective {
	if o.Whole != nil {
		return o.Whole
	}
	return o.Function
}

// NewHeightFunc returns the function over the plane of X and Y.
func (o Objective) NewHeightFunc() HeightFunc {
	function := o.Function.NewFunction()
	params := slices.Clone(o.Params)
	return func(x, y float64) float64 {
		params[o.X], params[o.Y] = x, y
		return function.Loss(params)
	}
}

// OfPlane returns the objective of a function whose only parameters are x and y.
func OfPlane(function nn.Objective, cost float64) Objective {
	return Objective{Function: function, Params: make([]float64, 2), X: 0, Y: 1, Cost: cost}
}

// OrHole returns a height, or NaN if it is so large that arithmetic on it would overflow.
func OrHole(height float64) float64 {
	if math.Abs(height) < 1e300 {
		return height
	}
	return math.NaN()
}

// Movable is the ability of a [Differentiable] source to follow a ball whose other parameters train too.
type Movable interface {
	// Through returns the parallel surface that passes through the given parameters.
	Through(params []float64) Source
}

// Inspectable is the ability to show the network behind a surface, unit by unit.
type Inspectable interface {
	// Record returns every intermediate value of the network, at the point that the surface passes through.
	Record() nn.Record
	// Gates lists the units that, when they are off, cut an axis's parameter off from the loss.
	Gates() []nn.Parameter
	// Margins returns, at each point, a gate's largest sum over the patterns. The gate is off unless that is above 0.
	Margins(gate nn.Parameter, points Points) []float64
}
