package expr

import (
	"math"
	"slices"
	"strings"

	"errorscape/nn"
)

// operation is an operator or a function, in every form that the program needs. One of a single argument ignores b.
type operation struct {
	// names has the usual spelling first.
	names []string
	arity int
	// value is NaN where the operation is undefined.
	value func(a, b float64) float64
	// slopes is the derivatives by a and by b, given the value v as well.
	slopes func(a, b, v float64) (da, db float64)
	// glsl is the body of float f(float a, float b), and domain the condition under
	// which it is defined, if not always. GLSL promises no NaN of its own.
	glsl, domain string
}

func unary(value func(float64) float64, slope func(a, v float64) float64, glsl, domain string, names ...string) *operation {
	return &operation{
		names: names, arity: 1, glsl: "return " + glsl + ";", domain: domain,
		value:  func(a, _ float64) float64 { return value(a) },
		slopes: func(a, _, v float64) (float64, float64) { return slope(a, v), 0 },
	}
}

func binary(value func(a, b float64) float64, slopes func(a, b, v float64) (da, db float64), glsl, domain string, names ...string) *operation {
	return &operation{names: names, arity: 2, value: value, slopes: slopes, glsl: "return " + glsl + ";", domain: domain}
}

func activation(f nn.Activation, names ...string) *operation {
	op := unary(f.Value, f.Slope, "", "", append([]string{f.Name}, names...)...)
	op.glsl = "float z = a;\n" + f.GLSL
	return op
}

// The operations that the parser makes from symbols.
const (
	add         = "+"
	subtract    = "-"
	multiply    = "*"
	divide      = "/"
	negate      = "(-)"
	same        = "(+)"
	square      = "square"
	power       = "pow"
	exponential = "exp"
	root        = "sqrt"
	cubeRoot    = "cbrt"
	oddRoot     = "(root)"
	absolute    = "abs"
	naturalLog  = "ln"
)

// operationNamed ignores letter case, and is nil for an unknown name.
func operationNamed(ops []*operation, name string) *operation {
	name = strings.ToLower(name)
	for _, op := range ops {
		if slices.Contains(op.names, name) {
			return op
		}
	}
	return nil
}

func (op *operation) takesMany() bool { return op.names[0] == "min" || op.names[0] == "max" }

func operations() []*operation {
	return slices.Concat(arithmetic(), growth(), trigonometry(), corners())
}

func arithmetic() []*operation {
	return []*operation{
		binary(func(a, b float64) float64 { return a + b }, func(_, _, _ float64) (float64, float64) { return 1, 1 }, "a + b", "", add),
		binary(func(a, b float64) float64 { return a - b }, func(_, _, _ float64) (float64, float64) { return 1, -1 }, "a - b", "", subtract),
		binary(func(a, b float64) float64 { return a * b }, func(a, b, _ float64) (float64, float64) { return b, a }, "a * b", "", multiply),
		binary(func(a, b float64) float64 { return where(b != 0, a/b) }, func(_, b, v float64) (float64, float64) { return 1 / b, -v / b }, "a / b", "b != 0.0", divide),
		unary(func(a float64) float64 { return -a }, func(_, _ float64) float64 { return -1 }, "-a", "", negate),
		unary(func(a float64) float64 { return a }, func(_, _ float64) float64 { return 1 }, "a", "", same),
		{
			names: []string{power, "power"}, arity: 2, value: raise,
			slopes: func(a, b, v float64) (float64, float64) {
				if a == 0 {
					return product(b, math.Pow(a, b-1)), 0
				}
				return b * raise(a, b-1), v * math.Log(math.Abs(a))
			},
			// GLSL's pow is undefined for a base that is not positive, and rounds a square worse than a product does.
			glsl: `if (b == 0.0) return 1.0;
if (b == 2.0) return a * a;
if (a == 0.0) return 0.0;
return pow(abs(a), b) * (a < 0.0 && mod(b, 2.0) == 1.0 ? -1.0 : 1.0);`,
			domain: "a > 0.0 || (a == 0.0 ? b >= 0.0 : b == floor(b))",
		},
	}
}

func growth() []*operation {
	logarithm := func(of func(float64) float64, base float64, glsl string, names ...string) *operation {
		return unary(func(a float64) float64 { return where(a > 0, of(a)) }, func(a, _ float64) float64 { return 1 / (a * math.Log(base)) }, glsl, "a > 0.0", names...)
	}
	return []*operation{
		unary(func(a float64) float64 { return a * a }, func(a, _ float64) float64 { return 2 * a }, "a * a", "", square),
		unary(math.Sqrt, func(_, v float64) float64 { return 0.5 / v }, "sqrt(a)", "a >= 0.0", root),
		unary(math.Cbrt, func(_, v float64) float64 { return 1 / (3 * v * v) },
			"a == 0.0 ? 0.0 : sign(a) * pow(abs(a), 1.0 / 3.0)", "", cubeRoot),
		{
			// Its degree b is a constant.
			names: []string{oddRoot}, arity: 2,
			value:  func(a, b float64) float64 { return math.Copysign(math.Pow(math.Abs(a), 1/b), a) },
			slopes: func(a, b, _ float64) (float64, float64) { return math.Pow(math.Abs(a), 1/b-1) / b, 0 },
			glsl:   "return a == 0.0 ? 0.0 : sign(a) * pow(abs(a), 1.0 / b);",
		},
		binary(math.Hypot, func(a, b, v float64) (float64, float64) { return product(a, 1/v), product(b, 1/v) }, "length(vec2(a, b))", "", "hypot"),
		unary(math.Exp, func(_, v float64) float64 { return v }, "exp(a)", "", exponential),
		logarithm(math.Log, math.E, "log(a)", naturalLog, "log"),
		logarithm(math.Log2, 2, "log2(a)", "log2"),
		logarithm(math.Log10, 10, "log(a) / log(10.0)", "log10"),
		unary(func(a float64) float64 { return where(a > -1, math.Log1p(a)) }, func(a, _ float64) float64 { return 1 / (1 + a) }, "log(1.0 + a)", "a > -1.0", "log1p"),
		unary(math.Sinh, func(a, _ float64) float64 { return math.Cosh(a) }, "sinh(a)", "", "sinh"),
		unary(math.Cosh, func(a, _ float64) float64 { return math.Sinh(a) }, "cosh(a)", "", "cosh"),
		activation(nn.Tanh()), activation(nn.Sigmoid(), "expit"),
	}
}

func trigonometry() []*operation {
	return []*operation{
		unary(math.Sin, func(a, _ float64) float64 { return math.Cos(a) }, "sin(a)", "", "sin"),
		unary(math.Cos, func(a, _ float64) float64 { return -math.Sin(a) }, "cos(a)", "", "cos"),
		unary(math.Tan, func(_, v float64) float64 { return 1 + v*v }, "tan(a)", "", "tan"),
		// Mesa's asin and acos are right to only four digits.
		unary(math.Asin, func(a, _ float64) float64 { return 1 / math.Sqrt(1-a*a) }, "2.0 * atan(a / (1.0 + sqrt(1.0 - a * a)))", "abs(a) <= 1.0", "arcsin", "asin"),
		unary(math.Acos, func(a, _ float64) float64 { return -1 / math.Sqrt(1-a*a) }, "2.0 * atan(sqrt(1.0 - a), sqrt(1.0 + a))", "abs(a) <= 1.0", "arccos", "acos"),
		unary(math.Atan, func(a, _ float64) float64 { return 1 / (1 + a*a) }, "atan(a)", "", "arctan", "atan"),
		binary(func(a, b float64) float64 { return where(a != 0 || b != 0, math.Atan2(a+0, b)) }, // adding 0 clears the sign of −0
			func(a, b, _ float64) (float64, float64) { return b / (a*a + b*b), -a / (a*a + b*b) },
			"a == 0.0 ? (b < 0.0 ? radians(180.0) : 0.0) : atan(a, b)", "a != 0.0 || b != 0.0", "atan2", "arctan2"),
	}
}

// corners have PyTorch's slopes where they have none: 0 for abs and relu, and a half each for a tie of min or max.
func corners() []*operation {
	level := func(_, _ float64) float64 { return 0 }
	chosen := func(a, b, v float64) (float64, float64) {
		if a == b {
			return 0.5, 0.5
		} else if v == a {
			return 1, 0
		}
		return 0, 1
	}
	return []*operation{
		activation(nn.ReLU()),
		unary(math.Abs, func(a, _ float64) float64 { return sign(a) }, "abs(a)", "", absolute, "fabs", "absolute"),
		unary(sign, level, "sign(a)", "", "sign", "sgn"),
		unary(math.Floor, level, "floor(a)", "", "floor"),
		unary(math.Ceil, level, "ceil(a)", "", "ceil"),
		binary(func(a, b float64) float64 { return min(a, b) }, chosen, "min(a, b)", "", "min", "minimum"),
		binary(func(a, b float64) float64 { return max(a, b) }, chosen, "max(a, b)", "", "max", "maximum"),
	}
}

func where(defined bool, value float64) float64 {
	if !defined {
		return math.NaN()
	}
	return value
}

// product is 0 if either factor is, even beside an infinite one. So a sigmoid
// that is written out has no slope where its exponential overflows, and nor has the tip of a cone.
func product(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return a * b
}

func sign(a float64) float64 {
	if a == 0 || math.IsNaN(a) {
		return a
	}
	return math.Copysign(1, a)
}

func raise(a, b float64) float64 {
	switch b {
	case 2:
		return a * a
	case 1:
		return a
	}
	return where(!math.IsNaN(a) && !math.IsNaN(b) && (a != 0 || b >= 0), math.Pow(a, b))
}
