package source

import (
	"errorscape/internal/parallel"
	"errorscape/nn"
)

// Penalised is the ability to tell which part of the height is a penalty on the parameters.
type Penalised interface {
	// Penalty returns that part, for any goroutine to use. It is nil if the height has none.
	Penalty() HeightFunc
}

// PenaltyOf returns the penalty in any source's height, or nil.
func PenaltyOf(src Source) HeightFunc {
	if penalised, ok := src.(Penalised); ok {
		return penalised.Penalty()
	}
	return nil
}

// AddPenalty adds a penalty, which may be nil, to the heights at some points.
func AddPenalty(job parallel.Job, penalty HeightFunc, points Points, heights []float64) {
	if penalty == nil {
		return
	}
	eachChunk(job, len(heights), func() func(first, end int) {
		return func(first, end int) {
			for i := first; i < end; i++ {
				heights[i] += penalty(points.At(i))
			}
		}
	})
}

// Penalty adds a penalty's factors. Which parameters it covers must follow from the rest of the fingerprint.
func (h *Hasher) Penalty(p nn.Penalty) {
	if !p.IsZero() {
		h.Floats(p.L1, p.L2)
	}
}
