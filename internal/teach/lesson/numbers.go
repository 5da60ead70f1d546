package lesson

import (
	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// numbers reads one pass off a sheet. Each number that it gives knows which quantity it is.
type numbers struct {
	sheet *quantity.Sheet
	pass  quantity.Pass
}

// block is one layer's weights, or its biases.
type block struct {
	layer  int
	biases bool
}

func weightsOf(layer int) block { return block{layer: layer} }
func biasesOf(layer int) block  { return block{layer: layer, biases: true} }

func (b block) holds(p nn.Parameter) bool {
	return p.Layer == b.layer && (p.Input == nn.Bias) == b.biases
}

// layOut is a matrix with an entry for each of the block's parameters.
func (b block) layOut(network nn.Network, entry func(nn.Parameter) n.Node) n.Node {
	units := network.Layers[b.layer].Units
	if b.biases {
		return column(units, func(unit int) n.Node {
			return entry(nn.Parameter{Layer: b.layer, Unit: unit, Input: nn.Bias})
		})
	}
	return matrix(units, network.FanIn(b.layer), func(unit, input int) n.Node {
		return entry(nn.Parameter{Layer: b.layer, Unit: unit, Input: input})
	})
}

func (v numbers) network() nn.Network { return v.sheet.Task.Network }

func (v numbers) of(q quantity.Quantity) n.Number { return n.Number{Value: v.sheet.Value(q), Of: q} }

func (v numbers) unit(kind quantity.Kind, l, unit int) n.Number {
	return v.of(v.pass.Unit(kind, l, unit))
}

func (v numbers) parameter(l, unit, input int) n.Number {
	return v.of(v.pass.Parameter(nn.Parameter{Layer: l, Unit: unit, Input: input}))
}

func (v numbers) feed(l, input int) n.Number { return v.of(v.pass.Feed(l, input)) }

func (v numbers) rate() n.Number { return v.of(quantity.Quantity{Kind: quantity.Rate}) }

func (v numbers) momentum() n.Number { return v.of(quantity.Quantity{Kind: quantity.Momentum}) }

func (v numbers) target(unit int) n.Number { return v.of(v.pass.End(quantity.Target, unit)) }

func (v numbers) output(unit int) n.Number {
	return v.unit(quantity.Activation, len(v.network().Layers)-1, unit)
}

// prediction is what the loss compares with a target.
func (v numbers) prediction(unit int) n.Number {
	if v.sheet.Task.Loss.Softmax {
		return v.of(v.pass.End(quantity.Probability, unit))
	}
	return v.output(unit)
}

// totalLoss is that of all patterns.
func (v numbers) totalLoss() n.Number { return v.of(v.pass.All().Loss()) }

// vector is a value of each unit of a layer.
func (v numbers) vector(kind quantity.Kind, l int, labels ...string) n.Node {
	return column(v.network().Layers[l].Units, func(unit int) n.Node { return v.unit(kind, l, unit) }, labels...)
}

// ends is the targets, the errors or the probabilities.
func (v numbers) ends(kind quantity.Kind, labels ...string) n.Node {
	return column(v.network().Outputs(), func(unit int) n.Node { return v.of(v.pass.End(kind, unit)) }, labels...)
}

// feeds is the values that go into a layer.
func (v numbers) feeds(l int, labels ...string) n.Node {
	return column(v.network().FanIn(l), func(input int) n.Node { return v.feed(l, input) }, labels...)
}

// grid is a quantity of each parameter of a block, such as its gradient.
func (v numbers) grid(b block, of func(nn.Parameter) quantity.Quantity) n.Node {
	return b.layOut(v.network(), func(p nn.Parameter) n.Node { return v.of(of(p)) })
}

// parameters is the values of a block.
func (v numbers) parameters(b block) n.Node { return v.grid(b, v.pass.Parameter) }

// unitSum is one unit's sum, term by term.
func (v numbers) unitSum(l, unit int) n.Row {
	terms := each(v.network().FanIn(l), func(i int) n.Node { return factors(v.parameter(l, unit, i), v.feed(l, i)) })
	return signedSum(join(n.Plus, terms...), v.parameter(l, unit, nn.Bias))
}
