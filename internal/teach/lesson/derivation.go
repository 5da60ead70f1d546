package lesson

import (
	"slices"
	"strings"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// The derivation is for a chain: every layer has one unit, and the loss is a squared error.

// errorWord stands for the error, since beside the closed formula e would be Euler's number.
const errorWord = n.Word("error")

func partsStep(p *page) Step {
	step := Step{
		Title:   "The parts of the network",
		Caption: "Each unit weights what feeds it, adds its bias and applies its activation.",
		Focus:   Focus{Whole, All, All},
	}
	network, z := p.sheet.Task.Network, p.names.sumLetter()
	var definitions []n.Row
	for l := range network.Layers {
		f := p.names.function(l)
		step.Formula = append(step.Formula, unitDefinition(p, l))
		if f.ValueFormula != "" && firstLayerWith(network, f.Activation) == l {
			definitions = append(definitions, equation(f.named(z), f.value(z)))
		}
	}
	step.Formula = append(step.Formula, definitions...)

	weights := p.lesson.parametersWhere(func(at nn.Parameter) bool { return at.Input != nn.Bias })
	biases := p.lesson.parametersWhere(func(at nn.Parameter) bool { return at.Input == nn.Bias })
	for _, at := range slices.Concat(weights, biases) {
		step.Numbers = append(step.Numbers, equation(p.names.Parameter(at), p.numbers.of(p.pass.Parameter(at))))
	}
	if p.asking {
		step.Numbers = append(step.Numbers, equation(p.names.Rate(), p.numbers.rate()))
	}
	return step
}

// unitDefinition is a = f(w x + b) for a layer's one unit.
func unitDefinition(p *page, l int) n.Row {
	return equation(p.symbols.layer(quantity.Activation, l), p.names.function(l).named(p.symbols.unitSum(l, 0)))
}

func lossDefinitionStep(p *page) Step {
	x, y := p.lesson.Scene.Plane()
	axes := inline(p.names.Parameter(x)) + " and " + inline(p.names.Parameter(y))
	sum := n.Row{sigma, squared(p.names.Target(All), n.Minus, p.symbols.output())}
	return Step{
		Title:   p.lesson.LossName(),
		Caption: "The surface plots it against " + axes + ". " + strings.Join(p.lesson.Conventions(), " "),
		Formula: lines(equation(p.symbols.totalLoss(), p.scaled(sum))),
		Numbers: patternLines(p),
		Focus:   Focus{Part: Outcome},
	}
}

func chainActivationStep(p *page, l int) Step {
	f, a := p.names.function(l), p.symbols.layer(quantity.Activation, l)
	step := Step{
		Title:   Capitalised(strings.Replace(p.names.layer(l), " layer", "", 1)) + " activation",
		Caption: "Put in the pattern's numbers, and keep the two axes as letters.",
		Remark:  "For this pattern it is the same all over the surface.",
		Formula: lines(unitDefinition(p, l)),
		Numbers: lines(equation(a, f.named(p.numbers.unitSum(l, 0)), f.value(p.numbers.unit(quantity.Sum, l, 0)))),
		Result:  lines(equation(a, p.numbers.unit(quantity.Activation, l, 0))),
		Focus:   Focus{Signals, l, 0},
	}
	if l > 0 {
		step.Caption = "The unit before it is all that feeds this one."
	} else if p.asking {
		step.Caption = "Put in the pattern's numbers."
	}
	if closed := inLetters(p).activation(l); !p.asking && !closed.constant {
		step.Formula[0] = equation(step.Formula[0], closed.node)
		step.Remark = p.remarks.activations(l)
	}
	return step
}

func squaredErrorStep(p *page) Step {
	e, share := p.numbers.of(p.pass.End(quantity.Error, 0)), p.numbers.of(p.pass.Loss())
	shareSymbol := p.names.Of(share.Of)
	square := equation(shareSymbol, p.scaled(n.Script{Base: errorWord, Sup: two}))
	if !p.asking {
		square = equation(square, p.scaled(inLetters(p).squaredError()))
	}
	step := Step{
		Title:   "The error and its square",
		Caption: "The surface shows this pattern's error alone.",
		Formula: lines(equation(errorWord, n.Row{p.names.Target(All), n.Minus, p.symbols.output()}), square),
		Numbers: lines(
			equation(errorWord, n.Row{p.numbers.target(0), n.Minus, n.Operand(p.numbers.output(0))}),
			equation(shareSymbol, p.scaled(squared(e)))),
		Result: lines(equation(errorWord, e), equation(shareSymbol, share)),
		Focus:  Focus{Part: Outcome},
	}
	if p.pass.Alone {
		step.Caption = "This is the height under the ball."
	}
	return step
}

func heightStep(p *page) Step {
	step := sumOfSharesStep(p, p.symbols.totalLoss())
	step.Title = "The height under the ball"
	step.Caption = "The patterns' surfaces add up to the whole one."
	return step
}

func closedFormulaStep(p *page) Step {
	loss := p.symbols.totalLoss()
	sum := func(form func(*page) closedForm) []n.Row {
		return lines(equation(loss, p.patternSum(func(p *page) n.Node { return p.scaled(form(p).squaredError()) })))
	}
	step := Step{
		Title:   "The closed formula",
		Caption: "This is the whole surface. At the ball it gives the ball's height.",
		Formula: sum(inLetters),
		Numbers: sum(inNumbers),
		Result:  lines(equation(loss, p.numbers.totalLoss())),
		Focus:   Focus{Whole, All, All},
	}
	if p.asking { // the formula has results worked into it, and is itself an answer
		step.Caption = "Write out the whole surface with the two axes as letters, and find its height at the ball."
		step.Formula = nil
	}
	return step
}

// chainRule multiplies what comes back to a layer's one unit by its slope. Spell gives symbols or numbers.
func chainRule(p *page, l int, spell func(quantity.Quantity) n.Node) n.Node {
	z, a := spell(p.pass.Unit(quantity.Sum, l, 0)), spell(p.pass.Unit(quantity.Activation, l, 0))
	slope := asFactor(p.names.function(l).slope(z, a))
	if l == p.last {
		return p.scaled(n.Row{n.Group{negative, two}, n.Times, spell(p.pass.End(quantity.Error, 0)), n.Times, slope})
	}
	delta, weight := p.pass.Unit(quantity.Delta, l+1, 0), p.pass.Parameter(nn.Parameter{Layer: l + 1})
	return n.Row{spell(delta), n.Times, spell(weight), n.Times, slope}
}

func chainDeltaStep(p *page, l int) Step {
	asSymbol := func(q quantity.Quantity) n.Node {
		if q.Kind == quantity.Error {
			return errorWord
		}
		return p.names.Of(q)
	}
	asNumber := func(q quantity.Quantity) n.Node { return n.Operand(p.numbers.of(q)) }
	delta := p.symbols.layer(quantity.Delta, l)
	recorded := func(p *page) n.Node { return p.numbers.unit(quantity.Delta, l, 0) }
	step := Step{
		Title:   "Delta: " + p.names.Heading(l, 0),
		Caption: "For each pattern, the chain rule gives how its error changes with this unit's sum.",
		Formula: lines(equation(delta, chainRule(p, l, asSymbol))),
		Numbers: lines(equation(delta, p.patternColumn(func(p *page) n.Node { return chainRule(p, l, asNumber) }))),
		Result:  lines(equation(delta, p.patternColumn(recorded, p.patternLabels()...))),
		Focus:   Focus{Deltas, l + 1, All},
	}
	if l == p.last {
		step.Focus = Focus{Units, l, All}
	}
	return step
}

func chainGradientStep(p *page, at nn.Parameter) Step {
	caption := "Each pattern adds its delta."
	formula := n.Row{sigma, p.symbols.layer(quantity.Delta, at.Layer)}
	if at.Input != nn.Bias {
		caption = "Each pattern adds its delta times what the weight carries."
		formula = append(formula, space, p.names.Of(p.pass.Feed(at.Layer, at.Input)))
	}
	terms := p.patternSum(func(p *page) n.Node {
		delta := p.numbers.unit(quantity.Delta, at.Layer, 0)
		if at.Input == nn.Bias {
			return n.Operand(delta)
		}
		return factors(delta, p.numbers.feed(at.Layer, at.Input))
	})
	gradient := p.numbers.of(p.pass.All().Gradient(at))
	symbol := p.names.Of(gradient.Of)
	return Step{
		Title:   "The slope along " + inline(p.names.Parameter(at)),
		Caption: caption,
		Remark:  p.remarks.downhill(at),
		Formula: lines(equation(symbol, formula)),
		Numbers: lines(equation(symbol, terms)),
		Result:  lines(equation(symbol, gradient)),
		Focus:   Focus{Gradients, at.Layer, All},
	}
}

func chainUpdateStep(p *page) Step {
	step := Step{
		Title:   "The ball takes a step",
		Caption: "Move against each slope, scaled by the rate. Did the loss fall?",
		Remark:  p.remarks.verdict(),
		Focus:   Focus{Updates, All, All},
	}
	updated := p.sheet.Pass(0, true)
	for _, at := range p.lesson.parametersWhere(p.lesson.Trains) {
		before, after := p.numbers.of(p.pass.Parameter(at)), p.numbers.of(updated.Parameter(at))
		gradient := p.numbers.of(p.pass.All().Gradient(at))
		symbol := p.names.Of(after.Of)
		formula := n.Row{p.names.Parameter(at), n.Minus, p.names.Rate(), space, p.names.Of(gradient.Of)}
		numbers := n.Row{before, n.Minus, p.numbers.rate(), n.Times, n.Operand(gradient)}
		step.Formula = append(step.Formula, equation(symbol, formula))
		step.Numbers = append(step.Numbers, equation(symbol, numbers))
		step.Result = append(step.Result, equation(symbol, after))
	}
	loss := p.numbers.of(updated.All().Loss())
	step.Result = append(step.Result, equation(p.names.Of(loss.Of), loss))
	return step
}
