package plot

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/parallel"
	"errorscape/internal/source/slice"
)

// A path that floats has heights of its own, so the surface says nothing of those between its points. Each of its
// steps is a passage: short enough to be joined up, or computed along the way, or else left open.
type passage struct {
	// heights is evenly spaced along the straight line through the weights, without its ends.
	heights []float64
	unknown bool
}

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

// Unknown reports whether nothing is known of the heights between a step and the next.
func (p Path) Unknown(step int) bool { return step < len(p.passages) && p.passages[step].unknown }

// HasGaps reports whether any step is [Path.Unknown].
func (p Path) HasGaps() bool {
	return slices.ContainsFunc(p.passages, func(own passage) bool { return own.unknown })
}

// Midway is the heights that were computed between a step and the next, evenly spaced.
func (p Path) Midway(step int) []float64 {
	if step >= len(p.passages) {
		return nil
	}
	return p.passages[step].heights
}

// Computed visits every point whose height was computed, and its step, which need not be whole.
func (p Path) Computed() iter.Seq2[float64, Point] {
	return func(yield func(float64, Point) bool) {
		for step, point := range p.Points {
			if !yield(float64(step), point) {
				return
			}
			heights := p.Midway(step)
			for i, height := range heights {
				share, to := float64(i+1)/float64(len(heights)+1), p.Points[step+1]
				if !yield(float64(step)+share, Point{mix(point.X, to.X, share), mix(point.Y, to.Y, share), height}) {
					return
				}
			}
		}
	}
}

// along is the point part of the way through a passage. Where that is unknown, the ball waits at its start.
func (p Path) along(step int, share float64) Point {
	from, to := p.Points[step], p.Points[step+1]
	if p.Unknown(step) {
		return from
	}
	heights := p.Midway(step)
	whole, rest := math.Modf(share * float64(len(heights)+1))
	before, after := from.Loss, to.Loss
	if whole > 0 {
		before = heights[int(whole)-1]
	}
	if int(whole) < len(heights) {
		after = heights[int(whole)]
	}
	height := mix(before, after, rest)
	if before > 0 && after > 0 { // a loss changes by factors
		height = before * math.Pow(after/before, rest)
	}
	return Point{mix(from.X, to.X, share), mix(from.Y, to.Y, share), height}
}

// passages computes what a run can afford of the heights between its steps.
func (r *run) passages(meter *parallel.Meter, measure *slice.Rows) []passage {
	spare := int(min(max(passageBudget/measure.LossCost(), fewestSpare), mostSpare))
	// A run that is trained again to be visited is followed only through its long steps.
	pieces := planPieces(r.shares(), len(r.strides)+spare, r.stride == 1 && spare > len(r.strides))
	passages, needed := make([]passage, len(pieces)), 0
	for step, count := range pieces {
		passages[step].unknown = count == 0
		if count > 1 {
			needed = step + 1
		}
	}
	before, mixed, step := make([]float64, len(r.end)), make([]float64, len(r.end)), -1
	r.each(meter, needed, func(params []float64) {
		for piece := 1; step >= 0 && piece < pieces[step] && meter.Err() == nil; piece++ {
			floats.SubTo(mixed, params, before)
			floats.AddScaledTo(mixed, before, float64(piece)/float64(pieces[step]), mixed)
			passages[step].heights = append(passages[step].heights, measure.LossAt(mixed, meter.Cores))
		}
		copy(before, params)
		step++
	})
	return passages
}

// shares is the length of each step in the weights, as a share of the run's reach, and at most 1.
func (r *run) shares() []float64 {
	shares := make([]float64, len(r.strides))
	for step, stride := range r.strides {
		if stride > 0 {
			shares[step] = min(stride/r.reach, 1)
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
