package lesson

import (
	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// symbols writes the formulas of one pass. In the second forward pass its symbols are marked as new.
type symbols struct {
	names *Names
	pass  quantity.Pass
	cycle int // counting from 0
}

// layer names all of a layer's sums, activations or deltas.
func (s symbols) layer(kind quantity.Kind, l int) n.Node {
	return s.names.unit(kind, l, All, newness(s.pass.After))
}

func (s symbols) output() n.Node { return s.layer(quantity.Activation, s.names.lastLayer()) }

func (s symbols) block(b block) n.Node { return s.names.block(b, newness(s.pass.After)) }

func (s symbols) feed(l int) n.Node {
	if l == 0 {
		return s.names.Input(All)
	}
	return s.layer(quantity.Activation, l-1)
}

func (s symbols) totalLoss() n.Node { return s.names.Loss(quantity.Total) }

// numberedLoss counts the losses as they come: L₁ before the first update, L₂ after it.
// A batch's is numbered by its patterns instead.
func (s symbols) numberedLoss(after bool) n.Node {
	if s.names.batch != nil {
		return s.names.markedLoss(quantity.Total, newness(after))
	}
	index := s.cycle
	if after {
		index++
	}
	return scripted(s.totalLoss(), nil, n.Index(index))
}

// gradient is the derivative of what the pattern adds to the loss.
func (s symbols) gradient(by n.Node) n.Fraction {
	return derivative(s.names.Loss(s.pass.Loss().Pattern), by)
}

// totalGradient is the derivative of the whole loss by a block.
func (s symbols) totalGradient(b block) n.Fraction { return derivative(s.totalLoss(), s.block(b)) }

// layerSum is W a + b.
func (s symbols) layerSum(l int) n.Row {
	return n.Row{s.block(weightsOf(l)), space, s.feed(l), n.Plus, s.block(biasesOf(l))}
}

// unitSum is one unit's sum, term by term.
func (s symbols) unitSum(l, unit int) n.Row {
	terms := each(s.names.network.FanIn(l), func(input int) n.Node {
		return s.names.Of(s.pass.Product(nn.Parameter{Layer: l, Unit: unit, Input: input}))
	})
	bias := s.names.Of(s.pass.Parameter(nn.Parameter{Layer: l, Unit: unit, Input: nn.Bias}))
	return join(n.Plus, append(terms, bias)...)
}

// sensitivity is ∂L/∂a for a layer, as the chain rule uses it.
func (s symbols) sensitivity(l int) n.Node {
	if l == s.names.lastLayer() {
		return s.gradient(s.output())
	}
	return n.Row{transposed(s.block(weightsOf(l + 1))), space, s.layer(quantity.Delta, l+1)}
}

// slope is f′(z) for a layer. It has the function's own name unless that is already the slope's formula.
func (s symbols) slope(l int) n.Node {
	f, z := s.names.function(l), s.layer(quantity.Sum, l)
	if f.SlopeFormula == "" {
		return call(n.Row{n.Letter("f"), prime}, z)
	}
	return f.primed(z)
}
