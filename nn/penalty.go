package nn

import "math"

// Penalty is the regularisation L1·Σ|θ| + L2·Σθ². The zero value adds nothing.
type Penalty struct {
	L1, L2 float64
	// Exempt marks the parameters that are left out of the sums. Nil leaves out none.
	Exempt []bool
}

// OnWeights returns the penalty with a network's biases left out.
func (p Penalty) OnWeights(network Network) Penalty {
	if p.IsZero() {
		return Penalty{}
	}
	p.Exempt = make([]bool, network.Size())
	for l, layer := range network.Layers {
		for unit := range layer.Units {
			p.Exempt[network.Index(Parameter{Layer: l, Unit: unit, Input: Bias})] = true
		}
	}
	return p
}

// IsZero reports whether the penalty adds nothing.
func (p Penalty) IsZero() bool { return p.L1 == 0 && p.L2 == 0 }

// Covers reports whether the parameter at index is in the sums.
func (p Penalty) Covers(index int) bool { return !p.IsZero() && (p.Exempt == nil || !p.Exempt[index]) }

// Term is what a parameter that is covered adds at a value.
func (p Penalty) Term(value float64) float64 { return p.L1*math.Abs(value) + p.L2*value*value }

// Of is the penalty of some parameters.
func (p Penalty) Of(params []float64) (sum float64) {
	if p.IsZero() {
		return 0
	}
	for i, value := range params {
		if p.Covers(i) {
			sum += p.Term(value)
		}
	}
	return sum
}

// addGradient takes the slope of |θ| at 0 to be 0, as PyTorch does.
func (p Penalty) addGradient(gradient, params []float64) {
	if p.IsZero() {
		return
	}
	for i, value := range params {
		if p.Covers(i) && value != 0 {
			gradient[i] += math.Copysign(p.L1, value) + 2*p.L2*value
		}
	}
}

func (p Penalty) addHessian(hessian []float64, among []int) {
	for row, index := range among {
		if p.Covers(index) {
			hessian[row*len(among)+row] += 2 * p.L2
		}
	}
}

// AddHessianProduct adds the penalty's Hessian times a vector to product. The kink of |θ| adds nothing.
func (p Penalty) AddHessianProduct(product, vector []float64) {
	for i, value := range vector {
		if p.Covers(i) {
			product[i] += 2 * p.L2 * value
		}
	}
}

// AddedTo returns an objective with the penalty in its loss and its derivatives. Each batch has the whole penalty.
func (p Penalty) AddedTo(o Objective) Objective {
	if p.IsZero() {
		return o
	}
	return penalised{o, p}
}

type penalised struct {
	bare    Objective
	penalty Penalty
}

func (o penalised) NewFunction() Function { return &penalisedFunction{o.bare.NewFunction(), o.penalty} }

func (o penalised) newBatcher(size int, seed uint64) *batcher {
	task, ok := o.bare.(batched)
	if !ok {
		return nil
	}
	b := task.newBatcher(size, seed)
	if b != nil {
		b.penalties = append(b.penalties, o.penalty)
	}
	return b
}

type penalisedFunction struct {
	bare    Function
	penalty Penalty
}

func (f *penalisedFunction) Loss(params []float64) float64 {
	return f.bare.Loss(params) + f.penalty.Of(params)
}

func (f *penalisedFunction) Gradient(gradient, params []float64) float64 {
	loss := f.bare.Gradient(gradient, params)
	f.penalty.addGradient(gradient, params)
	return loss + f.penalty.Of(params)
}

// Hessian is all zeros unless the bare function is [SecondOrder] too, so that [Newton] finds no step to take.
func (f *penalisedFunction) Hessian(hessian, params []float64, among []int) {
	clear(hessian)
	if bare, ok := f.bare.(SecondOrder); ok {
		bare.Hessian(hessian, params, among)
		f.penalty.addHessian(hessian, among)
	}
}
