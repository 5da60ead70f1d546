package gpu_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/platform/offscreen"
	"errorscape/internal/plot"
	"errorscape/internal/source"
	"errorscape/internal/source/gpu"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/render"
)

// backends opens a context for the test.
func backends(t *testing.T) []source.Backend {
	t.Helper()
	release, err := offscreen.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	return gpu.Backends(render.CurrentDriver())
}

// request asks for the grid of a landscape's scene.
func request(land *plot.Landscape) source.Request {
	return land.Surface(0, 0).Request(plot.NewGrid(land.Scene.Surface))
}

// newSampler releases it at the end of the test.
func newSampler(t *testing.T, backend source.Backend) *gpu.Sampler {
	sampler := gpu.NewSampler(backend)
	t.Cleanup(sampler.Release)
	return sampler
}

// computed returns what a back end computes.
// A shader's heights are taken unchecked, since wrong ones would be replaced.
func computed(t *testing.T, s loaded.Scene, backend source.Backend) []float64 {
	t.Helper()
	s.Paths = nil
	r := request(plot.New(s, nil))
	sampler := gpu.NewSampler(backend)
	defer sampler.Release()
	if backend == source.Compute || backend == source.Fragment {
		return shaded(t, parallel.Now(), sampler, r)
	}
	return sampled(t, sampler, r)
}

func shaded(t *testing.T, job parallel.Job, sampler *gpu.Sampler, r source.Request) []float64 {
	t.Helper()
	heights, err := sampler.Shade(job, r)
	if err != nil {
		t.Fatal(err)
	}
	return heights
}

func sampled(t *testing.T, sampler source.Sampler, r source.Request) []float64 {
	t.Helper()
	result, err := sampler.Sample(parallel.Now(), r)
	if err != nil {
		t.Fatal(err)
	}
	return result.Heights
}

func TestEveryBackendGivesTheClosedFormula(t *testing.T) {
	available, random := backends(t), rand.New(rand.NewPCG(9, 10))
	s := fixture.Scene(t, "1-1-1")
	for _, reach := range []float64{1e-3, 1, 10, 100, 1e3, 1e6, 1e15} {
		for _, reachY := range []float64{reach, 10, 1e9} {
			s.Surface.X.Range = []float64{-reach * random.Float64(), reach * random.Float64()}
			s.Surface.Y.Range = []float64{-reachY * random.Float64(), reachY * random.Float64()}
			s.Surface.Grid = []int{2 + random.IntN(1500), 2 + random.IntN(40)}
			grid := plot.NewGrid(s.Surface)
			var want []float64
			for _, y := range grid.Y {
				for _, x := range grid.X {
					want = append(want, reference.TSS(x, y))
				}
			}
			for _, backend := range available {
				reference.Close(t, string(backend), computed(t, s, backend), want, 5e-6)
			}
		}
	}
}

func agreeWithFloat64(t *testing.T, s loaded.Scene, available []source.Backend, tolerance float64) {
	t.Helper()
	s.Surface.Grid = []int{9, 7}
	want := fixture.Surface(s).Sample(plot.NewGrid(s.Surface))
	for _, backend := range available {
		name := strings.Join([]string{s.Network.Layers[0].Activation, s.Network.Loss, string(backend)}, ", ")
		reference.Close(t, name, computed(t, s, backend), want, tolerance*slices.Max(want))
	}
}

func TestEveryActivationAndLossOnEveryBackend(t *testing.T) {
	available := backends(t)
	for _, s := range fixture.EveryKindOfNetwork(t) {
		agreeWithFloat64(t, s, available, 1e-5)
	}
}

func TestManyPatternsAreNeverCutShort(t *testing.T) {
	available, s := backends(t), fixture.Scene(t, "1-1-1")
	s.Network.Patterns = slices.Repeat(s.Network.Patterns, 2000)
	agreeWithFloat64(t, s, available, 1e-4)

	s.Network.Patterns = slices.Repeat(s.Network.Patterns, 20)
	agreeWithFloat64(t, s, available, 1e-4)
}

func TestAShaderErrorShowsNumberedSource(t *testing.T) {
	backends(t)
	_, err := render.NewHeightShader("float height(vec2 p) { return undeclared; }\n", false)
	if err == nil || !strings.Contains(err.Error(), "   1  #version") {
		t.Errorf("got %v", err)
	}
}

func TestAutoUsesAShaderUnlessFloat32IsTooCoarse(t *testing.T) {
	best := backends(t)[0]
	s := fixture.Scene(t, "1-1-1")
	sampler := newSampler(t, source.Auto)
	r := request(plot.New(s, nil))
	sampled(t, sampler, r)
	if planned := sampler.Plan(r).Backend; sampler.Used() != best || planned != best {
		t.Fatalf("1-1-1 is planned for %s and computed by %s, want %s", planned, sampler.Used(), best)
	}

	s = fixture.Line(t)
	s.Surface.X.Range = []float64{100000, 100000.01}
	s.Surface.Y.Range = []float64{-100000, -99999.99}
	s.Surface.Grid = []int{3, 2}
	want := []float64{0, 2.5e-5, 1e-4, 1e-4, 2.25e-4, 4e-4}
	reference.Close(t, "(x + y)²", computed(t, s, source.Auto), want, 1e-9)
}
