package lesson

import (
	"cmp"
	"fmt"
	"math"

	n "errorscape/internal/notation"
	"errorscape/nn"
)

func (b *builder) setUp() {
	step := Step{
		Title:   "The network and its task",
		Caption: "One cycle predicts, measures the error, traces it back, corrects the parameters and checks the result.",
		Focus:   Focus{Part: Inputs},
	}
	var output n.Node = n.Letter("x")
	for l, layer := range b.network.Layers {
		weights, biases := b.symbol("W", l), b.symbol("b", l)
		output = call(spellActivation(layer.Activation).symbol, n.Row{weights, n.Word(" "), output, n.Plus, biases})
		step.Numbers = append(step.Numbers, pair(
			equation(weights, matrix(b.network.Weights(b.record.Params, l)...)),
			equation(biases, vector(b.network.Biases(b.record.Params, l)))))
	}
	step.Formula = lines(equation(prediction, output))
	for _, pattern := range b.task.Patterns {
		step.Numbers = append(step.Numbers, pair(
			equation(n.Letter("x"), vector(pattern.Input, b.scene.Network.Inputs...)),
			equation(target, vector(pattern.Target, Outcome(b.scene, pattern.Target)...))))
	}
	step.Numbers = append(step.Numbers, equation(rate, n.Number(b.scene.Training.Rate)))
	b.add(step)
}

func (b *builder) forward() {
	b.known = 0
	for l, layer := range b.network.Layers {
		for unit := range layer.Units {
			b.weightedSum(l, unit)
		}
		b.known++
		b.activation(l)
	}
}

func (b *builder) weightedSum(l, unit int) {
	layer, bias := b.pass().Layers[l], b.network.Biases(b.record.Params, l)[unit]
	var factors []n.Node
	for i, weight := range b.network.Weights(b.record.Params, l)[unit] {
		factors = append(factors, n.Row{n.Group{n.Number(weight)}, n.Group{n.Number(layer.Input[i])}})
	}
	products := layer.Products[unit]
	z := b.unitSymbol("z", l, unit)
	caption := "Multiply each value by its weight, then add the bias."
	if b.phase == Check {
		caption = "The same sum again, with the new weights and bias."
	}
	b.add(Step{
		Title:   "Weighted sum: " + b.unitName(l, unit),
		Caption: caption,
		Formula: lines(equation(b.symbol("z", l), n.Row{b.symbol("W", l), n.Word(" "), b.inputSymbol(l), n.Plus, b.symbol("b", l)})),
		Numbers: lines(equation(z,
			signedSum(join(n.Plus, factors...), bias),
			signedSum(signedSum(n.Number(products[0]), products[1:]...), bias))),
		Result: lines(equation(z, n.Number(layer.Z[unit]))),
		Focus:  Focus{Weights, l, unit},
	})
}

func (b *builder) activation(l int) {
	layer, spelling := b.pass().Layers[l], spellActivation(b.network.Layers[l].Activation)
	a, z := b.symbol("a", l), b.symbol("z", l)
	formula := equation(a, call(spelling.symbol, z))
	value := func(z n.Node) n.Node { return call(spelling.symbol, z) }
	if spelling.value != nil {
		value = spelling.value
		formula = equation(formula, value(z))
	}
	numbers := equation(a, column(len(layer.Z), func(i int) n.Node { return value(n.Number(layer.Z[i])) }))
	if layer.ExpNegZ != nil {
		numbers = equation(numbers, column(len(layer.Z), func(i int) n.Node { return reciprocalOfOnePlus(n.Number(layer.ExpNegZ[i])) }))
	}
	result := equation(a, vector(layer.A, b.scene.Network.Layers[l].Units...))
	if l == b.last {
		formula, result = equation(prediction, formula), equation(prediction, result)
		if b.predictsOutcome() {
			result = append(result, n.Word("  ("), n.Percent(layer.A[0]), n.Word(" "+b.scene.Network.Outcomes[1]+")"))
		}
	}
	b.add(Step{
		Title: spelling.title + " activation: " + b.layerName(l), Caption: spelling.caption,
		Formula: lines(formula), Numbers: lines(numbers), Result: lines(result),
		Focus: Focus{Units, l, AllUnits},
	})
}

// predictsOutcome says that the output is the probability of a named outcome.
func (b *builder) predictsOutcome() bool {
	return len(b.scene.Network.Outcomes) == 2 && b.network.Outputs() == 1 &&
		b.network.Layers[b.last].Activation.Name == nn.Sigmoid().Name
}

func (b *builder) predictionError() {
	pass := b.pass()
	output, e := pass.Layers[b.last].A, n.Letter("e")
	caption := "The error is how far the prediction falls short of the target."
	if truth := Outcome(b.scene, pass.Target); truth != nil && b.predictsOutcome() {
		caption = fmt.Sprintf("The network put the chance of “%s” at %s. The outcome was “%s”.",
			b.scene.Network.Outcomes[1], percent(output[0]), truth[0])
	}
	b.add(Step{
		Title: "Prediction error", Caption: caption,
		Formula: lines(equation(e, n.Row{target, n.Minus, prediction})),
		Numbers: lines(equation(e, n.Row{vector(pass.Target), n.Minus, operand(vector(output))})),
		Result:  lines(equation(e, vector(pass.Error))),
		Focus:   Focus{Part: Target},
	})
}

func (b *builder) lossTitle() string {
	return cmp.Or(b.scene.Lesson.LossName, spellLoss(b.task.Loss).title)
}

func (b *builder) patternLoss() {
	pass, spelling := b.pass(), spellLoss(b.task.Loss)
	symbolicSum, numericSum := b.normalisers()
	var terms []n.Node
	for i, a := range pass.Layers[b.last].A {
		terms = append(terms, spelling.term(n.Number(a), n.Number(pass.Target[i]), numericSum))
	}
	formula, numbers := spelling.term(b.symbol("a", b.last), target, symbolicSum), n.Node(join(n.Plus, terms...))
	if len(terms) > 1 {
		formula = n.Row{n.Word("Σ "), formula}
		if b.task.Scale() != 1 {
			numbers = n.Group{numbers}
		}
	}
	title, symbol, caption := b.lossTitle(), b.lossSymbol(b.phase), "The loss scores the prediction with one number, which learning tries to lower."
	if b.several() {
		title, symbol, caption = spelling.title, shareSymbol(b.pattern), "This is what the pattern adds to the loss."
	}
	b.add(Step{
		Title: title, Caption: caption,
		Formula: lines(equation(symbol, b.scaled(formula))),
		Numbers: lines(equation(symbol, b.scaled(numbers))),
		Result:  lines(equation(symbol, n.Number(pass.Loss))),
		Focus:   Focus{Part: Target},
	})
}

func (b *builder) totalLoss() {
	if !b.several() {
		return
	}
	var symbols, shares []n.Node
	for p, pattern := range b.record.Patterns {
		symbols, shares = append(symbols, shareSymbol(p)), append(shares, n.Number(pattern.Loss))
	}
	loss := b.lossSymbol(b.phase)
	b.add(Step{
		Title: b.lossTitle(), Caption: "The patterns' shares add up to the loss.",
		Formula: lines(equation(loss, join(n.Plus, symbols...))),
		Numbers: lines(equation(loss, join(n.Plus, shares...))),
		Result:  lines(equation(loss, n.Number(b.record.Loss))),
		Focus:   Focus{Part: Target},
	})
}

func (b *builder) comparison() {
	cycle, change := b.cycle, n.Row{n.Word("Δ"), n.Letter("L")}
	step := Step{
		Title:   "Did the loss fall?",
		Caption: "No. The update left the loss as it was.",
		Formula: lines(equation(change, n.Row{b.lossSymbol(Check), n.Minus, b.lossSymbol(Loss)})),
		Numbers: lines(equation(change, n.Row{n.Number(cycle.After.Loss), n.Minus, n.Number(cycle.Before.Loss)})),
		Result:  lines(equation(change, n.Number(cycle.Change))),
		Focus:   Focus{Part: Target},
	}
	if cycle.Before.Loss != 0 {
		step.Result = append(step.Result, equation(n.Fraction{Over: change, Under: b.lossSymbol(Loss)}, n.Percent(cycle.RelativeChange)))
	}
	switch size := percent(math.Abs(cycle.RelativeChange)); {
	case cycle.Change < 0:
		step.Caption = "Yes, by " + size + "."
	case cycle.Change > 0:
		step.Caption = "No, it rose by " + size + ": the step was too long."
	}
	if b.predictsOutcome() && !b.several() {
		step.Caption += fmt.Sprintf(" “%s” went from %s to %s.", b.scene.Network.Outcomes[1],
			percent(cycle.Before.Patterns[0].Layers[b.last].A[0]), percent(b.pass().Layers[b.last].A[0]))
	}
	b.add(step)
}

func percent(fraction float64) string { return n.Style{}.Percent(n.Percent(fraction)) }
