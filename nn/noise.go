package nn

import "math/rand/v2"

// noise is what is added to each gradient. It depends only on the seed and the step, so a run can be taken up anywhere.
type noise struct {
	deviation float64
	seed      uint64
	generator *rand.PCG
	random    *rand.Rand
	// values has an entry for each parameter.
	values []float64
}

func (d Descent) newNoise(parameters int) *noise {
	generator := rand.NewPCG(d.Seed, d.Stream)
	return &noise{
		deviation: d.Noise,
		seed:      generator.Uint64(),
		generator: generator,
		random:    rand.New(generator),
		values:    make([]float64, parameters),
	}
}

// draw finds the values for the step that follows so many.
func (n *noise) draw(taken int) {
	n.generator.Seed(n.seed, uint64(taken))
	for i := range n.values {
		n.values[i] = n.deviation * n.random.NormFloat64()
	}
}
