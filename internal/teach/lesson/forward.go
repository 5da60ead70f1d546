package lesson

import (
	"fmt"
	"strings"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

func (w *writer) setUp() Step {
	step := Step{Title: "The network and its task", Caption: strings.Join(w.Conventions(), " "), Focus: Focus{Whole, All, All}}
	if w.sheet.Index > 0 {
		step.Title, step.Caption = fmt.Sprintf("Where cycle %d starts", w.sheet.Index+1), "These are the parameters that the last cycle left."
	}
	output := w.Names.Input(All)
	for l := range w.network.Layers {
		weights, biases := block{layer: l}, block{l, true}
		if w.last <= 1 {
			output = call(w.Names.function(l), n.Row{w.blockSymbol(weights), thin, output, n.Plus, w.blockSymbol(biases)})
		} else {
			step.Formula = append(step.Formula, equation(w.symbol(quantity.Activation, l), call(w.Names.function(l), w.sumFormula(l))))
		}
		step.Numbers = append(step.Numbers,
			equation(w.blockSymbol(weights), w.grid(weights, w.pass.Parameter)), equation(w.blockSymbol(biases), w.grid(biases, w.pass.Parameter)))
	}
	if step.Formula == nil {
		step.Formula = lines(equation(w.Names.Prediction(), output))
	}
	step.Numbers = append(append(step.Numbers, w.patterns()...), equation(w.Names.Rate(), w.rate()))
	return step
}

// patterns is the inputs and the targets. Several patterns get a row each.
func (w *writer) patterns() []n.Row {
	if w.pass.Alone {
		labels := w.Names.Outcome(w.Task.Patterns[0].Target)
		if w.network.Outputs() > 1 {
			labels = w.Names.Labels(w.last + 1)
		}
		return lines(
			equation(w.Names.Input(All), w.feeds(0, w.Names.Labels(0)...)),
			equation(w.Names.Target(All), w.ends(quantity.Target, labels...)))
	}
	table := func(kind quantity.Kind, symbol n.Node, columns int, labels ...string) n.Row {
		if columns > 1 {
			symbol = transposed(symbol)
		}
		return equation(symbol, matrix(len(w.Task.Patterns), columns, func(p, unit int) n.Node {
			return w.number(w.sheet.Pass(p, false).End(kind, unit))
		}, labels...))
	}
	return lines(
		table(quantity.Input, w.Names.Input(All), w.network.Inputs),
		table(quantity.Target, w.Names.Target(All), w.network.Outputs(), w.patternLabels()...))
}

func (w *writer) sumFormula(l int) n.Row {
	return n.Row{w.blockSymbol(block{layer: l}), thin, w.feedSymbol(l), n.Plus, w.blockSymbol(block{l, true})}
}

// unitFormula is one unit's sum, term by term.
func (w *writer) unitFormula(l, unit int) n.Row {
	terms := each(w.network.FanIn(l), func(i int) n.Node { return w.Names.Of(w.pass.Product(nn.Parameter{Layer: l, Unit: unit, Input: i})) })
	return join(n.Plus, append(terms, w.Names.Of(w.parameter(l, unit, nn.Bias).Of))...)
}

func (w *writer) unitNumbers(l, unit int) n.Row {
	terms := each(w.network.FanIn(l), func(i int) n.Node { return factors(w.parameter(l, unit, i), w.number(w.pass.Feed(l, i))) })
	return signedSum(join(n.Plus, terms...), w.parameter(l, unit, nn.Bias))
}

func (w *writer) sumStep(l, unit int) Step {
	step := Step{
		Caption: "Multiply each value by its weight, then add the bias.",
		Formula: lines(equation(w.symbol(quantity.Sum, l), w.sumFormula(l))),
		Focus:   Focus{Signals, l, unit},
	}
	if w.pass.After {
		step.Caption = "The same sum again, with the new parameters."
	} else {
		step.Remark = w.silentFeeds(l, "%s is 0, and adds nothing.", "%s are 0, and add nothing.")
	}
	return step
}

func (w *writer) weightedSum(l, unit int) Step {
	var terms []n.Number
	for i := range w.network.FanIn(l) {
		terms = append(terms, w.number(w.pass.Product(nn.Parameter{Layer: l, Unit: unit, Input: i})))
	}
	step, sum := w.sumStep(l, unit), w.value(quantity.Sum, l, unit)
	z := w.Names.Of(sum.Of)
	if w.Names.running {
		step.Formula = lines(equation(z, w.unitFormula(l, unit)))
	}
	step.Title = "Weighted sum: " + w.Names.heading(l, unit)
	step.Numbers = lines(equation(z, w.unitNumbers(l, unit), signedSum(terms[0], append(terms[1:], w.parameter(l, unit, nn.Bias))...)))
	step.Result = lines(equation(z, sum))
	return step
}

func (w *writer) weightedSums(l int) Step {
	step, z := w.sumStep(l, All), w.symbol(quantity.Sum, l)
	step.Title = "Weighted sums: " + w.Names.layer(l)
	step.Numbers = lines(equation(z, n.Row{
		w.grid(block{layer: l}, w.pass.Parameter), n.Times, operand(w.feeds(l)), n.Plus, w.grid(block{l, true}, w.pass.Parameter),
	}))
	step.Result = lines(equation(z, w.vector(quantity.Sum, l)))
	return step
}

// activated spells a layer's function of z, in full if it has a formula.
func (w *writer) activated(l int, z n.Node) n.Node {
	if value := w.spelling(l).value; value != nil {
		return value(z)
	}
	return call(w.Names.function(l), z)
}

func (w *writer) activation(l int) Step {
	spelling, a, z := w.spelling(l), w.symbol(quantity.Activation, l), w.symbol(quantity.Sum, l)
	formula := equation(a, call(w.Names.function(l), z))
	if spelling.value != nil {
		formula = equation(formula, spelling.value(z))
	}
	numbers := equation(a, column(w.units(l), func(i int) n.Node { return w.activated(l, w.value(quantity.Sum, l, i)) }))
	if w.is(l, nn.Sigmoid()) {
		numbers = equation(numbers, column(w.units(l), func(i int) n.Node { return reciprocalOfOnePlus(w.value(quantity.Exponential, l, i)) }))
	}
	result := equation(a, w.vector(quantity.Activation, l, w.Names.Labels(l+1)...))
	if l == w.last && w.Names.hasHat() {
		formula, result = equation(w.Names.Prediction(), formula), equation(w.Names.Prediction(), result)
	}
	if l == w.last && w.predictsOutcome() {
		result = append(result, n.Remark(percent(w.output(w.pass))+" "+w.Scene.Network.Outcomes[1]))
	}
	return Step{
		Title: spelling.title + " activation: " + w.Names.layer(l), Caption: spelling.caption, Remark: w.activationRemark(l),
		Formula: lines(formula), Numbers: lines(numbers), Result: lines(result),
		Focus: Focus{Units, l, All},
	}
}

// predictsOutcome says that the output is the probability of a named outcome.
func (w *writer) predictsOutcome() bool {
	return len(w.Scene.Network.Outcomes) == 2 && w.network.Outputs() == 1 && w.is(w.last, nn.Sigmoid())
}

func (w *writer) output(pass quantity.Pass) float64 {
	return w.sheet.Value(pass.Unit(quantity.Activation, w.last, 0))
}
