package expr_test

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/source/formula/expr"
	"errorscape/internal/teach/notation"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func parse(t *testing.T, text string) *expr.Formula {
	t.Helper()
	f, err := expr.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return f
}

func TestSpellingsAndPrecedence(t *testing.T) {
	const x, y = -1.5, 0.75
	for text, want := range map[string]float64{
		reference.TSSWithCarets: reference.TSS(x, y), reference.TSSForGnuplot: reference.TSS(x, y),
		"TSS = (1/(1+e^{-w2/2}))² + (1 − 1/(1+e^(−W2/(1+e^-w₁))))²": reference.TSS(x, y),

		"-x^2":                                 -2.25,
		"2^-x":                                 math.Sqrt(8),
		"2^3^2":                                512,
		"2**3**2":                              512,
		"1/2":                                  0.5,
		"x^3":                                  -3.375,
		"x^-2":                                 1 / 2.25,
		"(-x)^2":                               2.25,
		"x-y-1":                                -3.25,
		"x/y/2":                                -1,
		"x/y*2":                                -4,
		"2^-x+1":                               math.Sqrt(8) + 1,
		"e^-x^2":                               math.Exp(-2.25),
		"2**-x*3":                              3 * math.Sqrt(8),
		"--x":                                  x,
		"x*-y":                                 1.125,
		"2x":                                   -3,
		"3(x+1)":                               -1.5,
		"(x+1)(y+1)":                           -0.875,
		"x y":                                  -1.125,
		"2x^2":                                 4.5,
		"3x^2y":                                5.0625,
		"2πx":                                  -3 * math.Pi,
		"2e":                                   2 * math.E,
		"2e-3":                                 0.002,
		"2e^y":                                 2 * math.Exp(y),
		"z = X·Y − 2×x²":                       -5.625,
		"f(x, y) = x ÷ y;":                     -2,
		"𝑥 + ½":                                -1,
		"x⁻¹y":                                 -0.5,
		"\u00a0x\t+\ny":                        -0.75,
		"x.^2 .* y":                            1.6875,
		"[x + 1]{y}":                           -0.375,
		"y":                                    y,
		"np.sin(np.pi*x) + NP.Exp(y)":          1 + math.Exp(y),
		"np.power(x, 2) + np.maximum(x, y)":    3,
		"math.log(y) - LN(y)":                  0,
		"torch.sigmoid(0) + relu(x) + ReLU(y)": 1.25,
		"sin²(x) + cos^2(x)":                   1,
		"|x| + |y - |x||":                      2.25,
		"2|x|y":                                2.25,
		"√(x^2) + √4":                          3.5,
		"max(x, y, 3) + min(x, y)":             1.5,
		"cbrt(-8) + log10(1000) + log2(8)":     4,
		"sign(x) + floor(x) + ceil(y)":         -2,
		"hypot(3, 4) + atan2(0, x)":            5 + math.Pi,
		".5 + 5. + 1E2":                        105.5,
	} {
		reference.Close(t, text, []float64{parse(t, text).NewFunction().Loss([]float64{x, y})}, []float64{want}, 1e-13)
	}
}

func TestMistakesPointAtTheirColumn(t *testing.T) {
	for text, want := range map[string]string{
		"(1/(1+e^-y/2))²": "column 9: e^-y/2 can be read in two ways; write e^(-y/2) or (e^(-y))/2",
		"e^-0.5*y":        "column 3: e^-0.5*y can be read in two ways; write e^(-0.5*y) or (e^(-0.5))*y",
		"2^−2x":           "write 2^(−2x) or (2^(−2))x",
		"e^2x":            "write e^(2x) or (e^(2))x",
		"y + 1/2x":        "column 7: 1/2x can be read in two ways; write (1/2)x or 1/(2x)",
		"x² + sinn(y)":    `column 6: unknown name "sinn"; did you mean sin?`,
		"2uvw":            `column 2: unknown name "uvw"; a parameter is a single letter`,
		"alpha*x":         `column 1: unknown name "alpha"`,
		"(x + (y)":        `column 1: this "(" is never closed`,
		"x + y)":          `column 6: this ")" closes nothing`,
		"(x]":             `column 3: expected ")"`,
		"x +":             `column 4: expected a number, a name or a bracket after "+"`,
		"x * / y":         `column 5: expected a number, a name or a bracket, found "/"`,
		"0,5x":            "column 2: a comma only",
		"x 2":             "column 3: expected an operator",
		"sin + x":         "column 1: sin needs brackets",
		"sin⁻¹(x)":        "inverse or a reciprocal",
		"log(x, 2)":       "log takes one argument, and is given 2",
		"y = x^2":         `column 3: "=" may only follow`,
		"√2x":             "not clear where the root ends",
		"√x²":             "not clear where the root ends",
		"bsin(y)":         "or b*sin",
		"sinx":            "as in sin(x)",
		"1e999":           "too large",
		" ":               "empty",
		"x; } void main":  `column 2: ";" has no meaning`,
		`\binom{x}{y}`:    `unknown TeX command "\binom"`,

		strings.Repeat("(", 5000): "at most 1000 characters",
	} {
		if _, err := expr.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", text, err, want)
		}
	}
}

func TestOtherLettersAreParameters(t *testing.T) {
	f := parse(t, "A exp(-a x) + β + a")
	if got := f.Parameters(); !slices.Equal(got, []string{"A", "a", "β"}) {
		t.Fatalf("the parameters are %q", got)
	}
	got := f.With(map[string]float64{"A": 2, "a": 3, "β": 5}).NewFunction().Loss([]float64{1, 0})
	reference.Close(t, "value", []float64{got}, []float64{2*math.Exp(-3) + 8}, 1e-14)
}

func TestWhatIsUndefinedStaysSo(t *testing.T) {
	for _, text := range []string{
		"1/(1/x)", "exp(ln(x))", "sqrt(y)^0", "1^sqrt(y)", "max(1, asin(2y))", "relu(log(y))",
		"x^-1", "y^0.5", "0*ln(x)", "sign(sqrt(y))", "hypot(sqrt(y), 1)",
	} {
		if got := parse(t, text).NewFunction().Loss([]float64{0, -1}); !math.IsNaN(got) {
			t.Errorf("%s is %v at (0, −1)", text, got)
		}
	}
}

func TestGradientsAtCornersAndFarOut(t *testing.T) {
	for _, c := range []struct {
		text     string
		at, want []float64
	}{
		{"sqrt(x^2 + y^2)", []float64{0, 0}, []float64{0, 0}},
		{"abs(x) + relu(y)", []float64{0, 0}, []float64{0, 0}},
		{"max(x, y)", []float64{1, 1}, []float64{0.5, 0.5}},
		{"x^3 + y^1", []float64{0, 0}, []float64{0, 1}},
		{"x^3", []float64{-2, 0}, []float64{12, 0}},
		{reference.TSSForGnuplot, []float64{-2000, -2000}, []float64{0, 0}},
	} {
		got := make([]float64, 2)
		parse(t, c.text).NewFunction().Gradient(got, c.at)
		reference.Close(t, c.text, got, c.want, 1e-15)
	}
}

func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(31, 32)), 0
	for range 1500 {
		text := fixture.RandomFormula(random, 1+random.IntN(4))
		f := parse(t, text).NewFunction()
		at := []float64{4*random.Float64() - 2, 4*random.Float64() - 2}
		gradient := make([]float64, 2)
		value := f.Gradient(gradient, at)
		for axis := range 2 {
			difference := func(h float64) float64 {
				up, down := slices.Clone(at), slices.Clone(at)
				up[axis], down[axis] = at[axis]+h, at[axis]-h
				return (f.Loss(up) - f.Loss(down)) / (2 * h)
			}
			// Only a difference that has settled is an answer.
			want, tolerance := difference(1e-5), 1e-6*(1+math.Abs(value)+math.Abs(difference(1e-5)))
			if math.Abs(want-difference(3e-5)) < tolerance/2 {
				compared++
				reference.Close(t, text, gradient[axis:axis+1], []float64{want}, tolerance)
			}
		}
	}
	if compared < 2000 {
		t.Errorf("only %d slopes were compared", compared)
	}
}

func TestTheFormulaIsShownAsItWasUnderstood(t *testing.T) {
	for text, want := range map[string]string{
		"-x**2":             "−x²",
		"(-x)^2":            "(−x)²",
		"((x))+(y*2)":       "x + y · 2",
		"x-(y-1)":           "x − (y − 1)",
		"x*-y":              "x(−y)",
		"(x+1)*(y+1)":       "(x + 1)(y + 1)",
		"(x^2)^3":           "(x²)³",
		"exp(-x/2)":         "e^(−x/2)",
		"2^(1/(2*x))":       "2^(1/(2x))",
		"2^(1/2*x)":         "2^((1/2)x)",
		"np.sqrt(W1)*np.pi": "√(w₁)π",
		"log(abs(x))":       "ln(|x|)",
		"e^(-(x/2)y)":       "e^((−x/2)y)",
		"-(x+1)y":           "−(x + 1)y",
		"σ(x)":              "sigmoid(x)",
		"3e-9":              "3×10^−9",
	} {
		got := strings.ReplaceAll(notation.Style{}.Inline(parse(t, text).Notation()), "\u2009", "")
		if got != want {
			t.Errorf("%s is shown as %s, want %s", text, got, want)
		}
	}
}

func TestAShaderHoldsOnlyTheShapeOfTheTree(t *testing.T) {
	first, _ := parse(t, "z = np.SIN(q*X) + 12345").With(map[string]float64{"q": 2}).Shader()
	second, values := parse(t, "sin(πw1) + (2 + 5)").Shader()
	hasTypedText := regexp.MustCompile(`12345|\bq\b|np`).MatchString(first)
	if first != second || !slices.Equal(values, []float64{math.Pi, 7}) || hasTypedText {
		t.Errorf("the shaders are\n%s\nand\n%s\nwith %v", first, second, values)
	}
}
