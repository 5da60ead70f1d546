package slice

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"errorscape/internal/source/kernel"
	"errorscape/nn"
)

// These are faster forms of nn's activations and losses, on whole vectors. They are optional: one that is not here
// is taken from nn, value by value.

// piece is how many values stay in the nearest cache through several operations.
const piece = 1024

func newActivation(a nn.Activation) func(values []float32) {
	var first, second [piece]float32
	inPieces := func(activate func(z, u, v []float32)) func([]float32) {
		return func(values []float32) {
			for z := range slices.Chunk(values, piece) {
				activate(z, first[:len(z)], second[:len(z)])
			}
		}
	}
	switch a.Name {
	case nn.Linear().Name, nn.ReLU().Name: // which the kernel has applied
		return func([]float32) {}
	case nn.Tanh().Name:
		return kernel.Tanh
	case nn.Sigmoid().Name:
		return f32.SigmoidInPlace
	case nn.LeakyReLU().Name:
		return inPieces(func(z, below, _ []float32) {
			f32.Clamp(below, z, -math.MaxFloat32, 0)
			f32.ReLUInPlace(z)
			f32.AddScaled(z, float32(-a.Value(-1)), below)
		})
	case nn.GELU().Name:
		return inPieces(gelu)
	case nn.Softplus().Name:
		return inPieces(softplus)
	case nn.SiLU().Name:
		return inPieces(silu)
	}
	return func(values []float32) {
		for i, z := range values {
			values[i] = float32(a.Value(float64(z)))
		}
	}
}

// gelu is max(z, 0) less |z| times the normal distribution's tail, which is approximated as in the shader.
func gelu(z, t, tail []float32) {
	f32.Abs(t, z)
	f32.Affine(t, t, 0.2316419, 1)
	f32.Reciprocal(t, t)
	clear(tail)
	for _, coefficient := range [...]float32{1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592} {
		f32.AddScalar(tail, tail, coefficient)
		f32.Mul(tail, tail, t)
	}
	f32.Mul(t, z, z)
	f32.Scale(t, t, -0.5)
	f32.ExpInPlace(t)
	f32.Mul(tail, tail, t)
	f32.Abs(t, z)
	f32.Mul(tail, tail, t)
	f32.ReLUInPlace(z)
	f32.AddScaled(z, -0.5, tail)
}

// softplus is max(z, 0) + ln(1 + exp(−|z|)), which cannot overflow.
func softplus(z, tail, _ []float32) {
	softplusTail(tail, z)
	f32.ReLUInPlace(z)
	f32.Add(z, z, tail)
}

// softplusTail writes ln(1 + exp(−|z|)).
func softplusTail(tail, z []float32) {
	f32.Abs(tail, z)
	f32.Neg(tail, tail)
	f32.ExpInPlace(tail)
	f32.AddScalar(tail, tail, 1)
	f32.LogInPlace(tail)
}

// silu is z × sigmoid(z). It bounds z below, as the shader does, since the sigmoid never quite reaches 0.
func silu(z, sigmoid, _ []float32) {
	f32.Clamp(z, z, -80, float32(math.Inf(1)))
	f32.Sigmoid(sigmoid, z)
	f32.Mul(z, z, sigmoid)
}

// newTerm adds up a block's terms from its outputs, which it may overwrite.
func (r *Rows) newTerm(in precision) func(outputs []float32, b block) float64 {
	first, second := make([]float32, r.lanes), make([]float32, r.lanes)
	byOutput := func(term func(o, t, spare []float32) float32) func([]float32, block) float64 {
		return func(outputs []float32, b block) (sum float64) {
			for at, n := 0, len(b.patterns); at < len(outputs); at += r.lanes {
				sum += float64(term(outputs[at:][:n], b.targets[at:][:n], first[:n]))
			}
			return sum
		}
	}
	switch name := r.Loss.Name; {
	case in == termsFloat64:
	case name == nn.CrossEntropy().Name:
		return func(outputs []float32, b block) float64 { return crossEntropy(outputs, b, first, second) }
	case name == nn.BinaryCrossEntropy().Name:
		return byOutput(binaryCrossEntropy)
	case r.squared():
		return byOutput(func(o, t, _ []float32) float32 {
			f32.Sub(o, o, t)
			return f32.SumOfSquares(o)
		})
	}
	output := make([]float64, r.Network.Outputs())
	return func(outputs []float32, b block) (sum float64) {
		for lane, pattern := range b.patterns {
			for unit := range output {
				output[unit] = float64(outputs[unit*r.lanes+lane])
			}
			sum += r.Loss.Term(output, pattern.Target)
		}
		return sum
	}
}

func (r *Rows) squared() bool {
	return r.Loss.Name == nn.SSE().Name || r.Loss.Name == nn.HalfSSE().Name || r.Loss.Name == nn.MSE().Name
}

func crossEntropy(logits []float32, b block, top, total []float32) float64 {
	lanes := len(top)
	copy(top, logits)
	for row := range slices.Chunk(logits[lanes:], lanes) {
		f32.Sub(total, row, top)
		f32.ReLUInPlace(total)
		f32.Add(top, top, total)
	}
	for row := range slices.Chunk(logits, lanes) {
		f32.Sub(row, row, top)
	}
	shortfall := -f32.DotProduct(logits, b.targets)
	f32.ExpInPlace(logits)
	clear(total)
	for row := range slices.Chunk(logits, lanes) {
		f32.Add(total, total, row)
	}
	f32.LogInPlace(total)
	return float64(shortfall) + float64(f32.Sum(total[:len(b.patterns)]))
}

func binaryCrossEntropy(z, t, terms []float32) float32 {
	softplusTail(terms, z)
	sum := f32.Sum(terms)
	f32.ReLU(terms, z)
	f32.Mul(z, z, t)
	f32.Sub(terms, terms, z)
	return sum + f32.Sum(terms)
}
