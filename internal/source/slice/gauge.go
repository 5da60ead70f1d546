package slice

import (
	"sync/atomic"

	"errorscape/internal/parallel"
)

// Gauge finds the loss at one step of a run after another. It keeps its memory, so use one for each goroutine.
type Gauge struct {
	rows    *Rows
	weights weights
	// passes has one for each core, in each precision that has been needed.
	passes [allFloat64][]*pass
	cores  int
	// precision is what the last loss needed, and so what the next is likely to.
	precision precision
}

// NewGauge works on so many cores, which change no number.
func (r *Rows) NewGauge(cores int) *Gauge {
	return &Gauge{rows: r, weights: r.newWeights(), cores: min(cores, len(r.blocks))}
}

// LossAt is the loss of any parameters, in as little precision as will do for these and did for the last.
func (g *Gauge) LossAt(params []float64) float64 {
	r := g.rows
	r.setWeights(g.weights, params)
	return g.measure(params, func(sums []float32, block int) {
		r.multiply(sums, 0, g.weights.first, r.blocks[block].inputs, r.rectified(0))
	})
}

// firstLayer writes a block's first sums, rectified if need be.
type firstLayer func(sums []float32, block int)

// measure needs the later layers' weights to be those of params.
func (g *Gauge) measure(params []float64, first firstLayer) float64 {
	tried := g.precision
	loss := g.lossIn(tried, first)
	needed := g.rows.precisionFor(loss)
	g.precision = min(needed, termsFloat64)
	switch {
	case needed == allFloat64:
		return g.rows.Exact(params)
	case needed > tried:
		return g.lossIn(needed, first)
	}
	return loss
}

func (g *Gauge) lossIn(in precision, first firstLayer) (loss float64) {
	r := g.rows
	for len(g.passes[in]) < g.cores {
		g.passes[in] = append(g.passes[in], r.newPass(in))
	}
	terms := make([]float64, len(r.blocks))
	var workers atomic.Int64
	parallel.EachWith(g.cores, len(terms), func() func(int) {
		p := g.passes[in][workers.Add(1)-1]
		return func(i int) {
			first(p.sums[0], i)
			terms[i] = p.finish(g.weights, r.blocks[i])
		}
	})
	for _, term := range terms {
		loss += r.Scale() * term
	}
	return loss
}
