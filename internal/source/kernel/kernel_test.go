package kernel_test

import (
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"testing"

	"errorscape/internal/source/kernel"
)

func noise(random *rand.Rand, count int) []float32 {
	values := make([]float32, count)
	for i := range values {
		values[i] = float32(random.NormFloat64())
	}
	return values
}

func TestProductsOfAnyShape(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 50 {
		units, fanIn, lanes := kernel.Units*(1+random.IntN(5)), 1+random.IntN(70), kernel.Lanes*(1+random.IntN(4))
		weights, biases := noise(random, units*fanIn), noise(random, units)
		inputs, sums := noise(random, fanIn*lanes), noise(random, units*lanes+1)
		beyond := sums[units*lanes]
		kernel.Multiply(sums, weights, biases, inputs, lanes, round%2 == 0)
		for i, got := range sums[:units*lanes] {
			want := float64(biases[i/lanes])
			for k := range fanIn {
				want += float64(weights[i/lanes*fanIn+k]) * float64(inputs[k*lanes+i%lanes])
			}
			if round%2 == 0 {
				want = max(want, 0)
			}
			if math.Abs(float64(got)-want) > 2e-5 || sums[units*lanes] != beyond {
				t.Fatalf("%d×%d by %d lanes: sum %d is %v, want %v", units, fanIn, lanes, i, got, want)
			}
		}
	}
}

func TestMixturesOfAnyShape(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for count := range 70 {
		parts := [3][]float32{noise(random, count), noise(random, count), noise(random, count)}
		sums := make([]float32, count+1)
		kernel.Mix(sums[:count], parts, 0.5, -2, count%3 == 0)
		for i, got := range sums[:count] {
			want := float64(parts[0][i]) + 0.5*float64(parts[1][i]) - 2*float64(parts[2][i])
			if count%3 == 0 {
				want = max(want, 0)
			}
			if math.Abs(float64(got)-want) > 1e-6 || sums[count] != 0 {
				t.Fatalf("sum %d of %d is %v, want %v", i, count, got, want)
			}
		}
	}
}

func TestProductsOnOlderProcessors(t *testing.T) {
	for _, lacking := range []string{"cpu.avx512f=off", "cpu.avx512f=off,cpu.avx2=off"} {
		again := exec.Command(os.Args[0], "-test.run=AnyShape")
		again.Env = append(os.Environ(), "GODEBUG="+lacking)
		if said, err := again.CombinedOutput(); err != nil {
			t.Errorf("with %s: %v\n%s", lacking, err, said)
		}
	}
}

func BenchmarkMultiply(b *testing.B) {
	const units, fanIn, lanes = 128, 256, 5 * kernel.Lanes
	random := rand.New(rand.NewPCG(3, 4))
	weights, biases := noise(random, units*fanIn), noise(random, units)
	inputs, sums := noise(random, fanIn*lanes), noise(random, units*lanes)
	for b.Loop() {
		kernel.Multiply(sums, weights, biases, inputs, lanes, false)
	}
	b.ReportMetric(float64(b.N)*units*fanIn*lanes/float64(b.Elapsed()), "multiply-adds/ns")
}
