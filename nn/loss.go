package nn

import (
	"math"
	"slices"
)

// Loss measures how far outputs are from targets. Over a set of patterns it is
// Scale times the sum of each pattern's Term.
type Loss struct {
	Name string
	// SkipsSigmoid says that the loss belongs to a sigmoid output layer and
	// reads its pre-activation, which stays exact when the unit saturates.
	SkipsSigmoid bool
	// Softmax says that the loss reads the outputs as logits, and the targets as the classes' probabilities.
	Softmax bool
	Scale   func(patterns, outputs int) float64
	Term    func(output, target []float64) float64
	// Gradient writes the derivatives of Term by each output into dst.
	Gradient func(dst, output, target []float64)
	// Curvature writes into dst how fast that gradient changes as the outputs move in a direction.
	Curvature func(dst, output, target, direction []float64)
	// GLSL is Term as the body of a shader function float f(float o[N], float t[N]).
	GLSL string
}

// Losses lists every loss.
func Losses() []Loss {
	return []Loss{SSE(), HalfSSE(), MSE(), CrossEntropy(), BinaryCrossEntropy()}
}

// SSE is the squared error summed over patterns and outputs, also called TSS.
func SSE() Loss { return squaredError("sse", func(_, _ int) float64 { return 1 }) }

// HalfSSE is half of [SSE].
func HalfSSE() Loss { return squaredError("half-sse", func(_, _ int) float64 { return 0.5 }) }

// MSE is the mean squared error over patterns and outputs.
func MSE() Loss { return squaredError("mse", meanOverAll) }

func meanOverAll(patterns, outputs int) float64 { return 1 / float64(patterns*outputs) }

func squaredError(name string, scale func(patterns, outputs int) float64) Loss {
	return Loss{
		Name:  name,
		Scale: scale,
		Term: func(output, target []float64) (sum float64) {
			for i, o := range output {
				sum += (o - target[i]) * (o - target[i])
			}
			return sum
		},
		Gradient: func(dst, output, target []float64) {
			for i, o := range output {
				dst[i] = 2 * (o - target[i])
			}
		},
		Curvature: func(dst, _, _, direction []float64) {
			for i, d := range direction {
				dst[i] = 2 * d
			}
		},
		GLSL: `float sum = 0.0;
for (int i = 0; i < N; i++) sum += (o[i] - t[i]) * (o[i] - t[i]);
return sum;`,
	}
}

// CrossEntropy takes the outputs as logits and the targets as class
// probabilities, and is the mean over patterns.
func CrossEntropy() Loss {
	return Loss{
		Name:    "cross-entropy",
		Softmax: true,
		Scale:   func(patterns, _ int) float64 { return 1 / float64(patterns) },
		Term: func(output, target []float64) (sum float64) {
			total := logSumExp(output)
			for i, o := range output {
				sum += target[i] * (total - o)
			}
			return sum
		},
		Gradient: func(dst, output, target []float64) {
			total, mass := logSumExp(output), 0.0
			for _, t := range target {
				mass += t
			}
			for i, o := range output {
				dst[i] = mass*math.Exp(o-total) - target[i]
			}
		},
		Curvature: func(dst, output, target, direction []float64) {
			total, mass, mean := logSumExp(output), 0.0, 0.0
			for i, o := range output {
				dst[i] = math.Exp(o - total)
				mass += target[i]
				mean += dst[i] * direction[i]
			}
			for i, d := range direction {
				dst[i] *= mass * (d - mean)
			}
		},
		GLSL: `float top = o[0], total = 0.0, sum = 0.0;
for (int i = 1; i < N; i++) top = max(top, o[i]);
for (int i = 0; i < N; i++) total += exp(o[i] - top);
for (int i = 0; i < N; i++) sum += t[i] * (log(total) + (top - o[i]));
return sum;`,
	}
}

func logSumExp(values []float64) float64 {
	top, total := slices.Max(values), 0.0
	for _, v := range values {
		total += math.Exp(v - top)
	}
	return top + math.Log(total)
}

// BinaryCrossEntropy is the mean over patterns and outputs of a sigmoid layer.
func BinaryCrossEntropy() Loss {
	return Loss{
		Name:         "binary-cross-entropy",
		SkipsSigmoid: true,
		Scale:        meanOverAll,
		Term: func(output, target []float64) (sum float64) {
			for i, z := range output {
				sum += max(z, 0) - z*target[i] + math.Log1p(math.Exp(-math.Abs(z)))
			}
			return sum
		},
		Gradient: func(dst, output, target []float64) {
			for i, z := range output {
				dst[i] = sigmoid(z) - target[i]
			}
		},
		Curvature: func(dst, output, _, direction []float64) {
			for i, z := range output {
				dst[i] = sigmoid(z) * sigmoid(-z) * direction[i]
			}
		},
		GLSL: `float sum = 0.0;
for (int i = 0; i < N; i++) sum += max(o[i], 0.0) - o[i] * t[i] + log(1.0 + exp(-abs(o[i])));
return sum;`,
	}
}

// ErrorRateName is the name of every [Loss.ErrorRate].
const ErrorRateName = "error-rate"

// ErrorRate is the share of patterns that a network with this loss puts in the wrong class: that of its first largest
// output, or for a single output, class 1 if that is above ½. It can be measured, but has no gradient to descend.
func (l Loss) ErrorRate() Loss {
	half, spelled := 0.5, "0.5"
	if l.SkipsSigmoid {
		half, spelled = 0, "0.0"
	}
	return Loss{
		Name:         ErrorRateName,
		SkipsSigmoid: l.SkipsSigmoid,
		Scale:        func(patterns, _ int) float64 { return 1 / float64(patterns) },
		Term: func(output, target []float64) float64 {
			if len(output) == 1 {
				return wrong((output[0] > half) != (target[0] > 0.5))
			}
			top := 0
			for i, o := range output {
				if o > output[top] {
					top = i
				}
			}
			return wrong(target[top] < 0.5)
		},
		GLSL: `if (N == 1) return float((o[0] > ` + spelled + `) != (t[0] > 0.5));
float top = o[0], chosen = t[0];
for (int i = 1; i < N; i++) {
    chosen = o[i] > top ? t[i] : chosen;
    top = max(top, o[i]);
}
return float(chosen < 0.5);`,
	}
}

func wrong(is bool) float64 {
	if is {
		return 1
	}
	return 0
}
