package slice

import (
	"math"
	"slices"
	"testing"

	"errorscape/nn"
)

func TestActivationsOfVectorsAgreeWithNNNearAndFar(t *testing.T) {
	sums := []float32{0}
	for size := float32(1e-6); size < 1e37; size *= 1.07 { // more than one piece
		sums = append(sums, size, -size)
	}
	for _, activation := range nn.Activations() {
		if activation.Name == nn.ReLU().Name { // which the matrix kernel applies
			continue
		}
		values := slices.Clone(sums)
		newActivation(activation)(values)
		for i, z := range sums {
			want := activation.Value(float64(z))
			if !(math.Abs(float64(values[i])-want) <= 1e-5*(1+math.Abs(want))) {
				t.Errorf("%s(%v) is %v, want %v", activation.Name, z, values[i], want)
				break
			}
		}
	}
}

func BenchmarkActivation(b *testing.B) {
	for _, activation := range nn.Activations() {
		b.Run(activation.Name, func(b *testing.B) {
			activate, values := newActivation(activation), make([]float32, piece)
			for b.Loop() {
				for i := range values {
					values[i] = float32(i-piece/2) / 100
				}
				activate(values)
			}
		})
	}
}
