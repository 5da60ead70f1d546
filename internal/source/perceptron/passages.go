package perceptron

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
)

const (
	// A step of at most this share of its run's reach is short.
	shortStep = 1.0 / 48
	// A step as long as its run's reach is cut into from fewestPieces to mostPieces.
	fewestPieces, mostPieces = 12, 96
	// A run may compute a height for each of its steps, which at worst doubles what its points cost, and then as
	// many more as take passageBudget nanoseconds of one core, within these bounds.
	fewestSpare, mostSpare = 32, 4096
	passageBudget          = 5e8
)

// passages computes what a run can afford of the heights between its steps.
func (r *run) passages(meter *parallel.Meter, measure surface) []source.Passage {
	spare := int(min(max(passageBudget/measure.LossCost(), fewestSpare), mostSpare))
	// A run that is trained again to be visited is followed only through its long steps.
	thorough := r.interval == 1 && spare > r.steps()
	pieces := planPieces(r.stepShares(), r.steps()+spare, thorough)

	passages := make([]source.Passage, len(pieces))
	needed := 0
	for step, count := range pieces {
		passages[step].Unknown = count == 0
		if count > 1 {
			needed = step + 1
		}
	}
	before := make([]float64, len(r.end))
	mixed := make([]float64, len(r.end))
	step := -1
	r.each(meter, needed, func(params []float64) {
		for piece := 1; step >= 0 && piece < pieces[step] && meter.Err() == nil; piece++ {
			floats.SubTo(mixed, params, before)
			floats.AddScaledTo(mixed, before, float64(piece)/float64(pieces[step]), mixed)
			passages[step].Heights = append(passages[step].Heights, measure.heightOf(mixed, meter.Cores))
		}
		copy(before, params)
		step++
	})
	return passages
}

// stepShares returns the length of each step as a share of the run's reach, and at most 1.
func (r *run) stepShares() []float64 {
	shares := make([]float64, r.steps())
	for step, length := range r.stepLengths {
		if length > 0 {
			shares[step] = min(length/r.reach, 1)
		}
	}
	return shares
}

// planPieces says into how many pieces to cut each step, with at most budget cuts in all. A step that gets 0 stays
// unknown. With thorough, even a short step is cut once, since it may cross a narrow valley.
func planPieces(shares []float64, budget int, thorough bool) []int {
	pieces := make([]int, len(shares))
	for fineness := mostPieces; fineness >= fewestPieces; fineness /= 2 {
		cuts := 0
		for step, share := range shares {
			pieces[step] = 1
			if share > shortStep || thorough {
				pieces[step] = max(int(math.Ceil(share*float64(fineness))), 2)
			}
			cuts += pieces[step] - 1
		}
		if cuts <= budget {
			return pieces
		}
	}
	// The longest steps can hide most, and would leave the widest gaps.
	order := make([]int, len(shares))
	for step := range order {
		order[step] = step
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(shares[b], shares[a]) })
	for _, step := range order {
		switch cuts := pieces[step] - 1; {
		case cuts <= budget:
			budget -= cuts
		case shares[step] > shortStep:
			pieces[step] = 0
		default:
			pieces[step] = 1
		}
	}
	return pieces
}
