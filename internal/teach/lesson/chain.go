package lesson

import (
	"fmt"
	"math"
	"slices"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// These steps write one parameter's gradient as a product along one route for one pattern, and then add the other
// routes and the other patterns.

// routeProduct is a route's factors, which multiply out to a rounded result.
func routeProduct(p *page, route quantity.Route, result n.Number) n.Row {
	var exact []n.Number
	for _, factor := range p.sheet.Factors(p.pass, route) {
		exact = append(exact, p.numbers.of(factor))
	}
	var factors []n.Node
	for _, factor := range p.roundedFactors(exact, result) {
		factors = append(factors, n.Operand(factor))
	}
	if route.From.Input == nn.Bias {
		factors = append(factors, one)
	}
	return join(n.Times, factors...)
}

// link is a factor of a chain, as a partial derivative and as what that comes to.
func link(p *page, factor quantity.Quantity, from nn.Parameter) (partial, value n.Node) {
	of := func(kind quantity.Kind, layer, unit int) n.Node { return p.names.Of(p.pass.Unit(kind, layer, unit)) }
	z, a := of(quantity.Sum, factor.Layer, factor.Unit), of(quantity.Activation, factor.Layer, factor.Unit)
	switch factor.Kind {
	case quantity.Delta:
		return p.symbols.gradient(z), lossDerivative(p, factor.Unit)
	case quantity.Sensitivity:
		return p.symbols.gradient(a), lossDerivative(p, factor.Unit)
	case quantity.Slope:
		return derivative(a, z), p.names.Of(factor)
	case quantity.Parameter:
		return derivative(z, of(quantity.Activation, factor.Layer-1, factor.Input)), p.names.Of(factor)
	}
	return ownLink(p, from), p.names.Of(factor)
}

// ownLink is the derivative of a unit's sum by one of its parameters.
func ownLink(p *page, at nn.Parameter) n.Node {
	return derivative(p.names.Of(p.pass.Unit(quantity.Sum, at.Layer, at.Unit)), p.names.Parameter(at))
}

// lossDerivative is the formula of a chain's first factor.
func lossDerivative(p *page, output int) n.Node {
	prediction := p.names.Of(p.numbers.prediction(output).Of)
	return p.scaled(spellLoss(p.sheet.Task.Loss).derivative(prediction, p.names.Target(output)))
}

// routeFormula is a route's product in partial derivatives, and in what those come to.
func routeFormula(p *page, route quantity.Route) (partials, values n.Row) {
	var asPartials, asValues []n.Node
	for _, factor := range p.sheet.Factors(p.pass, route) {
		partial, value := link(p, factor, route.From)
		asPartials = append(asPartials, partial)
		asValues = append(asValues, n.Row{value}) // as one factor, though it may have a scale
	}
	if route.From.Input == nn.Bias {
		asPartials = append(asPartials, ownLink(p, route.From))
		asValues = append(asValues, one)
	}
	return join(n.Dot, asPartials...), join(n.Dot, asValues...)
}

func productStep(p *page, at nn.Parameter) Step {
	route := p.sheet.Routes(p.pass, at)[0]
	result := p.numbers.of(p.pass.Gradient(at))
	title := "The chain to " + inline(p.names.Parameter(at))
	caption := "Multiply the derivatives along the way, from the loss back."
	if count := quantity.CountRoutes(p.sheet.Task.Network, at); count > 1 {
		result = p.numbers.of(p.pass.RouteProduct(at, 0))
		title += ": route 1 of " + n.Rounded(count, 6)
	}
	if !p.lesson.Trains(at) {
		caption += " This parameter is frozen, so it has a gradient but takes no step."
	}
	result = p.significant(result, chainDigits)
	symbol := p.names.Of(result.Of)
	partials, values := routeFormula(p, route)
	return Step{
		Title:   title,
		Caption: caption,
		Remark:  p.remarks.chain(route),
		Formula: lines(equation(symbol, partials, values)),
		Numbers: lines(equation(symbol, routeProduct(p, route, result))),
		Result:  lines(equation(symbol, result)),
		Focus:   Focus{OneRoute, All, All},
		Route:   route,
	}
}

func routeSumStep(p *page, at nn.Parameter) Step {
	routes := p.sheet.Routes(p.pass, at)
	step := Step{
		Title:   "Adding up the routes",
		Caption: "Each is a product like the first, and they add up.",
		Focus:   Focus{AllRoutes, All, All},
		Route:   routes[0],
	}
	var terms []n.Number
	for i := range routes {
		terms = append(terms, p.numbers.of(p.pass.RouteProduct(at, i)))
	}
	if !quantity.ListsAllRoutes(p.sheet.Task.Network, at) {
		terms = append(terms, p.numbers.of(p.pass.OtherRoutes(at)))
		step.Caption = "The other routes, which are too many to list, are products like the first. All add up."
	}
	terms, total := p.roundedSum(terms, p.numbers.of(p.pass.Gradient(at)))
	for i, route := range routes[1:] {
		term := terms[i+1]
		step.Numbers = append(step.Numbers, equation(p.names.Of(term.Of), routeProduct(p, route, term), term))
		if p.asking {
			_, values := routeFormula(p, route)
			step.Formula = append(step.Formula, equation(p.names.Of(term.Of), values))
		}
	}
	return withSum(p, step, total, terms)
}

func patternSumStep(p *page, at nn.Parameter) Step {
	var terms []n.Number
	for pattern := range p.sheet.Task.Patterns {
		terms = append(terms, p.numbers.of(p.sheet.Pass(pattern, false).Gradient(at)))
	}
	step := Step{
		Title:   "Adding up the patterns",
		Caption: "Each pattern has the same chain, with its own numbers. Their gradients add up, as their losses do.",
		Focus:   Focus{AllRoutes, All, All},
		Route:   p.sheet.Routes(p.pass, at)[0],
	}
	terms, total := p.roundedSum(terms, p.numbers.of(p.pass.All().Gradient(at)))
	return withSum(p, step, total, terms)
}

// withSum ends a step in the sum that gives a total.
func withSum(p *page, step Step, total n.Number, terms []n.Number) Step {
	symbol := p.names.Of(total.Of)
	symbols := each(len(terms), func(i int) n.Node { return p.names.Of(terms[i].Of) })
	step.Formula = append(step.Formula, equation(symbol, join(n.Plus, symbols...)))
	step.Numbers = append(step.Numbers, equation(symbol, signedSum(terms[0], terms[1:]...)))
	step.Result = lines(equation(symbol, total))
	return step
}

// chain says what a route's slopes do to its product.
func (r remarks) chain(route quantity.Route) string {
	factors := r.sheet.Factors(r.pass, route)
	if i := slices.IndexFunc(factors, func(q quantity.Quantity) bool { return r.sheet.Value(q) == 0 }); i >= 0 {
		return "One factor, " + inline(r.names.Of(factors[i])) + ", is 0, so the whole product is 0."
	}
	count, product := 0, 1.0
	for _, factor := range factors {
		if factor.Kind == quantity.Slope {
			count++
			product *= math.Abs(r.sheet.Value(factor))
		}
	}
	if count < 3 || !(product < 0.01 && product > 0) {
		return ""
	}
	return fmt.Sprintf("The %d slopes on the way divide the gradient by about %s.", count, n.Rounded(1/product, 2))
}
