package lesson

import (
	"math"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// activationSpelling is how an activation is written. Its functions take symbols and numbers alike.
type activationSpelling struct {
	title  string
	symbol n.Node
	value  func(z n.Node) n.Node
	// slope is nil where there is no shorter way to write it than with a prime.
	slope func(a n.Node) n.Node
	// caption says what the function does, and kink what its slope is taken to be at 0.
	caption, kink string
	// steepest is the best slope of a function that saturates.
	steepest float64
}

func exponential(power n.Node) n.Script { return n.Script{Base: n.Letter("e"), Sup: power} }

func reciprocalOfOnePlus(node n.Node) n.Fraction {
	return n.Fraction{Over: one, Under: n.Row{one, n.Plus, node}}
}

func maximum(floor, z n.Node) n.Node { return call(n.Word("max"), n.Row{floor, n.Word(", "), z}) }

func spellActivation(activation nn.Activation) activationSpelling {
	switch activation.Name {
	case "sigmoid":
		return activationSpelling{
			title: "Sigmoid", caption: "The sigmoid squeezes any sum into the range from 0 to 1.", steepest: 0.25,
			value: func(z n.Node) n.Node { return reciprocalOfOnePlus(exponential(n.Row{negative, operand(z)})) },
			slope: func(a n.Node) n.Node { return n.Row{a, n.Times, n.Group{one, n.Minus, a}} },
		}
	case "relu":
		return activationSpelling{
			title: "ReLU", symbol: n.Word("ReLU"), caption: "ReLU lets a positive sum through, and gives 0 otherwise.", kink: "ReLU′(0) is 0.",
			value: func(z n.Node) n.Node { return maximum(n.Word("0"), z) },
		}
	case "leaky-relu":
		return activationSpelling{
			title: "Leaky ReLU", symbol: n.Word("LReLU"), caption: "A positive sum passes whole, and a negative one shrinks to a hundredth.", kink: "LReLU′(0) is 0.01.",
			value: func(z n.Node) n.Node { return maximum(n.Row{n.Word("0.01"), n.Times, operand(z)}, z) },
		}
	case "tanh":
		return activationSpelling{
			title: "Tanh", symbol: n.Word("tanh"), caption: "Tanh squeezes any sum into the range from −1 to 1.", steepest: 1,
			slope: func(a n.Node) n.Node { return n.Row{one, n.Minus, squared(a)} },
		}
	case "gelu":
		return activationSpelling{
			title: "GELU", symbol: n.Word("GELU"), caption: "GELU scales a sum by Φ, the normal distribution function.",
			value: func(z n.Node) n.Node { return n.Row{z, n.Times, call(n.Word("Φ"), z)} },
		}
	}
	return activationSpelling{title: "Linear", symbol: n.Word("id"), caption: "A linear unit passes its sum on as it is."}
}

func (w *writer) spelling(l int) activationSpelling {
	return spellActivation(w.network.Layers[l].Activation)
}

func (w *writer) is(l int, activation nn.Activation) bool {
	return w.network.Layers[l].Activation.Name == activation.Name
}

func squared(parts ...n.Node) n.Script {
	if group, isGroup := parts[0].(n.Group); isGroup && len(parts) == 1 {
		parts = group
	}
	return n.Script{Base: n.Group(parts), Sup: n.Word("2")}
}

// lossSpelling is how one output's term of a loss and its derivative are written, given the prediction and the target.
type lossSpelling struct {
	title            string
	term, derivative func(a, y n.Node) n.Node
	// definition is given what the loss runs over, which is nothing if it has one term.
	definition func(over string) string
}

func spellLoss(loss nn.Loss) lossSpelling {
	ln := func(argument n.Node) n.Node { return call(n.Word(" ln"), argument) }
	difference := func(a, y n.Node) n.Node { return n.Group{a, n.Minus, operand(y)} }
	definition := func(before, how, after string) func(string) string {
		return func(over string) string {
			if over == "" {
				return before + after
			}
			return before + ", " + how + " over " + over + after
		}
	}
	squaredError := lossSpelling{
		title:      "Squared error",
		term:       func(a, y n.Node) n.Node { return squared(difference(a, y)) },
		derivative: func(a, y n.Node) n.Node { return n.Row{n.Word("2"), difference(a, y)} },
		definition: definition("the squared error", "summed", ", with no ½"),
	}
	switch loss.Name {
	case nn.CrossEntropy().Name:
		return lossSpelling{
			title: "Cross-entropy", derivative: difference,
			term: func(p, y n.Node) n.Node { return n.Group{negative, y, ln(p)} },
			definition: func(string) string {
				return "the cross-entropy of the outputs' softmax, in natural logarithms, averaged over the patterns"
			},
		}
	case nn.BinaryCrossEntropy().Name:
		return lossSpelling{
			title: "Binary cross-entropy", derivative: difference,
			term: func(a, y n.Node) n.Node {
				return n.Group{negative, operand(y), ln(a), n.Minus, n.Group{one, n.Minus, operand(y)}, ln(n.Row{one, n.Minus, a})}
			},
			definition: definition("the binary cross-entropy in natural logarithms", "averaged", ""),
		}
	case nn.HalfSSE().Name:
		squaredError.definition = definition("½ of the squared error", "summed", "")
	case nn.MSE().Name:
		squaredError.definition = definition("the squared error", "averaged", ", with no ½")
	}
	return squaredError
}

// scaled puts the loss's ½, or its division by a count, before a term.
func (w *writer) scaled(term n.Node) n.Node {
	if w.Task.Scale() == 1 {
		return term
	}
	return n.Row{n.Fraction{Over: one, Under: n.Word(n.Fixed(math.Round(1/w.Task.Scale()), 0))}, n.Dot, term}
}

func softmax(a, normaliser n.Node) n.Node { return n.Fraction{Over: exponential(a), Under: normaliser} }

// normalisers is Σ exp(a) over the outputs, in symbols and in numbers.
func (w *writer) normalisers() (symbols, numbers n.Node) {
	terms := each(w.units(w.last), func(unit int) n.Node { return exponential(w.value(quantity.Activation, w.last, unit)) })
	return n.Row{sigma, exponential(w.symbol(quantity.Activation, w.last))}, join(n.Plus, terms...)
}
