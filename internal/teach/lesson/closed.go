package lesson

import (
	"unicode"
	"unicode/utf8"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// closedForm writes a chain's values for one pattern as formulas in the plane's two parameters,
// simplified as one would by hand.
type closedForm struct {
	page *page
	// axis spells one of the two parameters.
	axis func(nn.Parameter) n.Node
}

// inLetters leaves the two parameters as symbols.
func inLetters(p *page) closedForm { return closedForm{p, p.names.Parameter} }

// inNumbers puts in their values, and does no more with them.
func inNumbers(p *page) closedForm {
	return closedForm{p, func(at nn.Parameter) n.Node { return n.Operand(p.numbers.of(p.pass.Parameter(at))) }}
}

// expression is part of a closed formula.
type expression struct {
	node n.Node
	// constant says that node is a number of the sheet.
	constant bool
}

func (e expression) is(value float64) bool { return e.constant && e.node.(n.Number).Value == value }

func (c closedForm) constant(q quantity.Quantity) expression {
	return expression{node: c.page.numbers.of(q), constant: true}
}

// term is what one parameter adds to its unit's sum.
func (c closedForm) term(at nn.Parameter) expression {
	pass := c.page.pass
	weight := c.constant(pass.Parameter(at))
	if x, y := c.page.lesson.Scene.Plane(); at == x || at == y {
		weight = expression{node: c.axis(at)}
	}
	if at.Input == nn.Bias {
		return weight
	}
	feed := c.constant(pass.Feed(at.Layer, at.Input))
	if at.Layer > 0 {
		feed = c.activation(at.Layer - 1)
	}
	return product(weight, feed, c.constant(pass.Product(at)))
}

// activation is that of a layer's one unit.
func (c closedForm) activation(l int) expression {
	var varying []n.Node
	var constants []n.Number
	for _, at := range c.page.lesson.parametersOf(l) {
		term := c.term(at)
		if !term.constant {
			varying = append(varying, term.node)
		} else if !term.is(0) {
			constants = append(constants, term.node.(n.Number))
		}
	}
	if varying == nil {
		return c.constant(c.page.pass.Unit(quantity.Activation, l, 0))
	}
	f, z := c.page.names.function(l), signedSum(join(n.Plus, varying...), constants...)
	switch {
	case f.IsLinear():
		return expression{node: n.Group(z)}
	case len(varying)+len(constants) > 1 && n.IsOperand(f.ValueFormula, 'z'):
		return expression{node: f.value(n.Group(z))}
	}
	return expression{node: f.value(z)}
}

// squaredError writes the squared error of one pattern, before any scaling.
func (c closedForm) squaredError() n.Node {
	output, target := c.activation(c.page.last).node, c.page.numbers.target(0)
	if target.Value == 0 {
		return squared(output)
	}
	return squared(target, n.Minus, n.Operand(output))
}

// product is weight × feed, which is recorded if neither varies.
func product(weight, feed, recorded expression) expression {
	fraction, isFraction := feed.node.(n.Fraction)
	switch {
	case weight.constant && feed.constant || weight.is(0) || feed.is(0):
		return recorded
	case feed.is(1):
		return weight
	case isFraction && fraction.Over == one:
		return expression{node: n.Row{n.Operand(weight.node), n.Word("/"), n.Group{fraction.Under}}}
	case feed.constant:
		weight, feed = feed, weight
	}
	// Two numbers side by side would read as one.
	if first, _ := utf8.DecodeRuneInString(n.Style{}.Inline(feed.node)); unicode.IsDigit(first) {
		return expression{node: n.Row{n.Operand(weight.node), n.Group{feed.node}}}
	}
	return expression{node: n.Row{n.Operand(weight.node), space, feed.node}}
}
