package nn

// Pattern is one example to learn.
type Pattern struct {
	Input, Target []float64
}

// Task is a network with something to learn. It defines an error landscape:
// one loss for every choice of parameters.
type Task struct {
	Network  Network
	Loss     Loss
	Patterns []Pattern
}

// Scale is the factor that turns the sum of the patterns' terms into the loss.
func (t Task) Scale() float64 { return t.Loss.Scale(len(t.Patterns), t.Network.Outputs()) }

// NewFunction makes a task an [Objective].
func (t Task) NewFunction() Function { return NewEvaluator(t) }

// LayerPass is what one pattern does in one layer, an entry for each unit.
type LayerPass struct {
	Z []float64 // W·input + b
	A []float64 // f(z)
	// Sensitivity is ∂L/∂a. A loss that skips the output sigmoid leaves it zero there.
	Sensitivity []float64
	Slope       []float64 // f′(z)
	Delta       []float64 // ∂L/∂z
}

// Evaluator computes a task's loss and gradient without allocating. Use one
// for each goroutine.
type Evaluator struct {
	task   Task
	scale  float64
	layers []LayerPass
}

// NewEvaluator prepares to evaluate t.
func NewEvaluator(t Task) *Evaluator {
	e := &Evaluator{task: t, scale: t.Scale()}
	for _, layer := range t.Network.Layers {
		vector := func() []float64 { return make([]float64, layer.Units) }
		e.layers = append(e.layers, LayerPass{
			Z: vector(), A: vector(), Sensitivity: vector(), Slope: vector(), Delta: vector(),
		})
	}
	return e
}

// Loss is the task's loss at params.
func (e *Evaluator) Loss(params []float64) (loss float64) {
	for _, pattern := range e.task.Patterns {
		loss += e.forward(params, pattern)
	}
	return loss
}

// Gradient writes ∂L/∂params into gradient, and returns the loss.
func (e *Evaluator) Gradient(gradient, params []float64) (loss float64) {
	clear(gradient)
	for _, pattern := range e.task.Patterns {
		loss += e.forward(params, pattern)
		e.backward(gradient, params, pattern)
	}
	return loss
}

// batchGradient takes some patterns as if they were all. So, as in PyTorch, a mean is over those alone.
func (e *Evaluator) batchGradient(gradient, params []float64, batch []int) {
	clear(gradient)
	e.scale = e.task.Loss.Scale(len(batch), e.task.Network.Outputs())
	for _, p := range batch {
		e.forward(params, e.task.Patterns[p])
		e.backward(gradient, params, e.task.Patterns[p])
	}
}

// Forward runs one pattern, and returns each layer's Z and A, which hold until the evaluator is next used.
func (e *Evaluator) Forward(params []float64, pattern Pattern) []LayerPass {
	e.forward(params, pattern)
	return e.layers
}

// forward returns the pattern's share of the loss.
func (e *Evaluator) forward(params []float64, pattern Pattern) float64 {
	input := pattern.Input
	for l := range e.layers {
		pass, activate := &e.layers[l], e.task.Network.Layers[l].Activation.Value
		biases := params[len(pass.Z)*len(input):]
		for unit := range pass.Z {
			pass.Z[unit] = dot(params[unit*len(input):], input) + biases[unit]
			pass.A[unit] = activate(pass.Z[unit])
		}
		params, input = biases[len(pass.Z):], pass.A
	}
	output, _ := e.lossEnds()
	return e.scale * e.task.Loss.Term(output, pattern.Target)
}

// backward finds the deltas of the pattern last given to forward, and adds to the gradient unless that is nil.
func (e *Evaluator) backward(gradient, params []float64, pattern Pattern) {
	output, seed := e.lossEnds()
	e.task.Loss.Gradient(seed, output, pattern.Target)
	for i := range seed {
		seed[i] *= e.scale
	}

	network, last := &e.task.Network, len(e.layers)-1
	for l := last; l >= 0; l-- {
		pass, input := &e.layers[l], e.input(l, pattern)
		for unit := range pass.Delta {
			pass.Slope[unit] = network.Layers[l].Activation.Slope(pass.Z[unit], pass.A[unit])
			if l < last || !e.task.Loss.SkipsSigmoid {
				pass.Delta[unit] = pass.Sensitivity[unit] * pass.Slope[unit]
			}
		}
		if gradient != nil {
			weightGradients, biasGradients := network.split(gradient, l)
			for unit, delta := range pass.Delta {
				addScaled(weightGradients[unit*len(input):], delta, input)
				biasGradients[unit] += delta
			}
		}
		if l > 0 {
			weights, _ := network.split(params, l)
			multiplyTransposed(e.layers[l-1].Sensitivity, weights, pass.Delta)
		}
	}
}

func multiplyTransposed(dst, weights, delta []float64) {
	clear(dst)
	addTransposed(dst, weights, delta)
}

func addTransposed(dst, weights, delta []float64) {
	for unit, d := range delta {
		addScaled(dst, d, weights[unit*len(dst):][:len(dst)])
	}
}

// dot takes as many of a as b has. A long one is added up in four parts, which need not wait for each other.
func dot(a, b []float64) (sum float64) {
	if len(b) >= 16 {
		var first, second, third, fourth float64
		for ; len(b) >= 4 && len(a) >= 4; a, b = a[4:], b[4:] {
			first += a[0] * b[0]
			second += a[1] * b[1]
			third += a[2] * b[2]
			fourth += a[3] * b[3]
		}
		sum = (first + second) + (third + fourth)
	}
	for i, value := range a[:len(b)] {
		sum += value * b[i]
	}
	return sum
}

func addScaled(dst []float64, factor float64, values []float64) {
	dst = dst[:len(values)]
	for i, value := range values {
		dst[i] += factor * value
	}
}

func (e *Evaluator) input(layer int, pattern Pattern) []float64 {
	if layer == 0 {
		return pattern.Input
	}
	return e.layers[layer-1].A
}

// lossEnds is the vector that the loss reads, and the one that takes its gradient.
func (e *Evaluator) lossEnds() (output, gradient []float64) {
	last := &e.layers[len(e.layers)-1]
	if e.task.Loss.SkipsSigmoid {
		return last.Z, last.Delta
	}
	return last.A, last.Sensitivity
}
