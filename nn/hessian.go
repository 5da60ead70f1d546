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

// HessianProduct writes the Hessian at params times a vector into product. It is as exact as [Evaluator.Hessian], and
// costs only a few gradients.
func (e *Evaluator) HessianProduct(product, params, vector []float64) {
	clear(product)
	t := e.newTangent(params)
	var along direction = alongVector{e.task.Network, vector}
	for _, pattern := range e.task.Patterns {
		t.load(pattern)
		t.differentiate(along)
		t.addGradientChange(product)
	}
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
	*tangent
	hessian []float64
	among   []alongParameter
}

func (e *Evaluator) newHessianSum(hessian, params []float64, among []int) *hessianSum {
	clear(hessian)
	h := &hessianSum{tangent: e.newTangent(params), hessian: hessian}
	all := e.task.Network.Parameters()
	for _, index := range among {
		h.among = append(h.among, alongParameter(all[index]))
	}
	return h
}

func (h *hessianSum) add(pattern Pattern) {
	h.load(pattern)
	for i := range h.among {
		h.differentiate(&h.among[i])
		// A gradient is a delta times an input, and no parameter changes the input of its own layer or an earlier one.
		row := h.hessian[i*len(h.among):]
		for j, p := range h.among[:i+1] {
			row[j] += h.changes[p.Layer].Delta[p.Unit] * p.factor(h.input(p.Layer, pattern))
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
