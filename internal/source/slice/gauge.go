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
	g.rows.setWeights(g.weights, params)
	tried := g.precision
	loss := g.lossIn(tried)
	needed := g.rows.precisionFor(loss)
	g.precision = min(needed, termsFloat64)
	switch {
	case needed == allFloat64:
		return g.rows.Exact(params)
	case needed > tried:
		return g.lossIn(needed)
	}
	return loss
}

func (g *Gauge) lossIn(in precision) (loss float64) {
	r := g.rows
	for len(g.passes[in]) < g.cores {
		g.passes[in] = append(g.passes[in], r.newPass(in))
	}
	terms := make([]float64, len(r.blocks))
	var workers atomic.Int64
	parallel.EachWith(g.cores, len(terms), func() func(int) {
		p := g.passes[in][workers.Add(1)-1]
		return func(i int) {
			r.multiply(p.sums[0], 0, g.weights.first, r.blocks[i].inputs, r.rectified(0))
			terms[i] = p.finish(g.weights, r.blocks[i])
		}
	})
	for _, term := range terms {
		loss += r.Scale() * term
	}
	return loss
}
