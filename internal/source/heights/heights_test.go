package heights_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/platform/display"
	"errorscape/internal/plot"
	"errorscape/internal/source/heights"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/render"
)

// backends opens a context for the test.
func backends(t *testing.T) []heights.Backend {
	t.Helper()
	release, err := display.Headless()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	return heights.Available(render.CurrentDriver())
}

// computed is what a back end computes. A shader's heights are taken unchecked, since a filler would replace wrong ones.
func computed(t *testing.T, s loaded.Scene, backend heights.Backend) []float64 {
	t.Helper()
	s.Paths = nil
	land := plot.New(s, nil)
	surface, grid, filler := land.Surface(0, 0), plot.NewGrid(land.Scene.Surface), heights.NewFiller(backend)
	defer filler.Release()
	fill := filler.Fill
	if backend == heights.Compute || backend == heights.Fragment {
		fill = func(job parallel.Job, surface plot.Surface, grid *plot.Grid) error {
			return filler.Shade(job, backend, surface, grid)
		}
	}
	if err := fill(parallel.Now(), surface, &grid); err != nil {
		t.Fatal(err)
	}
	return grid.Heights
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

func agreeWithFloat64(t *testing.T, s loaded.Scene, available []heights.Backend, tolerance float64) {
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
	grid, filler := plot.NewGrid(s.Surface), heights.NewFiller(heights.Auto)
	defer filler.Release()
	if err := filler.Fill(parallel.Now(), fixture.Surface(s), &grid); err != nil || filler.Used != best {
		t.Fatalf("1-1-1 is computed by %s, want %s: %v", filler.Used, best, err)
	}

	s = fixture.Line(t)
	s.Surface.X.Range, s.Surface.Y.Range, s.Surface.Grid = []float64{100000, 100000.01}, []float64{-100000, -99999.99}, []int{3, 2}
	reference.Close(t, "(x + y)²", computed(t, s, heights.Auto), []float64{0, 2.5e-5, 1e-4, 1e-4, 2.25e-4, 4e-4}, 1e-9)
}
