package reference

import (
	_ "embed"
	"encoding/json"
	"testing"

	"errorscape/nn"
)

//go:embed testdata/optimization.json
var optimizationJSON string

// Optimization is PyTorch's schedules, Hessians and runs of Newton's method, from testdata/optimization.py.
type Optimization struct {
	// Schedules has runs of 40 steps on [TunedFormula] from (−1.5, 2). Keys is each one's path, as TOML.
	Schedules []struct {
		Keys string
		End  []float64
	}
	// Formulas has Hessians at (0.6, 1.3).
	Formulas []struct {
		Formula string
		Hessian []float64
	}
	// Networks are 2-2-2-2, and share the Patterns and the Params.
	Patterns []nn.Pattern
	Params   []float64
	Networks []struct {
		Activation, Output, Loss string
		// Product is the Hessian times the vector of √1, √2 and so on.
		Product []float64
		// End is the parameters 0, 3, 7 and 12, which alone train, after 4 steps of Newton's method at rate 0.5,
		// with a weight decay of 0.3, on batches of 5 in order.
		End []float64
	}
}

// OptimizationRuns reads the [Optimization].
func OptimizationRuns(t testing.TB) (o Optimization) {
	t.Helper()
	if err := json.Unmarshal([]byte(optimizationJSON), &o); err != nil {
		t.Fatal(err)
	}
	return o
}
