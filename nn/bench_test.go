package nn_test

import (
	"testing"

	"errorscape/nn"
)

// bowl is half the squared length of the parameters. It costs so little that an update rule's own time shows.
type bowl struct{}

func (bowl) NewFunction() nn.Function { return bowl{} }

func (bowl) Loss(params []float64) (loss float64) {
	for _, value := range params {
		loss += value * value / 2
	}
	return loss
}

func (b bowl) Gradient(gradient, params []float64) float64 {
	copy(gradient, params)
	return b.Loss(params)
}

func BenchmarkUpdateRule(b *testing.B) {
	for _, optimizer := range nn.Optimizers() {
		b.Run(optimizer.String(), func(b *testing.B) {
			start := randomVector(1000, func() float64 { return 1 })
			optimizer.Descent(1e-9).Run(bowl{}, start, b.N, func([]float64, float64) {})
		})
	}
}
