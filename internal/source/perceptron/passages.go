package perceptron

import (
	"gonum.org/v1/gonum/floats"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
	"errorscape/internal/source/plane"
	"errorscape/internal/source/slice"
)

const (
	// A run may compute a height for each of its steps, which at worst doubles what its points cost, and then as
	// many more as take passageBudget nanoseconds of one core, within these bounds.
	fewestSpare, mostSpare = 32, 4096
	passageBudget          = 5e8
)

// passages computes what a run can afford of the heights between its steps.
func (r *run) passages(meter *parallel.Meter, measure surface) []source.Passage {
	spare := int(min(max(passageBudget/measure.LossCost(), fewestSpare), mostSpare))
	// A run that is trained again to be visited is followed only through its long steps.
	thorough := r.keepsEveryStep() && spare > r.steps()
	pieces := plane.Pieces(r.stepShares(), r.steps()+spare, thorough)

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
	var segment *slice.Segment
	if r.inFloat32 && needed > 0 {
		segment = measure.Finely().NewSegment(meter.Cores)
	}
	heightAt := func(share float64) float64 {
		if segment == nil {
			return measure.heightOf(mixed, meter.Cores)
		}
		return segment.LossAt(share, mixed) + measure.penalty.Of(mixed)
	}
	step := -1
	r.each(meter, needed, func(params []float64) {
		if segment != nil && step >= 0 && pieces[step] > 1 && meter.Err() == nil {
			segment.Between(before, params)
		}
		for piece := 1; step >= 0 && piece < pieces[step] && meter.Err() == nil; piece++ {
			share := float64(piece) / float64(pieces[step])
			floats.SubTo(mixed, params, before)
			floats.AddScaledTo(mixed, before, share, mixed)
			passages[step].Heights = append(passages[step].Heights, heightAt(share))
		}
		copy(before, params)
		step++
	})
	return passages
}

// stepShares returns the length of each step as a share of the run's reach.
func (r *run) stepShares() []float64 {
	shares := make([]float64, r.steps())
	for step, length := range r.stepLengths {
		if length > 0 {
			shares[step] = length / r.reach
		}
	}
	return shares
}
