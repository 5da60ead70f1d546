package quantity

import "errorscape/nn"

// Sources lists the numbers that the calculation of q puts in, and its halfway values.
func (s *Sheet) Sources(q Quantity) []Quantity {
	pass := s.Pass(max(q.Pattern, 0), q.After)
	own := func(kind Kind) Quantity { return pass.Unit(kind, q.Layer, q.Unit) }
	last := len(s.Task.Network.Layers) - 1
	if q.Pattern == Total && !pass.Alone {
		return s.shares(q)
	}
	switch q.Kind {
	case Parameter:
		return s.updateSources(q)
	case Product:
		return []Quantity{pass.Parameter(q.Parameter), pass.Feed(q.Layer, q.Input)}
	case Sum:
		return s.sumSources(pass, q)
	case Exponential:
		return []Quantity{own(Sum)}
	case Activation:
		if s.isSigmoid(q.Layer) {
			return []Quantity{own(Sum), own(Exponential)}
		}
		return []Quantity{own(Sum)}
	case Error:
		return []Quantity{pass.End(Target, q.Unit), pass.Unit(Activation, last, q.Unit)}
	case Probability:
		var outputs []Quantity
		for unit := range s.Task.Network.Outputs() {
			outputs = append(outputs, pass.Unit(Activation, last, unit))
		}
		return outputs
	case Loss:
		return s.outputs(pass)
	case Change:
		return []Quantity{s.Pass(0, true).All().Loss(), pass.All().Loss()}
	case Sensitivity:
		return s.sensitivitySources(pass, q)
	case Complement:
		return []Quantity{own(Activation)}
	case Slope:
		return s.slopeSources(pass, q)
	case Delta:
		if q.Layer == last && s.Task.Loss.SkipsSigmoid {
			return []Quantity{own(Activation), pass.End(Target, q.Unit)}
		}
		return []Quantity{own(Sensitivity), own(Slope)}
	case Gradient:
		if q.Input == nn.Bias {
			return []Quantity{own(Delta)}
		}
		return []Quantity{own(Delta), pass.Feed(q.Layer, q.Input)}
	case Step:
		return s.stepSources(q)
	case GradientNorm:
		return s.weightGradients(q.Layer)
	case RouteProduct:
		return s.routeFactors(q)
	case NudgedLoss:
		return []Quantity{pass.Parameter(q.Parameter)}
	case Difference:
		return []Quantity{Nudged(q.Parameter, 1), Nudged(q.Parameter, -1)}
	}
	return nil
}

func (s *Sheet) weightGradients(layer int) (gradients []Quantity) {
	for _, p := range s.Task.Network.Parameters() {
		if p.Layer == layer && p.Input != nn.Bias {
			gradients = append(gradients, s.Pass(0, false).All().Gradient(p))
		}
	}
	return gradients
}

func (s *Sheet) stepSources(q Quantity) []Quantity {
	if !q.After || !s.Descent.Trains(s.Task.Network.Index(q.Parameter)) {
		return nil
	}
	before := s.Pass(0, false).All()
	return []Quantity{{Kind: Rate}, before.Gradient(q.Parameter), {Kind: Momentum}, before.Step(q.Parameter)}
}

func (s *Sheet) isSigmoid(layer int) bool {
	return s.Task.Network.Layers[layer].Activation.IsSigmoid()
}

func (s *Sheet) shares(total Quantity) (shares []Quantity) {
	for pattern := range s.Task.Patterns {
		share := total
		share.Pattern = pattern
		shares = append(shares, share)
	}
	return shares
}

func (s *Sheet) updateSources(q Quantity) []Quantity {
	before := s.Pass(0, false).All()
	switch {
	case !q.After:
		return nil
	case !s.Descent.Trains(s.Task.Network.Index(q.Parameter)):
		return []Quantity{before.Parameter(q.Parameter)}
	case s.HasMomentum():
		return []Quantity{before.Parameter(q.Parameter), s.Pass(0, true).Step(q.Parameter)}
	}
	return []Quantity{before.Parameter(q.Parameter), {Kind: Rate}, before.Gradient(q.Parameter)}
}

func (s *Sheet) sumSources(pass Pass, q Quantity) (sources []Quantity) {
	for input := range s.Task.Network.FanIn(q.Layer) {
		weight := nn.Parameter{Layer: q.Layer, Unit: q.Unit, Input: input}
		sources = append(sources, pass.Parameter(weight), pass.Feed(q.Layer, input), pass.Product(weight))
	}
	return append(sources, pass.Parameter(nn.Parameter{Layer: q.Layer, Unit: q.Unit, Input: nn.Bias}))
}

// outputs is the pairs of prediction and target that the loss compares.
func (s *Sheet) outputs(pass Pass) (sources []Quantity) {
	for unit := range s.Task.Network.Outputs() {
		prediction := pass.Unit(Activation, len(s.Task.Network.Layers)-1, unit)
		if s.Task.Loss.Softmax {
			prediction = pass.End(Probability, unit)
		}
		sources = append(sources, prediction, pass.End(Target, unit))
	}
	return sources
}

func (s *Sheet) sensitivitySources(pass Pass, q Quantity) (sources []Quantity) {
	network := s.Task.Network
	if next := q.Layer + 1; next < len(network.Layers) {
		for unit := range network.Layers[next].Units {
			weight := nn.Parameter{Layer: next, Unit: unit, Input: q.Unit}
			sources = append(sources, pass.Parameter(weight), pass.Unit(Delta, next, unit))
		}
		return sources
	}
	return s.outputs(pass)[2*q.Unit:][:2]
}

// slopeSources is what the activation's formula for its slope takes. One with no formula is a function of the sum.
func (s *Sheet) slopeSources(pass Pass, q Quantity) (sources []Quantity) {
	formula := s.Task.Network.Layers[q.Layer].Activation.SlopeFormula
	if formula.Takes('a') {
		sources = append(sources, pass.Unit(Activation, q.Layer, q.Unit))
	}
	if formula.Takes('z') || formula == "" {
		sources = append(sources, pass.Unit(Sum, q.Layer, q.Unit))
	}
	if s.isSigmoid(q.Layer) {
		sources = append(sources, pass.Unit(Complement, q.Layer, q.Unit))
	}
	return sources
}
