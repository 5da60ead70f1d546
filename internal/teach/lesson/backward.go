package lesson

import (
	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
)

func outputSensitivityStep(p *page) Step {
	step := lossDerivativeStep(p, p.symbols.sensitivity(p.last), quantity.Sensitivity)
	step.Title = "Sensitivity of the loss"
	step.Caption = "This is how fast the loss grows as the prediction grows."
	return step
}

// directDeltaStep takes the place of the sensitivity, the slope and the delta, for a loss that skips the sigmoid.
func directDeltaStep(p *page) Step {
	step := lossDerivativeStep(p, p.symbols.layer(quantity.Delta, p.last), quantity.Delta)
	step.Title = "Delta: output layer"
	step.Caption = "With this loss the sigmoid's slope cancels, and the delta comes at once."
	return step
}

func lossDerivativeStep(p *page, symbol n.Node, kind quantity.Kind) Step {
	loss := spellLoss(p.sheet.Task.Loss)
	numbers := column(p.units(p.last), func(unit int) n.Node {
		return loss.derivative(p.numbers.prediction(unit), p.numbers.target(unit))
	})
	return Step{
		Formula: lines(equation(symbol, p.scaled(loss.derivative(predictionSymbol(p), p.names.Target(All))))),
		Numbers: lines(equation(symbol, p.scaled(numbers))),
		Result:  lines(equation(symbol, p.numbers.vector(kind, p.last))),
		Focus:   Focus{Part: Outcome},
	}
}

func hiddenSensitivityStep(p *page, l int) Step {
	symbol, next := p.symbols.sensitivity(l), l+1
	deltas := p.numbers.vector(quantity.Delta, next)
	numbers := column(p.units(l), func(i int) n.Node {
		return n.Row{n.Operand(p.numbers.parameter(next, 0, i)), n.Times, n.Operand(deltas)}
	})
	if p.units(next) > 1 {
		weights := matrix(p.units(l), p.units(next), func(i, unit int) n.Node {
			return p.numbers.parameter(next, unit, i)
		})
		numbers = n.Row{weights, n.Times, deltas}
	}
	return Step{
		Title:   "Passing the delta back: " + p.names.layer(l),
		Caption: "The delta returns along the edges that carried the signal, scaled by the same weights.",
		Formula: lines(equation(p.symbols.gradient(p.symbols.layer(quantity.Activation, l)), symbol)),
		Numbers: lines(equation(symbol, numbers)),
		Result:  lines(equation(symbol, p.numbers.vector(quantity.Sensitivity, l))),
		Focus:   Focus{Deltas, next, All},
	}
}

func slopeStep(p *page, l int) Step {
	f, symbol := p.names.function(l), p.symbols.slope(l)
	formula := f.slope(p.symbols.layer(quantity.Sum, l), p.symbols.layer(quantity.Activation, l))
	numbers := equation(symbol, column(p.units(l), func(unit int) n.Node {
		return f.slope(p.numbers.unit(quantity.Sum, l, unit), p.numbers.unit(quantity.Activation, l, unit))
	}))
	if f.IsSigmoid() { // whose halfway value is recorded
		numbers = equation(numbers, column(p.units(l), func(unit int) n.Node {
			a, complement := p.numbers.unit(quantity.Activation, l, unit), p.numbers.unit(quantity.Complement, l, unit)
			return n.Row{a, n.Times, complement}
		}))
	}
	return Step{
		Title:   Capitalised(f.Title) + " slope: " + p.names.layer(l),
		Caption: "The slope is how much of a change in the sum gets through.",
		Remark:  p.remarks.slopes(l),
		Formula: lines(equation(symbol, formula)),
		Numbers: lines(numbers),
		Result:  lines(equation(symbol, p.numbers.vector(quantity.Slope, l))),
		Focus:   Focus{Units, l, All},
	}
}

func deltaStep(p *page, l int) Step {
	delta, sensitivity := p.symbols.layer(quantity.Delta, l), p.symbols.sensitivity(l)
	if l < p.last {
		sensitivity = n.Group{sensitivity}
	}
	betweenSymbols, betweenNumbers := n.Hadamard, n.Hadamard
	if p.units(l) == 1 {
		betweenSymbols, betweenNumbers = n.Dot, n.Times
	}
	sensitivities, slopes := p.numbers.vector(quantity.Sensitivity, l), p.numbers.vector(quantity.Slope, l)
	return Step{
		Title:   "Delta: " + p.names.layer(l),
		Caption: "By the chain rule, this product is how the loss changes with the weighted sum.",
		Formula: lines(equation(delta, n.Row{sensitivity, betweenSymbols, p.symbols.slope(l)})),
		Numbers: lines(equation(delta, n.Row{sensitivities, betweenNumbers, n.Operand(slopes)})),
		Result:  lines(equation(delta, p.numbers.vector(quantity.Delta, l))),
		Focus:   Focus{Units, l, All},
	}
}

func gradientsStep(p *page, l int) Step {
	delta := p.symbols.layer(quantity.Delta, l)
	byWeights := p.symbols.gradient(p.symbols.block(weightsOf(l)))
	byBiases := p.symbols.gradient(p.symbols.block(biasesOf(l)))
	feeds := matrix(1, p.sheet.Task.Network.FanIn(l), func(_, input int) n.Node { return p.numbers.feed(l, input) })
	return Step{
		Title:   "Gradients: " + p.names.layer(l),
		Caption: "Each weight gets its unit's delta times its own input.",
		Remark: p.remarks.zeroFeeds(l,
			"%s is 0, so the weights from it get no gradient.",
			"%s are 0, so the weights from them get no gradient."),
		Formula: lines(
			equation(byWeights, n.Row{delta, space, transposed(p.symbols.feed(l))}),
			equation(byBiases, delta)),
		Numbers: lines(equation(byWeights, n.Row{p.numbers.vector(quantity.Delta, l), n.Times, n.Operand(feeds)})),
		Result: lines(
			equation(byWeights, p.numbers.grid(weightsOf(l), p.pass.Gradient)),
			equation(byBiases, p.numbers.grid(biasesOf(l), p.pass.Gradient))),
		Focus: Focus{Gradients, l, All},
	}
}

func totalGradientStep(p *page, b block) Step {
	total := p.symbols.totalGradient(b)
	symbols := p.patternSum(func(p *page) n.Node { return p.symbols.gradient(p.symbols.block(b)) })
	shares := p.patternSum(func(p *page) n.Node { return n.Operand(p.numbers.grid(b, p.pass.Gradient)) })
	return Step{
		Title:   "Total gradient of the " + p.names.blockTitle(b),
		Caption: "The patterns' gradients add up, as their losses did.",
		Formula: lines(equation(total, symbols)),
		Numbers: lines(equation(total, shares)),
		Result:  lines(equation(total, p.numbers.grid(b, p.pass.All().Gradient))),
		Focus:   Focus{Gradients, b.layer, All},
	}
}
