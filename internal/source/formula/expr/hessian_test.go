package expr_test

import (
	"math"
	"testing"

	"errorscape/internal/source/formula/expr"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func hessianOf(t *testing.T, text string, x, y float64) []float64 {
	t.Helper()
	f, err := expr.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	hessian := make([]float64, 4)
	f.NewFunction().(nn.SecondOrder).Hessian(hessian, []float64{x, y}, []int{0, 1})
	return hessian
}

func TestHessiansAgreeWithPyTorch(t *testing.T) {
	for _, c := range reference.OptimizationRuns(t).Formulas {
		reference.Close(t, c.Formula, hessianOf(t, c.Formula, 0.6, 1.3), c.Hessian, 1e-9)
	}
}

func TestHessiansOfRootsAndOfPowersAtZero(t *testing.T) {
	for _, c := range []struct {
		formula      string
		x, y, xx, yy float64
	}{
		{`cbrt(x) + \sqrt[5]{y}`, -8, -32, 2.0 / 9 / 32, 4.0 / 25 * math.Pow(32, -1.8)},
		{"x^3 + y^1", 0, 0, 0, 0},
		{"x^(1+1) + y^0", 0, 0, 2, 0},
	} {
		reference.Close(t, c.formula, hessianOf(t, c.formula, c.x, c.y), []float64{c.xx, 0, 0, c.yy}, 1e-15)
	}
}
