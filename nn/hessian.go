package nn

// Hessian makes an evaluator a [SecondOrder] function. The second derivatives are exact: backpropagation is itself
// differentiated by each parameter in turn (Pearlmutter, 1994). A kink adds nothing to them, as in PyTorch.
func (e *Evaluator) Hessian(hessian, params []float64, among []int) {
	sum := e.newHessianSum(hessian, params, among)
	for _, pattern := range e.task.Patterns {
		sum.add(pattern)
	}
	sum.mirror()
}

// batchHessian is to Hessian as batchGradient is to Gradient.
func (e *Evaluator) batchHessian(hessian, params []float64, among, batch []int) {
	e.scale = e.task.Loss.Scale(len(batch), e.task.Network.Outputs())
	sum := e.newHessianSum(hessian, params, among)
	for _, p := range batch {
		sum.add(e.task.Patterns[p])
	}
	sum.mirror()
}

// hessianSum adds up the patterns' Hessians, in the lower triangle.
type hessianSum struct {
	*Evaluator
	hessian, params, gradient []float64
	among                     []Parameter
	// changes has the derivative of each number of a pass by one parameter.
	changes []LayerPass
	// curvatures has f″(z) for each unit.
	curvatures [][]float64
}

func (e *Evaluator) newHessianSum(hessian, params []float64, among []int) *hessianSum {
	clear(hessian)
	h := &hessianSum{
		Evaluator: e, hessian: hessian, params: params,
		gradient: make([]float64, len(params)),
		changes:  NewEvaluator(e.task).layers,
	}
	all := e.task.Network.Parameters()
	for _, index := range among {
		h.among = append(h.among, all[index])
	}
	for _, layer := range e.task.Network.Layers {
		h.curvatures = append(h.curvatures, make([]float64, layer.Units))
	}
	return h
}

func (h *hessianSum) add(pattern Pattern) {
	h.forward(h.params, pattern)
	h.backward(h.gradient, h.params, pattern)
	for l, pass := range h.layers {
		curvature := h.task.Network.Layers[l].Activation.Curvature
		for unit, z := range pass.Z {
			h.curvatures[l][unit] = curvature(z, pass.A[unit])
		}
	}
	for i, by := range h.among {
		h.changeForward(by, pattern)
		h.changeBackward(by, pattern)
		// A gradient is a delta times an input, and no parameter changes the input of its own layer or an earlier one.
		row := h.hessian[i*len(h.among):]
		for j, p := range h.among[:i+1] {
			row[j] += h.changes[p.Layer].Delta[p.Unit] * h.inputOf(p, pattern)
		}
	}
}

// inputOf is what a parameter multiplies.
func (h *hessianSum) inputOf(p Parameter, pattern Pattern) float64 {
	if p.Input == Bias {
		return 1
	}
	return h.input(p.Layer, pattern)[p.Input]
}

// changeForward differentiates the forward pass.
func (h *hessianSum) changeForward(by Parameter, pattern Pattern) {
	for l := range h.changes {
		change := &h.changes[l]
		clear(change.Z)
		if l == by.Layer {
			change.Z[by.Unit] = h.inputOf(by, pattern)
		} else if l > by.Layer {
			weights, _ := h.task.Network.split(h.params, l)
			input := h.changes[l-1].A
			for unit := range change.Z {
				change.Z[unit] = dot(weights[unit*len(input):], input)
			}
		}
		for unit, z := range change.Z {
			change.A[unit] = h.layers[l].Slope[unit] * z
			change.Slope[unit] = h.curvatures[l][unit] * z
		}
	}
}

// changeBackward differentiates the backward pass.
func (h *hessianSum) changeBackward(by Parameter, pattern Pattern) {
	last, loss := len(h.layers)-1, &h.task.Loss
	output, _ := h.lossEnds()
	direction, seed := h.changes[last].A, h.changes[last].Sensitivity
	if loss.SkipsSigmoid {
		direction, seed = h.changes[last].Z, h.changes[last].Delta
	}
	loss.Curvature(seed, output, pattern.Target, direction)
	for i := range seed {
		seed[i] *= h.scale
	}

	for l := last; l >= 0; l-- {
		pass, change := &h.layers[l], &h.changes[l]
		if l < last || !loss.SkipsSigmoid {
			for unit, sensitivity := range pass.Sensitivity {
				change.Delta[unit] = change.Sensitivity[unit]*pass.Slope[unit] + sensitivity*change.Slope[unit]
			}
		}
		if l == 0 {
			break
		}
		weights, _ := h.task.Network.split(h.params, l)
		below := h.changes[l-1].Sensitivity
		multiplyTransposed(below, weights, change.Delta)
		if l == by.Layer && by.Input != Bias {
			below[by.Input] += pass.Delta[by.Unit]
		}
	}
}

// mirror fills in the upper triangle.
func (h *hessianSum) mirror() {
	n := len(h.among)
	for i := range n {
		for j := range i {
			h.hessian[j*n+i] = h.hessian[i*n+j]
		}
	}
}
