package nn

import "math"

// Activation is a unit's non-linearity, in every form that the program needs. Computing takes only Value and Slope,
// and a Hessian takes Curvature too.
type Activation struct {
	// Name is how files and flags spell it.
	Name string
	// Value is f(z).
	Value func(z float64) float64
	// Slope is f′(z), given a = f(z) as well.
	Slope func(z, a float64) float64
	// Curvature is f″(z), given a = f(z) as well.
	Curvature func(z, a float64) float64
	// GLSL is the body of a shader function float f(float z). It must not overflow for any finite z.
	GLSL string

	// Title is its name within a sentence, and Symbol its name within a formula.
	Title, Symbol string
	// Summary is a sentence on what it does.
	Summary string
	// ValueFormula is f(z) in terms of $z, and SlopeFormula is f′(z) in terms of $z and $a.
	// Either is empty where the symbol says it best.
	ValueFormula, SlopeFormula Formula

	// Kinked says that it has no derivative at 0, so that Slope there is a convention.
	Kinked bool
	// Dies says that both f(z) and f′(z) are 0 wherever z ≤ 0.
	Dies bool
	// Leak is the slope wherever z ≤ 0 in words, such as "a hundredth", if that is a small constant.
	Leak string
	// PeakSlope is the largest f′(z) of a function that saturates, and 0 for any other.
	PeakSlope float64
}

// activations lists every activation's declaration. To add one, write its function below and list it here.
func activations() []func() Activation {
	return []func() Activation{Sigmoid, ReLU, Tanh, Linear, LeakyReLU, GELU, Softplus, SiLU}
}

// Activations lists every activation.
func Activations() (all []Activation) {
	for _, declare := range activations() {
		all = append(all, declare())
	}
	return all
}

// ActivationNamed finds an activation by its Name.
func ActivationNamed(name string) (a Activation, found bool) {
	for _, declare := range activations() {
		if a := declare(); a.Name == name {
			return a, true
		}
	}
	return Activation{}, false
}

// IsSigmoid reports whether a is [Sigmoid], whose output is a probability.
func (a Activation) IsSigmoid() bool { return a.Name == Sigmoid().Name }

// IsLinear reports whether a is [Linear], which changes nothing.
func (a Activation) IsLinear() bool { return a.Name == Linear().Name }

// Sigmoid is 1 / (1 + exp(−z)).
func Sigmoid() Activation {
	return Activation{
		Name:      "sigmoid",
		Value:     sigmoid,
		Slope:     func(_, a float64) float64 { return a * (1 - a) },
		Curvature: func(_, a float64) float64 { return a * (1 - a) * (1 - 2*a) },
		// The bound keeps exp finite in float32.
		GLSL: "return 1.0 / (1.0 + exp(min(-z, 80.0)));",

		Title:        "sigmoid",
		Symbol:       "σ",
		Summary:      "The sigmoid squeezes any sum into the range from 0 to 1.",
		ValueFormula: `\frac{1}{1 + e^{−$z}}`,
		SlopeFormula: "$a × (1 − $a)",
		PeakSlope:    0.25,
	}
}

func sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

// ReLU is max(0, z). As in PyTorch, its slope at 0 is 0.
func ReLU() Activation {
	return Activation{
		Name:      "relu",
		Value:     func(z float64) float64 { return max(0, z) },
		Slope:     rectifierSlope(0),
		Curvature: straight,
		GLSL:      "return max(0.0, z);",

		Title:        "ReLU",
		Symbol:       "ReLU",
		Summary:      "ReLU lets a positive sum through, and gives 0 otherwise.",
		ValueFormula: "max(0, $z)",
		Kinked:       true,
		Dies:         true,
	}
}

// LeakyReLU is max(0.01 z, z).
func LeakyReLU() Activation {
	return Activation{
		Name:      "leaky-relu",
		Value:     func(z float64) float64 { return max(0.01*z, z) },
		Slope:     rectifierSlope(0.01),
		Curvature: straight,
		GLSL:      "return max(0.01 * z, z);",

		Title:        "leaky ReLU",
		Symbol:       "LReLU",
		Summary:      "A positive sum passes whole, and a negative one shrinks to a hundredth.",
		ValueFormula: "max(0.01 × $z, $z)",
		Kinked:       true,
		Leak:         "a hundredth",
	}
}

func rectifierSlope(leak float64) func(z, a float64) float64 {
	return func(z, _ float64) float64 {
		if z > 0 {
			return 1
		}
		return leak
	}
}

func straight(_, _ float64) float64 { return 0 }

// Tanh is the hyperbolic tangent.
func Tanh() Activation {
	return Activation{
		Name:      "tanh",
		Value:     math.Tanh,
		Slope:     func(_, a float64) float64 { return 1 - a*a },
		Curvature: func(_, a float64) float64 { return -2 * a * (1 - a*a) },
		// Some drivers' tanh is NaN for a large argument.
		GLSL: "return tanh(clamp(z, -15.0, 15.0));",

		Title:        "tanh",
		Symbol:       "tanh",
		Summary:      "Tanh squeezes any sum into the range from −1 to 1.",
		SlopeFormula: "1 − $a^2",
		PeakSlope:    1,
	}
}

// Linear passes z through.
func Linear() Activation {
	return Activation{
		Name:      "linear",
		Value:     func(z float64) float64 { return z },
		Slope:     func(_, _ float64) float64 { return 1 },
		Curvature: straight,
		GLSL:      "return z;",

		Title:   "linear",
		Symbol:  "id",
		Summary: "A linear unit passes its sum on as it is.",
	}
}

// GELU is z Φ(z), with Φ the normal distribution function.
func GELU() Activation {
	normal := func(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }
	return Activation{
		Name:  "gelu",
		Value: func(z float64) float64 { return z * normal(z) },
		Slope: func(z, _ float64) float64 {
			return normal(z) + z*math.Exp(-z*z/2)/math.Sqrt(2*math.Pi)
		},
		Curvature: func(z, _ float64) float64 { return (2 - z*z) * math.Exp(-z*z/2) / math.Sqrt(2*math.Pi) },
		// GLSL has no erf. Abramowitz and Stegun's 7.1.26 is within 1.5e-7.
		GLSL: `float t = 1.0 / (1.0 + 0.2316419 * abs(z));
float tail = 0.5 * exp(-0.5 * z * z) * t *
    (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
return z * (z < 0.0 ? tail : 1.0 - tail);`,

		Title:        "GELU",
		Symbol:       "GELU",
		Summary:      "GELU scales a sum by Φ, the normal distribution function.",
		ValueFormula: "$z × Φ($z)",
	}
}

// Softplus is ln(1 + exp(z)).
func Softplus() Activation {
	return Activation{
		Name: "softplus",
		// In this form exp cannot overflow.
		Value:     func(z float64) float64 { return max(z, 0) + math.Log1p(math.Exp(-math.Abs(z))) },
		Slope:     func(z, _ float64) float64 { return sigmoid(z) },
		Curvature: func(z, _ float64) float64 { return sigmoid(z) * sigmoid(-z) },
		// GLSL has no log1p, so a series keeps the digits of a small e.
		GLSL: `float e = exp(-abs(z));
return max(z, 0.0) + (e < 0.01 ? e * (1.0 - e * (0.5 - e / 3.0)) : log(1.0 + e));`,

		Title:        "softplus",
		Symbol:       "softplus",
		Summary:      "Softplus is a smooth ReLU: near 0 for a very negative sum, and near the sum for a large one.",
		ValueFormula: "ln(1 + e^{$z})",
		SlopeFormula: `\frac{1}{1 + e^{−$z}}`,
	}
}

// SiLU is z / (1 + exp(−z)), also called swish.
func SiLU() Activation {
	return Activation{
		Name:  "silu",
		Value: func(z float64) float64 { return z * sigmoid(z) },
		Slope: func(z, _ float64) float64 {
			s := sigmoid(z)
			return s * (1 + z*(1-s))
		},
		Curvature: func(z, _ float64) float64 {
			s := sigmoid(z)
			return s * (1 - s) * (2 + z*(1-2*s))
		},
		// The bound keeps exp finite in float32.
		GLSL: `z = max(z, -80.0);
return z / (1.0 + exp(-z));`,

		Title:        "SiLU",
		Symbol:       "SiLU",
		Summary:      "SiLU scales a sum by its own sigmoid.",
		ValueFormula: `\frac{$z}{1 + e^{−$z}}`,
		SlopeFormula: `$a + \frac{1 − $a}{1 + e^{−$z}}`,
	}
}
