package minima

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"errorscape/nn"
)

// Point is some parameters and their loss.
type Point struct {
	At   []float64
	Loss float64
	// atHole reports that a descent has stopped here because the loss is undefined just beyond.
	atHole bool
}

// Distances, in a space whose part of interest lies within about 1 of the origin.
const (
	// samePlace is the distance within which two points count as one.
	samePlace = 1e-3
	// longestStep keeps a descent from leaping a ridge. It grows in proportion further out.
	longestStep = 0.02
	// horizon is where a descent along a valley with no end gives up.
	horizon = 1e3
)

// search looks for low ground, on one goroutine.
type search struct{ function nn.Function }

// descent says how far down to go.
type descent struct {
	rounds int
	// goal is a loss that is low enough.
	goal float64
	// across, if not nil, is a unit direction in which it may not move.
	across []float64
	// reach is how far it may stray from its start.
	reach float64
}

func downhill(rounds int) descent { return descent{rounds: rounds, goal: math.Inf(-1), reach: horizon} }

// descend follows the steepest slope and never climbs. Its rates are Barzilai and Borwein's, so it crosses a plateau
// as quickly as a slope.
func (s search) descend(from []float64, d descent) Point {
	here, slope := Point{At: slices.Clone(from)}, make([]float64, len(from))
	trial, trialSlope := Point{At: make([]float64, len(from))}, make([]float64, len(from))
	here.Loss = s.slopeAt(slope, here.At, d.across)
	here.atHole = math.IsNaN(here.Loss)
	steepness := floats.Norm(slope, 2)
	length := samePlace
	for round := 0; round < d.rounds && here.Loss > d.goal && steepness > 0 && length > 1e-13; round++ {
		length = min(length, longestStep*max(floats.Norm(here.At, 2), 1))
		floats.AddScaledTo(trial.At, here.At, -length/steepness, slope)
		if !(floats.Distance(trial.At, from, 2) <= d.reach) {
			break
		}
		trial.Loss = s.slopeAt(trialSlope, trial.At, d.across)
		if !(trial.Loss < here.Loss) || math.IsInf(trial.Loss, 0) {
			here.atHole = math.IsNaN(trial.Loss)
			length /= 4
			continue
		}
		eased := steepness - floats.Dot(trialSlope, slope)/steepness
		steepness = floats.Norm(trialSlope, 2)
		if eased > 0 {
			length *= steepness / eased
		} else {
			length *= 4
		}
		trial.atHole = here.atHole && length < samePlace
		here, trial = trial, here
		slope, trialSlope = trialSlope, slope
	}
	return here
}

// slopeAt writes the gradient, less its part along a direction that may be nil, and returns the loss.
func (s search) slopeAt(slope, at, across []float64) float64 {
	loss := s.function.Gradient(slope, at)
	if across == nil {
		return loss
	}
	forbidden := floats.Dot(slope, across)
	floats.AddScaled(slope, -forbidden, across)
	if floats.Norm(slope, 2) < 1e-9*math.Abs(forbidden) { // what is left is rounding, and may point anywhere
		clear(slope)
	}
	return loss
}

// drains reports whether there is a way from one point to another that stays at or below a level.
func (s search) drains(from, to []float64, level float64) bool {
	const halvings = 4
	return s.joins(from, to, level, halvings, true)
}

// joins looks for a low enough point between two, sliding it sideways as in the string method, and then does the same
// for each half. It goes on halving the piece that leaves the start, since a shallow hollow has its rim close by.
func (s search) joins(from, to []float64, level float64, halvings int, leavesStart bool) bool {
	const offCentre = 0.47 // so that it falls in step with no row of minima
	distance := floats.Distance(from, to, 2)
	if distance < samePlace || halvings <= 0 && !leavesStart {
		return true
	}
	heading := floats.SubTo(make([]float64, len(from)), to, from)
	between := floats.AddScaledTo(make([]float64, len(from)), from, offCentre, heading)
	if !(s.function.Loss(between) <= level) {
		floats.Scale(1/distance, heading)
		lowered := s.descend(between, descent{rounds: 30, goal: level, across: heading, reach: 0.6 * distance})
		if !(lowered.Loss <= level) {
			return false
		}
		between = lowered.At
	}
	return s.joins(from, between, level, halvings-1, leavesStart) && s.joins(between, to, level, halvings-1, false)
}
