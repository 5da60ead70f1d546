package lesson

import (
	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// sumStep is what the steps for one unit's sum and for All have in common.
func sumStep(p *page, l, unit int) Step {
	step := Step{
		Caption: "Multiply each value by its weight, then add the bias.",
		Formula: lines(equation(p.symbols.layer(quantity.Sum, l), p.symbols.layerSum(l))),
		Focus:   Focus{Signals, l, unit},
	}
	if p.pass.After {
		step.Caption = "The same sum again, with the new parameters."
	} else {
		step.Remark = p.remarks.zeroFeeds(l, "%s is 0, and adds nothing.", "%s are 0, and add nothing.")
	}
	return step
}

func unitSumStep(p *page, l, unit int) Step {
	var terms []n.Number
	for input := range p.sheet.Task.Network.FanIn(l) {
		terms = append(terms, p.numbers.of(p.pass.Product(nn.Parameter{Layer: l, Unit: unit, Input: input})))
	}
	terms = append(terms, p.numbers.parameter(l, unit, nn.Bias))
	sum := p.numbers.unit(quantity.Sum, l, unit)
	z := p.names.Of(sum.Of)

	step := sumStep(p, l, unit)
	step.Title = "Weighted sum: " + p.names.Heading(l, unit)
	if p.names.running {
		step.Formula = lines(equation(z, p.symbols.unitSum(l, unit)))
	}
	step.Numbers = lines(equation(z, p.numbers.unitSum(l, unit), signedSum(terms[0], terms[1:]...)))
	step.Result = lines(equation(z, sum))
	return step
}

func layerSumsStep(p *page, l int) Step {
	z := p.symbols.layer(quantity.Sum, l)
	weights, biases := p.numbers.parameters(weightsOf(l)), p.numbers.parameters(biasesOf(l))

	step := sumStep(p, l, All)
	step.Title = "Weighted sums: " + p.names.layer(l)
	step.Numbers = lines(equation(z, n.Row{weights, n.Times, n.Operand(p.numbers.feeds(l)), n.Plus, biases}))
	step.Result = lines(equation(z, p.numbers.vector(quantity.Sum, l)))
	return step
}

func activationStep(p *page, l int) Step {
	f := p.names.function(l)
	a, z := p.symbols.layer(quantity.Activation, l), p.symbols.layer(quantity.Sum, l)

	formula := equation(a, f.named(z))
	if f.ValueFormula != "" {
		formula = equation(formula, f.value(z))
	}
	numbers := equation(a, column(p.units(l), func(unit int) n.Node {
		return f.value(p.numbers.unit(quantity.Sum, l, unit))
	}))
	if f.IsSigmoid() { // whose halfway value is recorded
		numbers = equation(numbers, column(p.units(l), func(unit int) n.Node {
			return n.Fraction{Over: one, Under: n.Row{one, n.Plus, p.numbers.unit(quantity.Exponential, l, unit)}}
		}))
	}
	result := equation(a, p.numbers.vector(quantity.Activation, l, p.names.Labels(l+1)...))
	if l == p.last && p.names.hasHat() {
		formula = equation(p.names.Prediction(), formula)
		result = equation(p.names.Prediction(), result)
	}
	if outcome, ok := p.names.predictedOutcome(); ok && l == p.last {
		result = append(result, n.Remark(percent(p.numbers.output(0).Value)+" "+outcome))
	}
	return Step{
		Title:   Capitalised(f.Title) + " activation: " + p.names.layer(l),
		Caption: f.Summary,
		Remark:  p.remarks.activations(l),
		Formula: lines(formula),
		Numbers: lines(numbers),
		Result:  lines(result),
		Focus:   Focus{Units, l, All},
	}
}
