package lesson

import (
	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// sensitivitySymbol is ∂L/∂a for a layer, as the chain rule uses it.
func (w *writer) sensitivitySymbol(l int) n.Node {
	if l == w.last {
		return w.byPattern(w.symbol(quantity.Activation, l))
	}
	return n.Row{transposed(w.blockSymbol(block{layer: l + 1})), thin, w.symbol(quantity.Delta, l+1)}
}

func (w *writer) sensitivity(l int) Step {
	symbol := w.sensitivitySymbol(l)
	if l == w.last {
		step := w.lossDerivative(symbol, quantity.Sensitivity)
		step.Title, step.Caption = "Sensitivity of the loss", "This is how fast the loss grows as the prediction grows."
		return step
	}
	numbers := column(w.units(l), func(i int) n.Node {
		return n.Row{operand(w.parameter(l+1, 0, i)), n.Times, operand(w.value(quantity.Delta, l+1, 0))}
	})
	if w.units(l+1) > 1 {
		weights := matrix(w.units(l), w.units(l+1), func(i, unit int) n.Node { return w.parameter(l+1, unit, i) })
		numbers = n.Row{weights, n.Times, w.vector(quantity.Delta, l+1)}
	}
	return Step{
		Title:   "Passing the delta back: " + w.Names.layer(l),
		Caption: "The delta returns along the edges that carried the signal, scaled by the same weights.",
		Formula: lines(equation(w.byPattern(w.symbol(quantity.Activation, l)), symbol)),
		Numbers: lines(equation(symbol, numbers)),
		Result:  lines(equation(symbol, w.vector(quantity.Sensitivity, l))),
		Focus:   Focus{Deltas, l + 1, All},
	}
}

func (w *writer) directDelta() Step {
	step := w.lossDerivative(w.symbol(quantity.Delta, w.last), quantity.Delta)
	step.Title, step.Caption = "Delta: output layer", "With this loss the sigmoid's slope cancels, and the delta comes at once."
	return step
}

func (w *writer) lossDerivative(symbol n.Node, kind quantity.Kind) Step {
	spelling := spellLoss(w.Task.Loss)
	return Step{
		Formula: lines(equation(symbol, w.scaled(spelling.derivative(w.predictionSymbol(), w.Names.Target(All))))),
		Numbers: lines(equation(symbol, w.scaled(column(w.units(w.last), func(i int) n.Node {
			return spelling.derivative(w.prediction(i), w.target(i))
		})))),
		Result: lines(equation(symbol, w.vector(kind, w.last))),
		Focus:  Focus{Part: Outcome},
	}
}

// slopeOf spells f′(z), by way of a if there is a shorter way than with a prime.
func (w *writer) slopeOf(l int, z, a n.Node) n.Node {
	if slope := w.spelling(l).slope; slope != nil {
		return slope(a)
	}
	return w.primed(l, z)
}

func (w *writer) primed(l int, z n.Node) n.Row { return call(n.Row{w.Names.function(l), prime}, z) }

func (w *writer) slopeSymbol(l int) n.Node {
	if w.spelling(l).slope == nil {
		return call(n.Row{n.Letter("f"), prime}, w.symbol(quantity.Sum, l))
	}
	return w.primed(l, w.symbol(quantity.Sum, l))
}

func (w *writer) slope(l int) Step {
	symbol := w.slopeSymbol(l)
	numbers := equation(symbol, column(w.units(l), func(i int) n.Node {
		return w.slopeOf(l, w.value(quantity.Sum, l, i), w.value(quantity.Activation, l, i))
	}))
	if w.is(l, nn.Sigmoid()) {
		numbers = equation(numbers, column(w.units(l), func(i int) n.Node {
			return n.Row{w.value(quantity.Activation, l, i), n.Times, w.value(quantity.Complement, l, i)}
		}))
	}
	return Step{
		Title:   w.spelling(l).title + " slope: " + w.Names.layer(l),
		Caption: "The slope is how much of a change in the sum gets through.", Remark: w.slopeRemark(l),
		Formula: lines(equation(symbol, w.slopeOf(l, w.symbol(quantity.Sum, l), w.symbol(quantity.Activation, l)))),
		Numbers: lines(numbers),
		Result:  lines(equation(symbol, w.vector(quantity.Slope, l))),
		Focus:   Focus{Units, l, All},
	}
}

func (w *writer) delta(l int) Step {
	delta, sensitivity := w.symbol(quantity.Delta, l), w.sensitivitySymbol(l)
	product, times := n.Hadamard, n.Hadamard
	if w.units(l) == 1 {
		product, times = n.Dot, n.Times
	}
	if l < w.last {
		sensitivity = n.Group{sensitivity}
	}
	return Step{
		Title:   "Delta: " + w.Names.layer(l),
		Caption: "By the chain rule, this product is how the loss changes with the weighted sum.",
		Formula: lines(equation(delta, n.Row{sensitivity, product, w.slopeSymbol(l)})),
		Numbers: lines(equation(delta, n.Row{w.vector(quantity.Sensitivity, l), times, operand(w.vector(quantity.Slope, l))})),
		Result:  lines(equation(delta, w.vector(quantity.Delta, l))),
		Focus:   Focus{Units, l, All},
	}
}

func (w *writer) gradients(l int) Step {
	weights, biases, delta := block{layer: l}, block{l, true}, w.symbol(quantity.Delta, l)
	byWeights, byBiases := w.byPattern(w.blockSymbol(weights)), w.byPattern(w.blockSymbol(biases))
	feeds := matrix(1, w.network.FanIn(l), func(_, i int) n.Node { return w.number(w.pass.Feed(l, i)) })
	return Step{
		Title:   "Gradients: " + w.Names.layer(l),
		Caption: "Each weight gets its unit's delta times its own input.",
		Remark:  w.silentFeeds(l, "%s is 0, so the weights from it get no gradient.", "%s are 0, so the weights from them get no gradient."),
		Formula: lines(equation(byWeights, n.Row{delta, thin, transposed(w.feedSymbol(l))}), equation(byBiases, delta)),
		Numbers: lines(equation(byWeights, n.Row{w.vector(quantity.Delta, l), n.Times, operand(feeds)})),
		Result:  lines(equation(byWeights, w.grid(weights, w.pass.Gradient)), equation(byBiases, w.grid(biases, w.pass.Gradient))),
		Focus:   Focus{Gradients, l, All},
	}
}

func (w *writer) totalGradient(b block) Step {
	total := derivative(w.Names.Loss(quantity.Total), w.blockSymbol(b))
	return Step{
		Title: "Total gradient of the " + w.blockName(b), Caption: "The patterns' gradients add up, as their losses did.",
		Formula: lines(equation(total, join(n.Plus, w.forPatterns(func(p *writer) n.Node { return p.byPattern(w.blockSymbol(b)) })...))),
		Numbers: lines(equation(total, join(n.Plus, w.forPatterns(func(p *writer) n.Node { return operand(p.grid(b, p.pass.Gradient)) })...))),
		Result:  lines(equation(total, w.grid(b, w.pass.All().Gradient))),
		Focus:   Focus{Gradients, b.layer, All},
	}
}
