// Package reference gives tests the right answers from sources other than this
// program: the 1-1-1 closed formula, the worked 4-2-1 example, and PyTorch.
package reference

import (
	_ "embed"
	"encoding/json"
	"math"
	"testing"
)

// TSS is the closed formula of the 1-1-1 network's error surface.
func TSS(x, y float64) float64 {
	first := 1 / (1 + math.Exp(-y/2))
	second := 1 - 1/(1+math.Exp(-y/(1+math.Exp(-x))))
	return first*first + second*second
}

var (
	//go:embed testdata/optimizers.json
	optimizersJSON string
	//go:embed testdata/4-2-1.json
	cyclesJSON string
	//go:embed testdata/4-2-1.toml
	minimalScene string
)

// Run is a torch.optim run on the 1-1-1 surface.
type Run struct {
	Optimizer string
	Rate      float64 `json:"lr"`
	Start     [2]float64
	Rows      [][4]float64 `json:"step_w1_w2_tss"`
}

// GradientDescent is PyTorch's run of plain gradient descent.
func GradientDescent(t testing.TB) Run {
	t.Helper()
	var runs []Run
	if err := json.Unmarshal([]byte(optimizersJSON), &runs); err != nil {
		t.Fatal(err)
	}
	for _, run := range runs {
		if run.Optimizer == "gd" {
			return run
		}
	}
	t.Fatal("optimizers.json has no gd row")
	return Run{}
}

// MinimalScene is the 4-2-1 example as a scene file with only the required keys.
func MinimalScene() string { return minimalScene }

// Cycles is the first three cycles of the 4-2-1 example by autograd, as [CycleValues].
func Cycles(t testing.TB) []float64 {
	t.Helper()
	return CycleValues(t, cyclesJSON)
}

// CycleValues lists the numbers in the required fields of a cycle JSON document.
func CycleValues(t testing.TB, document string) (values []float64) {
	t.Helper()
	var parsed struct {
		Cycles []struct {
			LossBefore float64 `json:"loss_before"`
			LossAfter  float64 `json:"loss_after"`
			Layers     []struct {
				WeightGradients [][]float64 `json:"weight_gradients"`
				NewWeights      [][]float64 `json:"new_weights"`
				NewBiases       []float64   `json:"new_biases"`
			}
		}
	}
	if err := json.Unmarshal([]byte(document), &parsed); err != nil {
		t.Fatal(err)
	}
	for _, cycle := range parsed.Cycles {
		values = append(values, cycle.LossBefore, cycle.LossAfter)
		for _, layer := range cycle.Layers {
			for _, row := range append(append(layer.WeightGradients, layer.NewWeights...), layer.NewBiases) {
				values = append(values, row...)
			}
		}
	}
	return values
}

// Close fails the test unless got and want agree, entry by entry, within tolerance.
func Close(t testing.TB, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: got %d values, want %d", what, len(got), len(want))
	}
	for i := range got {
		if !(math.Abs(got[i]-want[i]) <= tolerance) {
			t.Fatalf("%s: value %d is %v, want %v within %v", what, i, got[i], want[i], tolerance)
		}
	}
}
