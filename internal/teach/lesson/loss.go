package lesson

import (
	"fmt"
	"math"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
)

func errorStep(p *page) Step {
	e := n.Letter("e")
	targets, outputs := p.numbers.ends(quantity.Target), p.numbers.vector(quantity.Activation, p.last)
	step := Step{
		Title:   "Prediction error",
		Caption: "The error is the target less the prediction.",
		Formula: lines(equation(e, n.Row{p.names.Target(All), n.Minus, p.names.Prediction()})),
		Numbers: lines(equation(e, n.Row{targets, n.Minus, n.Operand(outputs)})),
		Result:  lines(equation(e, p.numbers.ends(quantity.Error))),
		Focus:   Focus{Part: Outcome},
	}
	truth := p.names.Outcome(p.sheet.Task.Patterns[p.pass.Pattern].Target)
	if outcome, ok := p.names.predictedOutcome(); ok && truth != nil && !p.asking {
		step.Caption = fmt.Sprintf("The network put the chance of “%s” at %s. The outcome was “%s”.",
			outcome, percent(p.numbers.output(0).Value), truth[0])
	}
	return step
}

// softmaxStep stands in for the error, which means nothing for logits.
func softmaxStep(p *page) Step {
	probability := n.Letter("p")
	power := exponential(p.symbols.output())
	powers := each(p.units(p.last), func(unit int) n.Node { return exponential(p.numbers.output(unit)) })
	total := join(n.Plus, powers...)
	shares := column(len(powers), func(unit int) n.Node { return n.Fraction{Over: powers[unit], Under: total} })
	return Step{
		Title:   "Softmax",
		Caption: "The softmax turns the outputs into probabilities that add up to 1.",
		Formula: lines(equation(probability, n.Fraction{Over: power, Under: n.Row{sigma, power}})),
		Numbers: lines(equation(probability, shares)),
		Result:  lines(equation(probability, p.numbers.ends(quantity.Probability, p.names.Labels(p.last+1)...))),
		Focus:   Focus{Part: Outcome},
	}
}

// predictionSymbol names what the loss compares with the targets.
func predictionSymbol(p *page) n.Node {
	if p.sheet.Task.Loss.Softmax {
		return n.Letter("p")
	}
	return p.symbols.output()
}

func patternLossStep(p *page) Step {
	loss := spellLoss(p.sheet.Task.Loss)
	terms := each(p.units(p.last), func(unit int) n.Node {
		return loss.term(p.numbers.prediction(unit), p.numbers.target(unit))
	})
	formula := loss.term(predictionSymbol(p), p.names.Target(All))
	var numbers n.Node = join(n.Plus, terms...)
	if len(terms) > 1 {
		formula = n.Row{sigma, formula}
		if p.sheet.Task.Scale() != 1 {
			numbers = n.Group{numbers}
		}
	}

	step := Step{Title: loss.title, Caption: "This is what the pattern adds to the loss.", Focus: Focus{Part: Outcome}}
	symbol := p.names.Loss(p.pass.Pattern)
	if p.pass.Alone {
		step.Title = p.lesson.LossName()
		step.Caption = "The loss scores the prediction with one number, which learning tries to lower."
		symbol = p.symbols.numberedLoss(p.pass.After)
	}
	if p.pass.Alone && p.sheet.Batch != nil {
		step.Caption = "This pattern's loss is all that this cycle tries to lower."
	}
	step.Formula = lines(equation(symbol, p.scaled(formula)))
	step.Numbers = lines(equation(symbol, p.scaled(numbers)))
	step.Result = lines(equation(symbol, p.numbers.of(p.pass.Loss())))
	return step
}

func totalLossStep(p *page) Step { return sumOfSharesStep(p, p.symbols.numberedLoss(p.pass.After)) }

func sumOfSharesStep(p *page, loss n.Node) Step {
	symbols := p.patternSum(func(p *page) n.Node { return p.names.Loss(p.pass.Pattern) })
	shares := p.patternSum(func(p *page) n.Node { return p.numbers.of(p.pass.Loss()) })
	return Step{
		Title:   p.lesson.LossName(),
		Caption: "The patterns' shares add up to the loss.",
		Remark:  p.remarks.largestShare(),
		Formula: lines(equation(loss, symbols)),
		Numbers: lines(equation(loss, shares)),
		Result:  lines(equation(loss, p.numbers.totalLoss())),
		Focus:   Focus{Part: Outcome},
	}
}

func comparisonStep(p *page) Step {
	cycle := &p.sheet.Cycle
	earlier := numbers{sheet: p.sheet, pass: p.sheet.Pass(0, false)}
	before, after := earlier.totalLoss(), p.numbers.totalLoss()
	change := p.numbers.of(quantity.Quantity{Kind: quantity.Change})
	if size := math.Abs(cycle.Change); size > 1e-14 && size < 1e-5 { // which would round to nothing
		change.Decimals = 1 - int(math.Floor(math.Log10(size)))
		before.Decimals = change.Decimals
		after.Decimals = change.Decimals
	}
	symbol := p.names.Of(change.Of)
	step := Step{
		Title:   "Did the loss fall?",
		Caption: "Compare the loss after the update with the loss before it.",
		Remark:  p.remarks.verdict() + p.remarks.wholeLoss(),
		Formula: lines(equation(symbol, n.Row{p.symbols.numberedLoss(true), n.Minus, p.symbols.numberedLoss(false)})),
		Numbers: lines(equation(symbol, n.Row{after, n.Minus, before})),
		Result:  lines(equation(symbol, change)),
		Focus:   Focus{Part: Outcome},
	}
	if p.asking || cycle.Before.Loss != 0 && cycle.After.Finite() {
		relative := n.Fraction{Over: symbol, Under: p.symbols.numberedLoss(false)}
		step.Result = append(step.Result, equation(relative, n.Percent(cycle.RelativeChange)))
	}
	if outcome, ok := p.names.predictedOutcome(); ok && p.pass.Alone && cycle.Change != 0 && cycle.After.Finite() {
		step.Remark += fmt.Sprintf(" “%s” went from %s to %s.",
			outcome, percent(earlier.output(0).Value), percent(p.numbers.output(0).Value))
	}
	return step
}
