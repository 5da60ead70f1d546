package lesson

import (
	"slices"

	n "errorscape/internal/notation"
)

func (b *builder) backward() {
	for l := b.last; l >= 0; l-- {
		if l == b.last && b.task.Loss.SkipsSigmoid {
			b.lossDerivative("Delta: output layer", "With this loss the sigmoid's slope cancels, and the delta comes at once.",
				b.symbol("δ", l), b.pass().Layers[l].Delta)
		} else {
			sensitivity := b.sensitivity(l)
			b.delta(l, sensitivity, b.slope(l))
		}
		b.gradients(l)
	}
}

// sensitivity works out ∂L/∂a for a layer, and returns its symbol.
func (b *builder) sensitivity(l int) n.Node {
	values := b.pass().Layers[l].Sensitivity
	if l == b.last {
		symbol := b.patternDerivative(b.symbol("a", l))
		b.lossDerivative("Sensitivity of the loss", "This is how fast the loss grows as the prediction grows.", symbol, values)
		return symbol
	}

	weights, delta := b.network.Weights(b.record.Params, l+1), b.pass().Layers[l+1].Delta
	symbol := n.Row{transposed(b.symbol("W", l+1)), n.Word(" "), b.symbol("δ", l+1)}
	b.add(Step{
		Title:   "Passing the delta back: " + b.layerName(l),
		Caption: "The delta returns along the edges that carried the signal, scaled by the same weights.",
		Formula: lines(equation(b.patternDerivative(b.symbol("a", l)), symbol)),
		Numbers: lines(equation(symbol, column(len(values), func(i int) n.Node {
			var terms []n.Node
			for unit, d := range delta {
				terms = append(terms, n.Row{operand(n.Number(weights[unit][i])), n.Times, operand(n.Number(d))})
			}
			return join(n.Plus, terms...)
		}))),
		Result: lines(equation(symbol, vector(values))),
		Focus:  Focus{Weights, l + 1, AllUnits},
	})
	return n.Group(symbol)
}

func (b *builder) lossDerivative(title, caption string, symbol n.Node, values []float64) {
	pass, spelling := b.pass(), spellLoss(b.task.Loss)
	symbolicSum, numericSum := b.normalisers()
	b.add(Step{
		Title: title, Caption: caption,
		Formula: lines(equation(symbol, b.scaled(spelling.derivative(b.symbol("a", b.last), target, symbolicSum)))),
		Numbers: lines(equation(symbol, b.scaled(column(len(values), func(i int) n.Node {
			return spelling.derivative(n.Number(pass.Layers[b.last].A[i]), n.Number(pass.Target[i]), numericSum)
		})))),
		Result: lines(equation(symbol, vector(values))),
		Focus:  Focus{Part: Target},
	})
}

// slope works out f′(z) for a layer, and returns its symbol.
func (b *builder) slope(l int) n.Node {
	layer, spelling := b.pass().Layers[l], spellActivation(b.network.Layers[l].Activation)
	primed := func(z, _ n.Node) n.Node { return call(n.Row{spelling.symbol, n.Word("′")}, z) }
	z := b.symbol("z", l)
	symbol, slope := primed(z, nil), spelling.slope
	if slope == nil {
		symbol, slope = call(n.Row{n.Letter("f"), n.Word("′")}, z), primed
	}
	numbers := equation(symbol, column(len(layer.Z), func(i int) n.Node { return slope(n.Number(layer.Z[i]), n.Number(layer.A[i])) }))
	if layer.OneMinusA != nil {
		numbers = equation(numbers, column(len(layer.Z), func(i int) n.Node {
			return n.Row{n.Number(layer.A[i]), n.Times, n.Number(layer.OneMinusA[i])}
		}))
	}
	caption := "The slope is how much of a change in the sum gets through the activation."
	if slices.Contains(layer.Slope, 0) {
		caption = "A unit with no slope, such as a ReLU that is off, passes no error back."
	}
	b.add(Step{
		Title: spelling.title + " slope: " + b.layerName(l), Caption: caption,
		Formula: lines(equation(symbol, slope(z, b.symbol("a", l)))),
		Numbers: lines(numbers),
		Result:  lines(equation(symbol, vector(layer.Slope))),
		Focus:   Focus{Units, l, AllUnits},
	})
	return symbol
}

func (b *builder) delta(l int, sensitivity, slope n.Node) {
	layer, delta := b.pass().Layers[l], b.symbol("δ", l)
	product, times := n.Hadamard, n.Hadamard
	if len(layer.Delta) == 1 {
		product, times = n.Dot, n.Times
	}
	b.add(Step{
		Title:   "Delta: " + b.layerName(l),
		Caption: "By the chain rule, this product is how the loss changes with the weighted sum.",
		Formula: lines(equation(delta, n.Row{sensitivity, product, slope})),
		Numbers: lines(equation(delta, n.Row{vector(layer.Sensitivity), times, operand(vector(layer.Slope))})),
		Result:  lines(equation(delta, vector(layer.Delta))),
		Focus:   Focus{Units, l, AllUnits},
	})
}

func (b *builder) gradients(l int) {
	pass, delta := b.pass(), b.symbol("δ", l)
	byWeights, byBiases := b.patternDerivative(b.symbol("W", l)), b.patternDerivative(b.symbol("b", l))
	b.add(Step{
		Title:   "Gradients: " + b.layerName(l),
		Caption: "Each weight gets its unit's delta times its own input.",
		Formula: lines(equation(byWeights, n.Row{delta, n.Word(" "), transposed(b.inputSymbol(l))}), equation(byBiases, delta)),
		Numbers: lines(equation(byWeights, n.Row{vector(pass.Layers[l].Delta), n.Times, operand(matrix(pass.Layers[l].Input))})),
		Result: lines(
			equation(byWeights, matrix(b.network.Weights(pass.Gradient, l)...)),
			equation(byBiases, vector(b.network.Biases(pass.Gradient, l)))),
		Focus: Focus{Weights, l, AllUnits}, Idle: same(pass.Gradient, make([]float64, len(pass.Gradient))),
	})
}

func (b *builder) totalGradients() {
	if !b.several() {
		return
	}
	for _, block := range b.blocks() {
		var symbols, shares []n.Node
		for p, pattern := range b.record.Patterns {
			symbols = append(symbols, derivative(shareSymbol(p), block.symbol(nil)))
			shares = append(shares, operand(block.of(pattern.Gradient)))
		}
		total := derivative(n.Letter("L"), block.symbol(nil))
		b.add(Step{
			Title: "Total gradient of the " + block.name, Caption: "The patterns' gradients add up, as their losses did.",
			Formula: lines(equation(total, join(n.Plus, symbols...))),
			Numbers: lines(equation(total, join(n.Plus, shares...))),
			Result:  lines(equation(total, block.of(b.record.Gradient))),
			Focus:   block.focus,
		})
	}
}
