package kernel_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tphakala/simd/f32"

	"errorscape/internal/source/kernel"
)

func TestTanhOfAnyShape(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for count := 0; count < 2000; count += kernel.Lanes {
		values := noise(random, count+1)
		for i := range values {
			values[i] *= float32(math.Pow10(i%9 - 6))
		}
		copy(values, []float32{0, float32(math.Inf(1)), float32(math.Inf(-1)), math.MaxFloat32, 1e-42})
		got, library := slices.Clone(values), slices.Clone(values)
		kernel.Tanh(got[:count])
		f32.TanhInPlace(library[:count])
		if !slices.Equal(got, library) {
			t.Fatalf("%d values differ from the library's", count)
		}
		for i, value := range values[:count] {
			if want := math.Tanh(float64(value)); !(math.Abs(float64(got[i])-want) <= 3e-6) {
				t.Fatalf("tanh(%v) is %v, want %v", value, got[i], want)
			}
		}
	}
}

func BenchmarkTanh(b *testing.B) {
	for name, tanh := range map[string]func([]float32){"kernel": kernel.Tanh, "library": f32.TanhInPlace} {
		b.Run(name, func(b *testing.B) {
			values := noise(rand.New(rand.NewPCG(7, 8)), 16*7*kernel.Lanes)
			for b.Loop() {
				tanh(values)
			}
		})
	}
}
