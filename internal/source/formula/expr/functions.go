package expr

import (
	"math"
	"slices"

	"errorscape/nn"
)

// operations lists every operator and function. To add one, declare it in the group where it belongs.
func operations() []*operation {
	return slices.Concat(arithmetic(), growth(), trigonometry(), corners())
}

func arithmetic() []*operation {
	return []*operation{
		binary{
			names:  []string{add},
			value:  func(a, b float64) float64 { return a + b },
			slopes: func(_, _, _ float64) (float64, float64) { return 1, 1 },
			glsl:   "a + b",
		}.operation(),
		binary{
			names:  []string{subtract},
			value:  func(a, b float64) float64 { return a - b },
			slopes: func(_, _, _ float64) (float64, float64) { return 1, -1 },
			glsl:   "a - b",
		}.operation(),
		binary{
			names:      []string{multiply},
			value:      func(a, b float64) float64 { return a * b },
			slopes:     func(a, b, _ float64) (float64, float64) { return b, a },
			curvatures: func(_, _, _ float64) (daa, dab, dbb float64) { return 0, 1, 0 },
			glsl:       "a * b",
		}.operation(),
		binary{
			names:      []string{divide},
			value:      func(a, b float64) float64 { return where(b != 0, a/b) },
			slopes:     func(_, b, v float64) (float64, float64) { return 1 / b, -v / b },
			curvatures: func(_, b, v float64) (daa, dab, dbb float64) { return 0, -1 / (b * b), 2 * v / (b * b) },
			glsl:       "a / b",
			domain:     "b != 0.0",
		}.operation(),
		unary{
			names: []string{negate},
			value: func(a float64) float64 { return -a },
			slope: func(_, _ float64) float64 { return -1 },
			glsl:  "-a",
		}.operation(),
		unary{
			names: []string{same},
			value: func(a float64) float64 { return a },
			slope: func(_, _ float64) float64 { return 1 },
			glsl:  "a",
		}.operation(),
		{
			names: []string{power, "power"}, arity: 2, value: raise,
			slopes: func(a, b, v float64) (float64, float64) {
				if a == 0 {
					return product(b, math.Pow(a, b-1)), 0
				}
				return b * raise(a, b-1), v * math.Log(math.Abs(a))
			},
			curvatures: func(a, b, v float64) (daa, dab, dbb float64) {
				daa = product(b*(b-1), math.Pow(a, b-2))
				if a == 0 {
					return daa, 0, 0
				}
				log := math.Log(math.Abs(a))
				return daa, raise(a, b-1) * (1 + b*log), v * log * log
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
		return unary{
			names:     names,
			value:     func(a float64) float64 { return where(a > 0, of(a)) },
			slope:     func(a, _ float64) float64 { return 1 / (a * math.Log(base)) },
			curvature: func(a, _ float64) float64 { return -1 / (a * a * math.Log(base)) },
			glsl:      glsl,
			domain:    "a > 0.0",
		}.operation()
	}
	return []*operation{
		unary{
			names:     []string{square},
			value:     func(a float64) float64 { return a * a },
			slope:     func(a, _ float64) float64 { return 2 * a },
			curvature: func(_, _ float64) float64 { return 2 },
			glsl:      "a * a",
		}.operation(),
		unary{
			names:     []string{root},
			value:     math.Sqrt,
			slope:     func(_, v float64) float64 { return 0.5 / v },
			curvature: func(a, v float64) float64 { return -0.25 / (a * v) },
			glsl:      "sqrt(a)",
			domain:    "a >= 0.0",
		}.operation(),
		unary{
			names:     []string{cubeRoot},
			value:     math.Cbrt,
			slope:     func(_, v float64) float64 { return 1 / (3 * v * v) },
			curvature: func(a, v float64) float64 { return -2 / (9 * a * v * v) },
			glsl:      "a == 0.0 ? 0.0 : sign(a) * pow(abs(a), 1.0 / 3.0)",
		}.operation(),
		{
			// Its degree b is a constant.
			names: []string{oddRoot}, arity: 2,
			value:      func(a, b float64) float64 { return math.Copysign(math.Pow(math.Abs(a), 1/b), a) },
			slopes:     func(a, b, _ float64) (float64, float64) { return math.Pow(math.Abs(a), 1/b-1) / b, 0 },
			curvatures: func(a, b, v float64) (daa, dab, dbb float64) { return (1 - b) / (b * b) * v / a / a, 0, 0 },
			glsl:       "return a == 0.0 ? 0.0 : sign(a) * pow(abs(a), 1.0 / b);",
		},
		binary{
			names:  []string{"hypot"},
			value:  math.Hypot,
			slopes: func(a, b, v float64) (float64, float64) { return product(a, 1/v), product(b, 1/v) },
			curvatures: func(a, b, v float64) (daa, dab, dbb float64) {
				cos, sin := a/v, b/v
				return sin * sin / v, -cos * sin / v, cos * cos / v
			},
			glsl: "length(vec2(a, b))",
		}.operation(),
		unary{
			names:     []string{exponential},
			value:     math.Exp,
			slope:     func(_, v float64) float64 { return v },
			curvature: func(_, v float64) float64 { return v },
			glsl:      "exp(a)",
		}.operation(),
		logarithm(math.Log, math.E, "log(a)", naturalLog, "log"),
		logarithm(math.Log2, 2, "log2(a)", "log2"),
		logarithm(math.Log10, 10, "log(a) / log(10.0)", "log10"),
		unary{
			names:     []string{"log1p"},
			value:     func(a float64) float64 { return where(a > -1, math.Log1p(a)) },
			slope:     func(a, _ float64) float64 { return 1 / (1 + a) },
			curvature: func(a, _ float64) float64 { return -1 / ((1 + a) * (1 + a)) },
			glsl:      "log(1.0 + a)",
			domain:    "a > -1.0",
		}.operation(),
		unary{
			names:     []string{"sinh"},
			value:     math.Sinh,
			slope:     func(a, _ float64) float64 { return math.Cosh(a) },
			curvature: func(_, v float64) float64 { return v },
			glsl:      "sinh(a)",
		}.operation(),
		unary{
			names:     []string{"cosh"},
			value:     math.Cosh,
			slope:     func(a, _ float64) float64 { return math.Sinh(a) },
			curvature: func(_, v float64) float64 { return v },
			glsl:      "cosh(a)",
		}.operation(),
		activation(nn.Tanh()),
		activation(nn.Sigmoid(), "expit"),
	}
}

func trigonometry() []*operation {
	return []*operation{
		unary{
			names:     []string{"sin"},
			value:     math.Sin,
			slope:     func(a, _ float64) float64 { return math.Cos(a) },
			curvature: func(_, v float64) float64 { return -v },
			glsl:      "sin(a)",
		}.operation(),
		unary{
			names:     []string{"cos"},
			value:     math.Cos,
			slope:     func(a, _ float64) float64 { return -math.Sin(a) },
			curvature: func(_, v float64) float64 { return -v },
			glsl:      "cos(a)",
		}.operation(),
		unary{
			names:     []string{"tan"},
			value:     math.Tan,
			slope:     func(_, v float64) float64 { return 1 + v*v },
			curvature: func(_, v float64) float64 { return 2 * v * (1 + v*v) },
			glsl:      "tan(a)",
		}.operation(),
		// Mesa's asin and acos are right to only four digits.
		unary{
			names:     []string{"arcsin", "asin"},
			value:     math.Asin,
			slope:     func(a, _ float64) float64 { return 1 / math.Sqrt(1-a*a) },
			curvature: func(a, _ float64) float64 { return a / math.Pow(1-a*a, 1.5) },
			glsl:      "2.0 * atan(a / (1.0 + sqrt(1.0 - a * a)))",
			domain:    "abs(a) <= 1.0",
		}.operation(),
		unary{
			names:     []string{"arccos", "acos"},
			value:     math.Acos,
			slope:     func(a, _ float64) float64 { return -1 / math.Sqrt(1-a*a) },
			curvature: func(a, _ float64) float64 { return -a / math.Pow(1-a*a, 1.5) },
			glsl:      "2.0 * atan(sqrt(1.0 - a), sqrt(1.0 + a))",
			domain:    "abs(a) <= 1.0",
		}.operation(),
		unary{
			names:     []string{"arctan", "atan"},
			value:     math.Atan,
			slope:     func(a, _ float64) float64 { return 1 / (1 + a*a) },
			curvature: func(a, _ float64) float64 { return -2 * a / ((1 + a*a) * (1 + a*a)) },
			glsl:      "atan(a)",
		}.operation(),
		binary{
			names: []string{"atan2", "arctan2"},
			// Adding 0 clears the sign of −0.
			value:  func(a, b float64) float64 { return where(a != 0 || b != 0, math.Atan2(a+0, b)) },
			slopes: func(a, b, _ float64) (float64, float64) { return b / (a*a + b*b), -a / (a*a + b*b) },
			curvatures: func(a, b, _ float64) (daa, dab, dbb float64) {
				divisor := (a*a + b*b) * (a*a + b*b)
				return -2 * a * b / divisor, (a*a - b*b) / divisor, 2 * a * b / divisor
			},
			glsl:   "a == 0.0 ? (b < 0.0 ? radians(180.0) : 0.0) : atan(a, b)",
			domain: "a != 0.0 || b != 0.0",
		}.operation(),
	}
}

// corners have PyTorch's slopes where they have none: 0 for abs and relu, and a half each for a tie of min or max.
func corners() []*operation {
	level := func(_, _ float64) float64 { return 0 }
	chosen := func(a, b, v float64) (float64, float64) {
		switch {
		case a == b:
			return 0.5, 0.5
		case v == a:
			return 1, 0
		}
		return 0, 1
	}
	return []*operation{
		activation(nn.ReLU()),
		unary{
			names: []string{absolute, "fabs", "absolute"},
			value: math.Abs,
			slope: func(a, _ float64) float64 { return sign(a) },
			glsl:  "abs(a)",
		}.operation(),
		unary{
			names: []string{"sign", "sgn"},
			value: sign,
			slope: level,
			glsl:  "sign(a)",
		}.operation(),
		unary{
			names: []string{"floor"},
			value: math.Floor,
			slope: level,
			glsl:  "floor(a)",
		}.operation(),
		unary{
			names: []string{"ceil"},
			value: math.Ceil,
			slope: level,
			glsl:  "ceil(a)",
		}.operation(),
		binary{
			names:  []string{"min", "minimum"},
			value:  func(a, b float64) float64 { return min(a, b) },
			slopes: chosen,
			glsl:   "min(a, b)",
		}.operation(),
		binary{
			names:  []string{"max", "maximum"},
			value:  func(a, b float64) float64 { return max(a, b) },
			slopes: chosen,
			glsl:   "max(a, b)",
		}.operation(),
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
