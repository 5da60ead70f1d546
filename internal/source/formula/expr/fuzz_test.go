package expr_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"errorscape/internal/source/formula/expr"
	"errorscape/internal/teach/notation"
	"errorscape/internal/tests/reference"
)

func FuzzParse(f *testing.F) {
	seeds := []string{
		reference.TSSWithCarets, reference.TSSForGnuplot, "z = 2πx² − |y|·√(a)", "max(x,y,1e3)/2x", "sin^2(x)",
		strings.Repeat("-(", 150) + "x" + strings.Repeat(")y", 150), strings.Repeat("e^-x/", 150),
		strings.Repeat("sin x/", 150), strings.Repeat(`\sin{`, 150), strings.Repeat("{f}", 300),
	}
	for _, known := range append(testFunctions(), spellings()...) {
		seeds = append(seeds, known.texts...)
	}
	for _, refusal := range refusals() {
		seeds = append(seeds, refusal[0])
	}
	for _, text := range seeds {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := expr.Parse(text)
		if err != nil {
			mistake, ok := errors.AsType[*expr.Error](err)
			if !ok || mistake.Column < 1 || mistake.Column > utf8.RuneCountInString(text)+1 {
				t.Fatalf("the error %v points nowhere", err)
			}
			return
		}
		function, at := parsed.NewFunction(), []float64{0.3, -0.7}
		a, b := function.Loss(at), function.Gradient(make([]float64, 2), at)
		if a != b && !math.IsNaN(a) {
			t.Fatalf("the values are %v and %v", a, b)
		}
		source, _ := parsed.Shader()
		if len(source) != utf8.RuneCountInString(source) {
			t.Fatalf("a name has got into the shader %s", source)
		}
		axes := parsed.Axes()
		if axes[0] == axes[1] || (notation.Style{}).Inline(parsed.Notation()) == "" {
			t.Fatalf("the axes are %q, and the notation %v", axes, parsed.Notation())
		}
		for _, name := range parsed.Parameters() {
			if expr.ParameterName(name) != name {
				t.Fatalf("the parameter %s cannot be set by its own name", name)
			}
		}
	})
}
