package edit_test

import (
	"maps"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/tests/fixture"
)

func TestAParameterIsSetByAnySpelling(t *testing.T) {
	t.Parallel()
	s := fixture.Formula(t, `f(x, y) = \alpha (x - x_0)^2 + \sigma_y y`,
		`parameters = { alpha = 2, "x₀" = 3, sigma_y = 4 }`)
	if !maps.Equal(s.Surface.Parameters, map[string]float64{"α": 2, "x0": 3, "σ_y": 4}) {
		t.Errorf("the parameters are %v", s.Surface.Parameters)
	}
	if got := s.Equation().Formula().NewFunction().Loss([]float64{1, 5}); got != 28 {
		t.Errorf("the height is %v", got)
	}
}

func TestAFormulaWithoutAxesIsToldToNameThem(t *testing.T) {
	t.Parallel()
	_, typed := edit.SetFormula(fixture.Formula(t, "x"), "(w + b - 1)^2")
	_, parsed := loaded.Parse([]byte("format = 1\n[surface]\nformula = '(w + b - 1)^2'"))
	for _, err := range []error{typed, parsed} {
		if err == nil || !strings.Contains(err.Error(), "a head such as f(w, b) =") {
			t.Errorf("the error is %v", err)
		}
	}
}

func TestLabelsStayOnlyWithTheirVariables(t *testing.T) {
	t.Parallel()
	old := fixture.Formula(t, "x^2 + y^2", "x.label = 'Width'")
	for text, want := range map[string]string{"xy": "Width", "L(w, b) = wb": ""} {
		s, err := edit.SetFormula(old, text)
		if err != nil || s.Surface.X.Label != want {
			t.Errorf("%s has the label %q, and the error %v", text, s.Surface.X.Label, err)
		}
	}
}
