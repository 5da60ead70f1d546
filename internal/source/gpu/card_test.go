package gpu_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/source"
	"errorscape/internal/source/gpu"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

// leastBufferSize is all that OpenGL promises.
const leastBufferSize = 65536

// ticking is a clock on which every draw takes the same time.
func ticking(step time.Duration) func() time.Time {
	var now time.Time
	return func() time.Time {
		now = now.Add(step)
		return now
	}
}

func TestHeightsAreTheSameHoweverTheDrawsAreSized(t *testing.T) {
	available := backends(t)
	s := fixture.Modelled(t, nn.Tanh(), nn.CrossEntropy(), 6000, 4, 8, 3)
	s.Surface.Grid = []int{37, 11}
	land := plot.New(s, nil)
	want := byNN(land, s.Task().Loss)
	for _, backend := range available[:len(available)-1] {
		shade := func(step time.Duration) (result []float64, draws int) {
			sampler := newSampler(t, backend)
			sampler.Imitate(leastBufferSize, ticking(step))
			job := parallel.Watched(func(float64) { draws++ })
			result = shaded(t, job, sampler, request(land))
			return result, draws
		}
		quick, few := shade(0)
		slow, many := shade(time.Second)
		reference.Relative(t, string(backend), quick, want, 1e-4)
		if !slices.Equal(quick, slow) || many < 5*few {
			t.Errorf("%s: %d draws and %d give equal heights: %v", backend, few, many, slices.Equal(quick, slow))
		}
	}
}

func TestNoBatchPassesTheDriversLimit(t *testing.T) {
	best := backends(t)[0]
	for _, sizes := range [][]int{{40, 1}, {4, 8, 3}, {30, 200, 60, 4}} {
		s := fixture.Modelled(t, nn.Tanh(), nn.MSE(), 3000, sizes...)
		s.Surface.Grid = []int{3, 2}
		land := plot.New(s, nil)
		spelt, err := request(land).Source.(source.Shadable).Shader(leastBufferSize)
		if err != nil {
			t.Fatal(err)
		}
		for values := range spelt.Batches {
			if len(values) > leastBufferSize {
				t.Fatalf("%v: a batch has %d numbers", sizes, len(values))
			}
		}
		sampler := newSampler(t, best)
		sampler.Imitate(leastBufferSize, time.Now)
		heights := shaded(t, parallel.Now(), sampler, request(land))
		reference.Relative(t, s.Shape(), heights, byNN(land, s.Task().Loss), 1e-4)
	}
}

func TestWeightsPastTheDriversLimitGoToTheCPU(t *testing.T) {
	backends(t)
	s := fixture.Modelled(t, nn.ReLU(), nn.MSE(), 200, 3, 200, 200, 2)
	s.Surface.Grid = []int{65, 65}
	land := plot.New(s, nil)
	surface, grid := land.Surface(0, 0), plot.NewGrid(land.Scene.Surface)
	if !surface.Shades(source.Auto, grid, source.Hardware) {
		t.Fatal("a graphics card would not be asked")
	}
	auto := gpu.NewSampler(source.Auto)
	auto.Imitate(leastBufferSize, time.Now)
	sampled(t, auto, surface.Request(grid))
	if auto.Used() != source.CPU {
		t.Errorf("%s computed the heights", auto.Used())
	}
	if note, found := auto.Mismatch(); found {
		t.Errorf("it says %q", note)
	}
	named := gpu.NewSampler(source.Fragment)
	named.Imitate(leastBufferSize, time.Now)
	if err := named.Check(surface.Source()); err == nil || !strings.Contains(err.Error(), "at most 65536 numbers") {
		t.Errorf("got %v", err)
	}
}
