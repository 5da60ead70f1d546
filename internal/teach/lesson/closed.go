package lesson

import (
	"unicode"
	"unicode/utf8"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// expression is part of a chain's closed formula, in which only the plane's two parameters vary.
type expression struct {
	node n.Node
	// constant says that node is a number of the sheet.
	constant bool
}

func (e expression) is(value float64) bool { return e.constant && e.node.(n.Number).Value == value }

func (w *writer) asLetter(p nn.Parameter) n.Node { return w.Names.Parameter(p) }

func (w *writer) asNumber(p nn.Parameter) n.Node { return operand(w.number(w.pass.Parameter(p))) }

// closed is a layer's activation for the current pattern, simplified as one would by hand.
func (w *writer) closed(l int, axis func(nn.Parameter) n.Node) expression {
	x, y := w.Scene.Plane()
	known := func(q quantity.Quantity) expression { return expression{w.number(q), true} }
	var terms []n.Node
	var constants []n.Number
	for _, p := range w.parametersOf(l) {
		term := known(w.pass.Parameter(p))
		if p == x || p == y {
			term = expression{node: axis(p)}
		}
		if p.Input != nn.Bias {
			feed := known(w.pass.Feed(l, p.Input))
			if l > 0 {
				feed = w.closed(l-1, axis)
			}
			term = product(term, feed, known(w.pass.Product(p)))
		}
		if !term.constant {
			terms = append(terms, term.node)
		} else if !term.is(0) {
			constants = append(constants, term.node.(n.Number))
		}
	}
	if terms == nil {
		return known(w.pass.Unit(quantity.Activation, l, 0))
	}
	z := signedSum(join(n.Plus, terms...), constants...)
	switch {
	case w.is(l, nn.Linear()):
		return expression{node: n.Group(z)}
	case len(terms)+len(constants) > 1 && !w.is(l, nn.ReLU()) && !w.is(l, nn.Tanh()):
		return expression{node: w.activated(l, n.Group(z))}
	}
	return expression{node: w.activated(l, z)}
}

// product is weight × feed, which is recorded if neither varies.
func product(weight, feed, recorded expression) expression {
	switch fraction, isFraction := feed.node.(n.Fraction); {
	case weight.constant && feed.constant || weight.is(0) || feed.is(0):
		return recorded
	case feed.is(1):
		return weight
	case isFraction:
		return expression{node: n.Row{operand(weight.node), n.Word("/"), n.Group{fraction.Under}}}
	case feed.constant:
		weight, feed = feed, weight
	}
	// Two numbers side by side would read as one.
	if first, _ := utf8.DecodeRuneInString(n.Style{}.Inline(feed.node)); unicode.IsDigit(first) {
		return expression{node: n.Row{operand(weight.node), n.Group{feed.node}}}
	}
	return expression{node: n.Row{operand(weight.node), thin, feed.node}}
}

// closedSquare is the current pattern's squared error.
func (w *writer) closedSquare(axis func(nn.Parameter) n.Node) n.Node {
	output, target := w.closed(w.last, axis).node, w.target(0)
	if target.Value == 0 {
		return squared(output)
	}
	return squared(target, n.Minus, operand(output))
}
