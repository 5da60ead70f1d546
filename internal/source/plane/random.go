package plane

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"errorscape/nn"
)

// Gaussian draws directions that are filter-normalised, as in Li et al. 2018, so that scaling a layer does not change
// the picture. One seed gives one plane if it is asked for each filter in order, first for x and then for y.
type Gaussian struct{ random *rand.Rand }

// NewGaussian starts the directions of a seed.
func NewGaussian(seed uint64) Gaussian {
	const stream = 1 << 40 // apart from those of the first weights and the batches
	return Gaussian{rand.New(rand.NewPCG(seed, stream))}
}

// Fill draws the direction of one filter, which is as long as its weights. The two may be the same slice.
func (g Gaussian) Fill(direction, filter []float64) {
	length := floats.Norm(filter, 2)
	for i := range direction {
		direction[i] = g.random.NormFloat64()
	}
	floats.Scale(length/floats.Norm(direction, 2), direction)
}

// Random has [Gaussian] directions, in which a filter is a unit's row of weights, and no bias changes.
func Random(network nn.Network, params []float64, seed uint64) Plane {
	gaussian := NewGaussian(seed)
	direction := func() []float64 {
		d := make([]float64, len(params))
		for l := range network.Layers {
			weights := network.Weights(params, l)
			for unit, row := range network.Weights(d, l) {
				gaussian.Fill(row, weights[unit])
			}
		}
		return d
	}
	return Plane{params, direction(), direction()}
}
