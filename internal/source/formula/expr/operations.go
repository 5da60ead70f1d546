package expr

import (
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
	// curvatures is the second derivatives. It is nil where they are all 0.
	curvatures func(a, b, v float64) (daa, dab, dbb float64)
	// glsl is the body of float f(float a, float b), and domain the condition under
	// which it is defined, if not always. GLSL promises no NaN of its own.
	glsl, domain string
}

// unary declares an operation of one argument.
type unary struct {
	names []string
	value func(a float64) float64
	// slope is the derivative, given the value v as well.
	slope func(a, v float64) float64
	// curvature is the second derivative. It is nil where that is 0.
	curvature func(a, v float64) float64
	// glsl is an expression in a.
	glsl, domain string
}

func (u unary) operation() *operation {
	value, slope, curvature := u.value, u.slope, u.curvature
	op := &operation{
		names:  u.names,
		arity:  1,
		value:  func(a, _ float64) float64 { return value(a) },
		slopes: func(a, _, v float64) (float64, float64) { return slope(a, v), 0 },
		glsl:   "return " + u.glsl + ";",
		domain: u.domain,
	}
	if curvature != nil {
		op.curvatures = func(a, _, v float64) (float64, float64, float64) { return curvature(a, v), 0, 0 }
	}
	return op
}

// binary declares an operation of two arguments.
type binary struct {
	names      []string
	value      func(a, b float64) float64
	slopes     func(a, b, v float64) (da, db float64)
	curvatures func(a, b, v float64) (daa, dab, dbb float64)
	// glsl is an expression in a and b.
	glsl, domain string
}

func (b binary) operation() *operation {
	return &operation{
		names:      b.names,
		arity:      2,
		value:      b.value,
		slopes:     b.slopes,
		curvatures: b.curvatures,
		glsl:       "return " + b.glsl + ";",
		domain:     b.domain,
	}
}

func activation(f nn.Activation, otherNames ...string) *operation {
	names := append([]string{f.Name}, otherNames...)
	op := unary{names: names, value: f.Value, slope: f.Slope, curvature: f.Curvature}.operation()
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
