package lesson

import (
	"math"

	n "errorscape/internal/notation"
	"errorscape/nn"
)

// activationSpelling is how an activation is written. Its functions take symbols and numbers alike.
type activationSpelling struct {
	title  string
	symbol n.Node
	value  func(z n.Node) n.Node
	// slope is nil where there is no shorter way to write it than with a prime.
	slope func(z, a n.Node) n.Node
	// caption says what the function does.
	caption string
}

func exponential(power n.Node) n.Script { return n.Script{Base: n.Letter("e"), Sup: power} }

func reciprocalOfOnePlus(node n.Node) n.Fraction {
	return n.Fraction{Over: one, Under: n.Row{one, n.Plus, node}}
}

func spellActivation(activation nn.Activation) activationSpelling {
	maximum := func(floor, z n.Node) n.Node { return call(n.Word("max"), n.Row{floor, n.Word(", "), z}) }
	return map[string]activationSpelling{
		"sigmoid": {
			title: "Sigmoid", symbol: n.Letter("σ"), caption: "The sigmoid squeezes any sum into the range from 0 to 1.",
			value: func(z n.Node) n.Node { return reciprocalOfOnePlus(exponential(n.Row{n.Word("−"), operand(z)})) },
			slope: func(_, a n.Node) n.Node { return n.Row{a, n.Times, n.Group{one, n.Minus, a}} },
		},
		"relu": {
			title: "ReLU", symbol: n.Word("ReLU"), caption: "ReLU lets a positive sum through, and gives 0 otherwise.",
			value: func(z n.Node) n.Node { return maximum(n.Word("0"), z) },
		},
		"leaky-relu": {
			title: "Leaky ReLU", symbol: n.Word("LReLU"), caption: "A positive sum passes whole, and a negative one shrinks to a hundredth.",
			value: func(z n.Node) n.Node { return maximum(n.Row{n.Word("0.01"), n.Times, operand(z)}, z) },
		},
		"tanh": {
			title: "Tanh", symbol: n.Word("tanh"), caption: "Tanh squeezes any sum into the range from −1 to 1.",
			slope: func(_, a n.Node) n.Node { return n.Row{one, n.Minus, squared(a)} },
		},
		"linear": {
			title: "Linear", symbol: n.Word("id"), caption: "A linear unit passes its sum on as it is.",
		},
		"gelu": {
			title: "GELU", symbol: n.Word("GELU"), caption: "GELU scales a sum by Φ, the normal distribution function.",
			value: func(z n.Node) n.Node { return n.Row{z, n.Times, call(n.Word("Φ"), z)} },
		},
	}[activation.Name]
}

func squared(parts ...n.Node) n.Script { return n.Script{Base: n.Group(parts), Sup: n.Word("2")} }

// lossSpelling is how one output's term of a loss and its derivative are
// written. The normaliser is the sum of every output's exponential.
type lossSpelling struct {
	title            string
	term, derivative func(a, y, normaliser n.Node) n.Node
}

func spellLoss(loss nn.Loss) lossSpelling {
	ln := func(argument n.Node) n.Node { return call(n.Word(" ln"), argument) }
	switch loss.Name {
	case nn.CrossEntropy().Name:
		softmax := func(a, normaliser n.Node) n.Node { return n.Fraction{Over: exponential(a), Under: normaliser} }
		return lossSpelling{
			title:      "Cross-entropy",
			term:       func(a, y, normaliser n.Node) n.Node { return n.Group{n.Word("−"), y, ln(softmax(a, normaliser))} },
			derivative: func(a, y, normaliser n.Node) n.Node { return n.Group{softmax(a, normaliser), n.Minus, y} },
		}
	case nn.BinaryCrossEntropy().Name:
		return lossSpelling{
			title: "Binary cross-entropy",
			term: func(a, y, _ n.Node) n.Node {
				return n.Group{n.Word("−"), y, ln(a), n.Minus, n.Group{one, n.Minus, y}, ln(n.Row{one, n.Minus, a})}
			},
			derivative: func(a, y, _ n.Node) n.Node { return n.Group{a, n.Minus, y} },
		}
	}
	return lossSpelling{
		title:      "Squared error",
		term:       func(a, y, _ n.Node) n.Node { return squared(a, n.Minus, operand(y)) },
		derivative: func(a, y, _ n.Node) n.Node { return n.Row{n.Word("2"), n.Group{a, n.Minus, operand(y)}} },
	}
}

// scaled puts the loss's ½, or its division by a count, before a term.
func (b *builder) scaled(term n.Node) n.Node {
	if b.task.Scale() == 1 {
		return term
	}
	return n.Row{n.Fraction{Over: one, Under: n.Word(n.Fixed(math.Round(1/b.task.Scale()), 0))}, n.Dot, term}
}

// normalisers is Σ exp(a) over the outputs, in symbols and in numbers.
func (b *builder) normalisers() (symbols, numbers n.Node) {
	var terms []n.Node
	for _, a := range b.pass().Layers[b.last].A {
		terms = append(terms, exponential(n.Number(a)))
	}
	return n.Row{n.Word("Σ "), exponential(b.symbol("a", b.last))}, join(n.Plus, terms...)
}
