package kernel_test

import (
	"math"
	"testing"

	"errorscape/internal/source/kernel"
)

func TestConversionsOfAnyLengthRoundAsGoDoes(t *testing.T) {
	for count := range 30 {
		values := make([]float64, count)
		for i := range values {
			values[i] = math.Pi * math.Pow(-30, float64(2*i-30))
		}
		narrow, wide := make([]float32, count+1), make([]float64, count+1)
		kernel.Narrow(narrow, values)
		kernel.Widen(wide, narrow[:count])
		for i, value := range append(values, 0) {
			if narrow[i] != float32(value) || wide[i] != float64(float32(value)) {
				t.Fatalf("%v, at %d of %d, becomes %v and then %v", value, i, count, narrow[i], wide[i])
			}
		}
	}
}
