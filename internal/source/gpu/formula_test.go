package gpu_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"errorscape/internal/source"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/render"
)

// The shaders are run bare, since a sampler would mend their holes from the CPU.
func TestShadersAgreeWithTheCPUOnRandomFormulas(t *testing.T) {
	available, random := backends(t), rand.New(rand.NewPCG(33, 34))
	xs, ys := []float64{-1.83, -0.92, -0.31, 0.27, 0.61, 1.19, 1.77}, []float64{-1.63, -0.57, 0.13, 0.83, 1.41}
	var compared, holes int
	for round := range 240 {
		text := fixture.RandomFormula(random, 1+round%3)
		surface := fixture.Surface(fixture.Formula(t, text))
		spelt, _ := surface.Source().(source.Shadable).Shader(render.CurrentDriver().MaxBufferSize)
		shader, err := render.NewHeightShader(spelt.Source, available[round/3%(len(available)-1)] == source.Compute)
		if err != nil {
			t.Fatal(text, err)
		}
		var shaded []float32
		for values := range spelt.Batches {
			inputs := render.NewHeightInputs(xs, ys, values)
			shaded = shader.Run(inputs, 0, len(xs)*len(ys))
			inputs.Release()
		}
		height := surface.Height()
		for i := range len(xs) * len(ys) {
			got := float64(shaded[i])
			x, y := xs[i%len(xs)], ys[i/len(xs)]
			want := height(x, y)
			// Float32 rounds the point too, so what a nudge does to the height is allowed.
			sensitivity := math.Abs(height(x*(1+1e-5), y)-want) + math.Abs(height(x, y*(1+1e-5))-want)
			tolerance := 1e-4*(1+math.Abs(want)) + sensitivity
			if math.IsNaN(want) {
				holes++
				if !math.IsNaN(got) && !math.IsInf(got, 0) {
					t.Errorf("%s has no value at (%v, %v), and the shader gives %v", text, x, y, got)
				}
			} else if math.Abs(want) < 1e30 && !math.IsNaN(tolerance) {
				compared++
				reference.Close(t, text, []float64{got}, []float64{want}, tolerance)
			}
		}
		shader.Release()
	}
	if compared < 6000 || holes < 500 {
		t.Errorf("only %d heights and %d holes were compared", compared, holes)
	}
}

func TestTheTypedFormulasGiveTheNetworksHeights(t *testing.T) {
	available, network := backends(t), fixture.Scene(t, "1-1-1")
	want := computed(t, network, source.CPU)
	for _, text := range []string{reference.TSSWithCarets, reference.TSSForGnuplot} {
		for _, backend := range available {
			reference.Close(t, string(backend), computed(t, fixture.Formula(t, text), backend), want, 5e-6)
		}
	}
}

func TestAHeightPastFloat32IsNoHole(t *testing.T) {
	s := fixture.Formula(t, "exp(10x)/exp(9x) + 0y", "grid = [3, 2]")
	for _, backend := range backends(t) {
		reference.Close(t, string(backend), computed(t, s, backend)[1:3], []float64{1, math.Exp(10)}, 1e-6)
	}
}

func TestAnOddRootOfANegativeNumberIsNoHole(t *testing.T) {
	s := fixture.Formula(t, `\sqrt[5]{x}`, "grid = [3, 2]", "x.range = [-32, 32]")
	for _, backend := range backends(t) {
		reference.Close(t, string(backend), computed(t, s, backend)[:3], []float64{-2, 0, 2}, 1e-6)
	}
}
