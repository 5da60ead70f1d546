package slice

import (
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/source/kernel"
)

// Segment finds losses on the straight way between two sets of parameters. The first layer's sums are linear along
// it, so they are worked out only at its ends. Use one for each goroutine.
type Segment struct {
	gauge    *Gauge
	from, to segmentEnd
}

type segmentEnd struct {
	params  []float64
	weights weights
	// sums has those of the first layer for each block.
	sums [][]float32
}

// NewSegment is nil if the sums would take too much memory.
func (r *Rows) NewSegment(cores int) *Segment {
	if len(r.blocks)*r.lanes*r.padded(0) > 4*mostSums {
		return nil
	}
	return &Segment{gauge: r.NewGauge(cores)}
}

// Between moves the segment, which takes half the work if it begins where it last ended.
func (s *Segment) Between(from, to []float64) {
	if slices.Equal(from, s.to.params) {
		s.from, s.to = s.to, s.from
	} else {
		s.place(&s.from, from)
	}
	s.place(&s.to, to)
}

func (s *Segment) place(end *segmentEnd, params []float64) {
	r := s.gauge.rows
	if end.params == nil {
		end.weights = r.newWeights()
		for range r.blocks {
			end.sums = append(end.sums, make([]float32, r.padded(0)*r.lanes))
		}
	}
	end.params = append(end.params[:0], params...)
	r.setWeights(end.weights, params)
	parallel.EachOn(s.gauge.cores, len(r.blocks), func(i int) { r.firstSums(end.sums[i], end.weights, r.blocks[i]) })
}

// LossAt is the loss at params, which must lie a share of the way along.
func (s *Segment) LossAt(share float64, params []float64) float64 {
	g := s.gauge
	mix := func(mixed, from, to []float32, rectified bool) {
		kernel.Mix(mixed, [3][]float32{from, from, to}, float32(-share), float32(share), rectified)
	}
	mix(g.weights.later, s.from.weights.later, s.to.weights.later, false)
	return g.measure(params, func(sums []float32, block int) {
		mix(sums, s.from.sums[block], s.to.sums[block], g.rows.rectified(0))
	})
}
