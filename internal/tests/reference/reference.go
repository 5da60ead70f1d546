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
	//go:embed testdata/settings.json
	settingsJSON string
	//go:embed testdata/4-2-1.json
	cyclesJSON string
	//go:embed testdata/4-2-1.toml
	minimalScene string
)

// The 1-1-1 surface as people paste it, and the one on which [TunedRuns] descend.
const (
	TSSWithCarets = "(1/(1+e^(-y/2)))^2 + (1-1/(1+e^(-y/(1+e^(-x)))))^2"
	TSSForGnuplot = "(1/(1+exp(-y/2)))**2 + (1-1/(1+exp(-y/(1+exp(-x)))))**2"
	TunedFormula  = "(x-1)**2+torch.sin(x*y)+y**4/4"
)

// Run is a torch.optim run. Its rows have the step, x, y and the loss.
type Run struct {
	Optimizer string
	Rate      float64 `json:"lr"`
	Settings  map[string]float64
	Start     [2]float64
	Rows      [][4]float64 `json:"step_w1_w2_tss"`
}

func parseRuns(t testing.TB, text string) (runs []Run) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &runs); err != nil || len(runs) < 7 {
		t.Fatal(len(runs), err)
	}
	return runs
}

// Runs is one of each optimizer on the 1-1-1 surface, with its default settings.
func Runs(t testing.TB) []Run { return parseRuns(t, optimizersJSON) }

// TunedRuns have other settings, the rate among them. They come from testdata/settings.py.
func TunedRuns(t testing.TB) []Run { return parseRuns(t, settingsJSON) }

// GradientDescent is the run of plain gradient descent.
func GradientDescent(t testing.TB) Run { return Runs(t)[0] }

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
