package expr_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/source/formula/expr"
	"errorscape/internal/teach/notation"
	"errorscape/internal/tests/reference"
)

func TestHeightsAtTwoAndOne(t *testing.T) {
	for text, want := range map[string]float64{
		"(x[0]-1)**2 + 3*(x[1]+2)**2": 28,
		"(x(1)-1)^2 + 3*(x(2)+2)^2":   28,
		"w[0]**2 + 3*w[1]**2":         7,
		"x^2 + xy + y^2":              7,
		"x1^2 + 3*x2^2":               7,
		"x_1^2 + 3*x_2^2":             7,
		"x₁^2 + 3*x₂^2":               7,
		"L(w, b) = (w + b - 1)^2":     4,
		"lambda x, y: x**2 + y**2":    5,
		"return x**2 + y**2":          5,
		`\frac{x^2}{2} + \sin(y)`:     2.841471,
		`\sqrt[3]{-4x}`:               -2,
		`\sqrt[5]{-16x}`:              -2,
	} {
		got := parse(t, text).NewFunction().Loss([]float64{2, 1})
		reference.Close(t, text, []float64{got}, []float64{want}, 1e-6)
	}
}

func spellings() []known {
	sin, cos, exp, log := math.Sin, math.Cos, math.Exp, math.Log
	return []known{
		{func(x, _ float64) float64 { return x * x }, []string{
			"x[0]^2", "x(1)^2", "x[[1]]^2", "x1^2", "x0^2", "w1^2", "xx", "f(t) = t^2", "f(y) = y^2", "params[0]^2",
			"f(x[1], x[2]) = x[1]^2",
		}},
		{func(_, y float64) float64 { return y * y }, []string{
			"x(2)^2", "x[2]^2", "x_2^2", "w2^2", "lambda x: x[1]**2", "f(x[0], x[1]) = x[1]^2", "f(y, x) = x^2",
		}},
		{func(x, y float64) float64 { return x - 2*y }, []string{
			"-2x[1] + x[0]", "-2x2 + x1", "x0 - 2x1", "X(1) - 2x(2)", "x{1} - 2x{2}", "e1 - 2e_2", "var1 - 2var2",
			"th1 - 2th2", "x - 2w2", "w1 - 2y", "f(x, y) = w1 - 2w2", "f(w1, w2) = x - 2y", "f(x, y) = X - 2Y",
			"f(y, x) = y - 2x", "f(x2, x1) = x2 - 2x1", "z = f(u, v) = u - 2v", "f(e, g) = e - 2g",
			"lambda pi, max: pi - 2*max", "f(r, theta) = r - 2θ", `(r, \varphi) \mapsto r - 2\varphi`,
			"lambda W: W[0] - 2*W[1]", "def f(x, unused): return x[0] - 2*x[1]", "y1 - 2y2", "f(x, z) = x - 2z",
		}},
		{func(x, y float64) float64 { return x * (y + 1) }, []string{
			"x(y+1)", "x[y+1]", "x(1+y)", "x(1.0)(y+1)", "xy+x",
		}},
		{func(x, y float64) float64 { return x + y }, []string{
			`\begin{equation} f(x,y) = x + y \label{eq:plane} \tag{1} \end{equation}`, "𝑓(𝐱) = 𝑥₁ + 𝑥₂",
		}},
		{func(x, _ float64) float64 { return x * (1 - x) }, []string{"x(1-x)", "x[1-x]", "x1(1-x1)", "x[0](1-x[0])"}},
		{func(x, y float64) float64 { return 2 * x * y * y }, []string{
			"2xy^2", "2xy²", "2xyy", "2y^2x", "2XY**2", "f(u, v) = 2uv^2", "2u1u2^2", "2theta1theta2^2", `\frac42xy^2`,
		}},
		{func(x, y float64) float64 { return math.Pi * x * y }, []string{
			"pixy", "xpi y", `\pi xy`, "pi(1)xy", "pix1x2",
		}},
		{func(x, y float64) float64 { return x * sin(y) }, []string{
			"xsin(y)", "xsin y", "x sin y", `x\sin y`, "x1sin(x2)", `x\sin{y}`, "x*y.sin()", "x*sin.(y)",
		}},
		{func(x, y float64) float64 { return sin(x) * cos(y) }, []string{
			"sin x cos y", "sin x * cos y", `\sin{x}\cos{y}`,
		}},
		{func(x, y float64) float64 { return sin(x*y) + 1 }, []string{"sin xy + 1", `\sin xy + 1`, "1 + sin x₁x₂"}},
		{func(x, y float64) float64 { return sin(x*x) + y }, []string{"sin x² + y", `\sin x^2 + y`, `\sin{x^2} + y`}},
		{func(x, y float64) float64 { return log(math.Cosh(x)) + log(y) }, []string{`\log\cosh(x) + \ln|y|`}},
		{func(x, y float64) float64 { return math.Log10(x) + math.Log2(y) }, []string{
			`\log_{10} x + \log_2(y)`, "log₁₀(x) + log₂ y", `\frac{\log_3 x}{\log_3 10} + \frac{\log_e y}{\ln 2}`,
		}},
		{func(x, y float64) float64 { return math.Pow(x, y) + math.E }, []string{"lambda e, y: e**y + np.e"}},
		{func(x, y float64) float64 { return x * exp(y) }, []string{"xe^y", "e^y x", "x1 e^x2", "x[0]*e**x[1]"}},
		{func(x, y float64) float64 { return x/2 + 0.001*y }, []string{
			`\frac12x + 10^{-3}y`, `\frac x{2} + 1\times10^{-3}\,y`, `$\tfrac 1 2 x + \frac{y}{1000}$.`,
		}},
		{func(x, y float64) float64 { return math.Floor(x) + math.Ceil(y) }, []string{
			`\lfloor x\rfloor + \left\lceil y\right\rceil`, "⌊x⌋ + ⌈y⌉",
		}},
		{func(x, y float64) float64 { return math.Cbrt(x-9) + math.Pow(y, 0.25) }, []string{
			`\sqrt[3]{x-9} + \sqrt[4]{y}`, "∛(x-9) + √√y",
		}},
		{func(x, y float64) float64 { return math.Abs(1 - x*math.Abs(y-3)) }, []string{
			`\left|1-x\left|y-3\right|\right|`,
		}},
	}
}

func TestEverySpellingGivesTheSameSurface(t *testing.T) {
	for _, k := range spellings() {
		k.check(t)
	}
}

func TestAnOddRootHasItsSlope(t *testing.T) {
	got := make([]float64, 2)
	parse(t, `\sqrt[5]{x} + \sqrt[7]{y}`).NewFunction().Gradient(got, []float64{-32, 1})
	reference.Close(t, "gradient", got, []float64{1.0 / 80, 1.0 / 7}, 1e-15)
}

func TestAxesAndParametersKeepTheirNames(t *testing.T) {
	for _, c := range []struct{ text, symbols, parameters, shown string }{
		{"axy", "x y z", "a", "axy"},
		{"a(2)x + y", "x y z", "a", "a · 2x + y"},
		{"ax^2 + bxy + cy^2", "x y z", "a b c", "ax² + bxy + cy²"},
		{"rx(1-x) + xt", "x y z", "r t", "rx(1 − x) + xt"},
		{"L(w, b) = (wx + b - y)^2", "w b z", "x y", "(wx + b − y)²"},
		{"theta[0]^2 + theta[1]", "θ₀ θ₁ z", "", "θ₀² + θ₁"},
		{"ax1^2 + bx2", "x₁ x₂ z", "a b", "ax₁² + bx₂"},
		{"p[0]*p[1]", "p₀ p₁ z", "", "p₀p₁"},
		{"params[0]", "params₀ params₁ z", "", "params₀"},
		{"f(x, z) = xz", "x z f", "", "xz"},
		{"f(e, g) = exp(e)", "e g z", "", "exp(e)"},
		{"f(x) = a1x1 + a2x2", "x₁ x₂ z", "a1 a2", "a₁x₁ + a₂x₂"},
		{"f(x, y) = (x-x0)^2 + (y-y_0)^2", "x y z", "x0 y0", "(x − x₀)² + (y − y₀)²"},
		{"f(x, y; gain) = gain*x", "x y z", "gain", "gain · x"},
		{"def f(x, a, b): return a*x[0] + b*x[1]", "x₀ x₁ z", "a b", "ax₀ + bx₁"},
		{`\frac{x}{\sigma_x} + \lambda y`, "x y z", "λ σ_x", "x/σ_(x) + λy"},
	} {
		f := parse(t, c.text)
		inline := func(node notation.Node) string {
			return strings.ReplaceAll(notation.Style{}.Inline(node), "\u2009", "")
		}
		symbols := f.Symbols()
		got := []string{
			inline(symbols[0]) + " " + inline(symbols[1]) + " " + inline(symbols[2]),
			strings.Join(f.Parameters(), " "), inline(f.Notation()),
		}
		if !slices.Equal(got, []string{c.symbols, c.parameters, c.shown}) {
			t.Errorf("%s gives %q", c.text, got)
		}
	}
}

// refusals pairs each text with part of its error.
func refusals() [][2]string {
	return [][2]string{
		{"x[1]^2", "second axis in Python, and the first in R or Julia; begin with f(x[0], x[1]) = or f(x[1], x[2]) ="},
		{"x[0] + x[1] + x[2]", "column 15: a surface has two variables"},
		{"x(1) + x(2) + x(3)", "in place of x(3)"},
		{"x[0] + x[2]", "in place of x[2]"},
		{"x_3", "in place of x_3"},
		{"x[0] + x(1)", "x[0] and x(1) may not count alike"},
		{"x[0] + x1", "x[0] and x1 may not count alike"},
		{"x[0] + x[-1]", "[-1] looks like an index"},
		{"x[i] + y", "[i] looks like an index"},
		{"x[i+1] + y", "[i+1] looks like an index"},
		{"x(i)^2", "(i) looks like an index"},
		{"x[0][0] + x[1][0]", "[0] looks like an index"},
		{"W[0, 1]", "[0, 1] looks like an index"},
		{"(x - 1)[0]", "[0] looks like an index"},
		{"x[1:] - x[:-1]", "[1:] looks like an index"},
		{"x(2) + y", "x(2) may be a product or an index; write x*2 or x_2"},
		{"f(u, v) = a(2)u", "a(2) may be a product or an index; write a*2 or a_2"},
		{"x + xy(1)", "for a product put * before the bracket"},
		{"@(x,y) p(1)*x + p(2)*y", "p(1) may be a product or an index"},
		{"f(x, y) = x[0] + y", "x is a number elsewhere, and a vector in x[0]"},
		{"w[0] + w[1] + w", "w is a number elsewhere"},
		{"f(x1, x2) = x[0] + x[1]", "x[0] is neither of the axes x1 and x2"},
		{"x + x1", "the axes may be x and y, or x1 and x2; begin with f(x, y) = or f(x1, x2) ="},
		{"w1*x + w2*y", "the axes may be x and y, or w1 and w2"},
		{"x[0]^2 + y^2", "the axes may be x and y, or x0 and x1"},
		{"a1*x1 + a2*x2", "the axes may be a1 and a2, or x1 and x2"},
		{"x1 + y1", "the axes may be x1 and y1"},
		{"x2 + y2", "x2 may be a power or an index; write x^2 or x_2"},
		{"x2 + 1", "x2 may be a power"},
		{"x^2 + y2", "y2 may be a power"},
		{"f(x, y) = x2 + y", "x2 may be a power"},
		{"L(w, b) = w2 + b", "w2 may be a power"},
		{"f(x) = x^2 + y^2", "write f(x, y) = if it is an axis, or f(x; y) = if it is a parameter"},
		{"f(x, y, z) = xyz", "column 9: a surface has two variables"},
		{"f(u, v) = x + y", "the formula has x, and none of the variables"},
		{"f(x, x) = x", "names x twice"},
		{"lambda a, b: a[0]*b[0] + a[1]*b[1]", "a and b are both vectors"},
		{"lambda x, a=1: a*x", "a head takes no values"},
		{"f(x+1) = x", "a head only lists"},
		{"def f(x) return x", "def f(x, y): return"},
		{"lambda sin, y: sin(y)", "sin is both a variable and a function"},
		{"x^2 + y^2 = 1", `column 11: "=" may only follow`},
		{"x.^2.^y", "(a^b)^c in MATLAB"},
		{"@(x, y) x^y^2", "(a^b)^c in MATLAB"},
		{"g(x, y) + 1", "g is no function"},
		{"sqr(2)*x", `unknown name "sqr"; did you mean sqrt?`},
		{"epx(x)", `unknown name "epx"; did you mean exp?`},
		{"ex(y)", `unknown name "ex"`},
		{"xp(y)", `unknown name "xp"`},
		{"exy(y)", `unknown name "exy"`},
		{"mx(x, y)", `unknown name "mx"; did you mean max?`},
		{"abx(y)", `unknown name "abx"`},
		{"xsinn(y)", `unknown name "xsinn"`},
		{"f(s, n) = sni(s)", `unknown name "sni"`},
		{"f(a, t) = data", `unknown name "data"`},
		{"xmax - x", `unknown name "xmax"`},
		{"loss + x", `unknown name "loss"`},
		{"xi + y", `unknown name "xi"`},
		{"x*ln2", "as in ln(2)"},
		{"sin2x", "as in sin(2x)"},
		{"x*π2", `unknown name "π2"`},
		{"sum(x**2)", "write out the terms"},
		{"np.linalg.norm(x)", "write out the terms"},
		{"x_i^2", "write out the terms"},
		{"x'*x", "write out the terms"},
		{`\sum_{i=1}^{n} x_i^2`, `unknown TeX command "\sum"; write out the terms`},
		{"x1 + ... + x2", `found "..."`},
		{`\sinn x`, `unknown TeX command "\sinn"; did you mean \sin?`},
		{`x^2, -5 \le x`, "comma"},
		{`x \ y`, `"\" has no meaning`},
		{"x & y", `"&" has no meaning`},
		{"e^xy", "write e^(xy) or (e^(x))y"},
		{"2^x₁x₂", "write 2^(x₁x₂) or (2^(x₁))x₂"},
		{"1/xy", "write (1/x)y or 1/(xy)"},
		{"√xy", "not clear where the root ends"},
		{"sin x/2", "write sin(x/2) or sin(x)/2"},
		{"sin x * y", "write sin(x * y) or sin(x) * y"},
		{"sin x y", "write sin(x y) or sin(x) y"},
		{"sin x^2", "write sin(x^2) or sin(x)^2"},
		{"sin x (1+y)", "write sin(x (1+y)) or sin(x) (1+y)"},
		{"sqrt 2x", "write sqrt(2x) or sqrt(2)x"},
		{"ln 2 x", "write ln(2 x) or ln(2) x"},
		{`\ln 2\,x`, "can be read in two ways"},
		{`\ln \sin x \cos y`, "can be read in two ways"},
		{`\sin x\,e^y`, "can be read in two ways"},
		{`\sin{x}^2`, "can be read in two ways"},
		{`\sin{\frac12}x`, "can be read in two ways"},
		{`\sin^23x`, "not clear where the exponent ends"},
		{`\tan^{-1}x`, "inverse or a reciprocal"},
		{`2\frac12 x`, "may be added or multiplied"},
		{`\frac{x}`, "two groups in braces"},
		{`\left|x`, "never closed"},
		{`\cos\theta\,x`, "can be read in two ways"},
		{`\cos\frac{\pi}{4}x`, "can be read in two ways"},
		{"ex + y", "write e*x for a product, or e^(x) for a power"},
		{`x^{(1)} + x^{(2)}`, "x^{(1)} can be read in two ways; write x_1 or x^1"},
		{`\mathbf{x} \cdot \mathbf{x}`, "write out the terms"},
		{`\vec x^2`, "write out the terms"},
		{`\|x\|^2`, "write out the terms"},
		{"Log[2, x]", "takes one argument"},
		{"x.max(0)", "write max(a, b)"},
	}
}

func TestWhatIsUnclearIsRefused(t *testing.T) {
	for _, refusal := range refusals() {
		text, want := refusal[0], refusal[1]
		_, err := expr.Parse(text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
