package plot

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"errorscape/internal/plot/minima"
	"errorscape/internal/plot/stationary"
	"errorscape/internal/source"
	"errorscape/nn"
)

// Minimum is the lowest point that was found in a basin.
type Minimum struct {
	Point
	Kind MinimumKind
}

// MinimumKind is what lies at the bottom of a basin.
type MinimumKind int

// The kinds of minimum.
const (
	// Unexamined is the kind of all but the [MostExamined] lowest.
	Unexamined MinimumKind = iota
	// Isolated is one point, and Extended a line or a region of equal minima.
	Isolated
	Extended
	// Unattained is a valley in which no minimum was found, and Bottomless one that falls out of all proportion.
	Unattained
	Bottomless
)

// MostExamined is how many of a map's minima have a kind.
const MostExamined = 8

// scaledGoal is what a descent minimises, with the box's units for x and y, and units of like size for the rest.
type scaledGoal struct {
	objective source.Objective
	descent   nn.Descent
	// origin and unit have the value at 0, and the length of 1, for each parameter that is free.
	origin, unit []float64
}

func newScaledGoal(objective source.Objective, descent nn.Descent, box *Box) scaledGoal {
	unitX, unitY := box.unitLengths()
	origin := slices.Clone(objective.Params)
	origin[objective.X], origin[objective.Y] = box.X.Value(0.5), box.Y.Value(0.5)
	unit := slices.Repeat([]float64{1 / min(unitX, unitY)}, len(origin))
	unit[objective.X], unit[objective.Y] = 1/unitX, 1/unitY

	s := scaledGoal{objective: objective, descent: descent}
	g := s.unscaled()
	s.origin, s.unit = g.freeOf(origin), g.freeOf(unit)
	return s
}

func (s scaledGoal) unscaled() *goal {
	return newGoal(s.objective.Function, s.descent, s.objective.Params)
}

// NewFunction implements [nn.Objective].
func (s scaledGoal) NewFunction() nn.Function { return s.newFunction() }

func (s scaledGoal) newFunction() *scaledFunction {
	return &scaledFunction{scaledGoal: s, goal: s.unscaled(), free: make([]float64, len(s.origin))}
}

// scaledFunction is a [scaledGoal] for one goroutine.
type scaledFunction struct {
	scaledGoal
	goal *goal
	free []float64
}

// scale returns the scaled form of all the parameters.
func (f *scaledFunction) scale(params []float64) []float64 {
	scaled := f.goal.freeOf(params)
	floats.Sub(scaled, f.origin)
	floats.Div(scaled, f.unit)
	return scaled
}

// unscale returns the free parameters. They are valid until the next call.
func (f *scaledFunction) unscale(scaled []float64) []float64 {
	for i, value := range scaled {
		f.free[i] = f.origin[i] + f.unit[i]*value
	}
	return f.free
}

func (f *scaledFunction) Loss(scaled []float64) float64 { return f.goal.Loss(f.unscale(scaled)) }

func (f *scaledFunction) Gradient(gradient, scaled []float64) float64 {
	loss := f.goal.Gradient(gradient, f.unscale(scaled))
	floats.Mul(gradient, f.unit)
	return loss
}

// place returns the point of the plot that has some scaled parameters, at the loss without any weight decay.
func (f *scaledFunction) place(scaled []float64) Point {
	f.goal.set(f.unscale(scaled))
	params := f.goal.params
	return Point{X: params[f.objective.X], Y: params[f.objective.Y], Loss: f.goal.loss.Loss(params)}
}

// isMinimum reports whether there is evidence of a minimum by some scaled parameters.
func (f *scaledFunction) isMinimum(scaled []float64) bool {
	if stationary.Cost(len(scaled), f.objective.Cost) > endingBudget/MostExamined {
		return false
	}
	reach := 1e-4 * floats.Min(f.unit)
	question := stationary.Question{
		Function:    f.goal,
		At:          slices.Clone(f.unscale(scaled)),
		Reach:       reach,
		MostReach:   100 * reach,
		NonNegative: f.objective.NonNegative,
	}
	return question.Answer() == stationary.Minimum
}

// restsAtMinimum is [scaledFunction.isMinimum] for a loss with an exact Hessian, which is quicker where that leaves
// no doubt.
func (f *scaledFunction) restsAtMinimum(scaled []float64) bool {
	const doubt, near = 1e-6, 1e-6
	g, n := f.goal, len(scaled)
	exact, known := g.loss.(nn.SecondOrder)
	if !known || n == 0 {
		return f.isMinimum(scaled)
	}
	gradient, hessian := make([]float64, n), make([]float64, n*n)
	g.Gradient(gradient, f.unscale(scaled))
	exact.Hessian(hessian, g.params, g.free)
	var eigen mat.EigenSym
	if notFinite(floats.Sum(hessian)) || !eigen.Factorize(mat.NewSymDense(n, hessian), false) {
		return false
	}
	least, most := eigen.RawValues()[0]+g.decay, eigen.RawValues()[n-1]+g.decay
	switch {
	case least < -doubt*math.Abs(most):
		return false
	case least > doubt*most && floats.Norm(gradient, 2) < near*least*floats.Min(f.unit):
		return true
	}
	return f.isMinimum(scaled)
}

// describeMinima puts the floors of some basins in order, the lowest first and equal ones from the top left of a map.
func describeMinima(floors []minima.Landmark, catalogue *minima.Catalogue, f *scaledFunction, box *Box) []Minimum {
	places := map[minima.Landmark]Point{}
	for _, floor := range floors {
		place := f.place(catalogue.Point(floor).At)
		if math.Abs(place.Loss) <= catalogue.Tolerance {
			place.Loss = 0
		}
		places[floor] = place
	}
	order := func(floor minima.Landmark) []float64 {
		p := places[floor]
		return []float64{math.Round(p.Loss / catalogue.Tolerance), -math.Round(100 * box.Y.Fraction(p.Y)), p.X}
	}
	slices.SortStableFunc(floors, func(a, b minima.Landmark) int { return slices.Compare(order(a), order(b)) })

	found := make([]Minimum, len(floors))
	for i, floor := range floors {
		found[i].Point = places[floor]
		if i < MostExamined {
			found[i].Kind = kindOf(floor, catalogue, f, box)
			found[i] = f.onCrease(found[i], box)
		}
	}
	return found
}

func kindOf(floor minima.Landmark, catalogue *minima.Catalogue, f *scaledFunction, box *Box) MinimumKind {
	lowest := catalogue.Point(floor)
	endless := catalogue.Endless(floor)
	attained := !endless && f.isMinimum(lowest.At)
	flat := !endless && minima.OnLevelGround(f, lowest.At)
	switch {
	case (attained || flat) && catalogue.Extended(floor):
		return Extended
	case attained:
		return Isolated
	case lowest.Loss < min(box.Z.Lo, 0)-100*(box.Z.Hi-box.Z.Lo):
		return Bottomless
	}
	return Unattained
}
