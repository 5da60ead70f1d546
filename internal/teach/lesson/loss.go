package lesson

import (
	"cmp"
	"fmt"
	"math"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

func (w *writer) predictionError() Step {
	if w.Task.Loss.Softmax {
		return w.softmax()
	}
	e := n.Letter("e")
	step := Step{
		Title: "Prediction error", Caption: "The error is the target less the prediction.",
		Formula: lines(equation(e, n.Row{w.Names.Target(All), n.Minus, w.Names.Prediction()})),
		Numbers: lines(equation(e, n.Row{w.ends(quantity.Target), n.Minus, operand(w.vector(quantity.Activation, w.last))})),
		Result:  lines(equation(e, w.ends(quantity.Error))),
		Focus:   Focus{Part: Outcome},
	}
	truth := w.Names.Outcome(w.Task.Patterns[w.pass.Pattern].Target)
	if truth != nil && w.predictsOutcome() && !w.asking {
		step.Caption = fmt.Sprintf("The network put the chance of “%s” at %s. The outcome was “%s”.",
			w.Scene.Network.Outcomes[1], percent(w.output(w.pass)), truth[0])
	}
	return step
}

// softmax stands in for the error, which means nothing for logits.
func (w *writer) softmax() Step {
	p, a := n.Letter("p"), w.symbol(quantity.Activation, w.last)
	symbolicSum, numericSum := w.normalisers()
	return Step{
		Title: "Softmax", Caption: "The softmax turns the outputs into probabilities that add up to 1.",
		Formula: lines(equation(p, softmax(a, symbolicSum))),
		Numbers: lines(equation(p, column(w.units(w.last), func(i int) n.Node { return softmax(w.value(quantity.Activation, w.last, i), numericSum) }))),
		Result:  lines(equation(p, w.ends(quantity.Probability, w.Names.Labels(w.last+1)...))),
		Focus:   Focus{Part: Outcome},
	}
}

// LossName is what the scene calls its loss.
func (l *Lesson) LossName() string {
	return cmp.Or(l.Scene.Lesson.LossName, spellLoss(l.Task.Loss).title)
}

func (w *writer) patternLoss() Step {
	spelling := spellLoss(w.Task.Loss)
	terms := each(w.units(w.last), func(i int) n.Node { return spelling.term(w.prediction(i), w.target(i)) })
	formula, numbers := spelling.term(w.predictionSymbol(), w.Names.Target(All)), n.Node(join(n.Plus, terms...))
	if len(terms) > 1 {
		formula = n.Row{sigma, formula}
		if w.Task.Scale() != 1 {
			numbers = n.Group{numbers}
		}
	}
	title, symbol, caption := w.LossName(), w.lossSymbol(w.pass.After), "The loss scores the prediction with one number, which learning tries to lower."
	if !w.pass.Alone {
		title, symbol, caption = spelling.title, w.Names.Loss(w.pass.Pattern), "This is what the pattern adds to the loss."
	}
	return Step{
		Title: title, Caption: caption,
		Formula: lines(equation(symbol, w.scaled(formula))),
		Numbers: lines(equation(symbol, w.scaled(numbers))),
		Result:  lines(equation(symbol, w.number(w.pass.Loss()))),
		Focus:   Focus{Part: Outcome},
	}
}

// prediction is what the loss compares with a target.
func (w *writer) prediction(unit int) n.Number {
	if w.Task.Loss.Softmax {
		return w.number(w.pass.End(quantity.Probability, unit))
	}
	return w.value(quantity.Activation, w.last, unit)
}

func (w *writer) predictionSymbol() n.Node {
	if w.Task.Loss.Softmax {
		return n.Letter("p")
	}
	return w.symbol(quantity.Activation, w.last)
}

func (w *writer) totalLoss() Step {
	return w.sumOfShares(w.lossSymbol(w.pass.After))
}

func (w *writer) sumOfShares(loss n.Node) Step {
	return Step{
		Title: w.LossName(), Caption: "The patterns' shares add up to the loss.", Remark: w.largestShare(),
		Formula: lines(equation(loss, join(n.Plus, each(len(w.Task.Patterns), w.Names.Loss)...))),
		Numbers: lines(equation(loss, join(n.Plus, w.forPatterns(func(p *writer) n.Node { return p.number(p.pass.Loss()) })...))),
		Result:  lines(equation(loss, w.number(w.pass.All().Loss()))),
		Focus:   Focus{Part: Outcome},
	}
}

func (w *writer) comparison() Step {
	cycle, before := w.sheet.Cycle, w.sheet.Pass(0, false)
	change := w.number(quantity.Quantity{Kind: quantity.Change})
	symbol, after, first := w.Names.Of(change.Of), w.number(w.pass.All().Loss()), w.number(before.All().Loss())
	if size := math.Abs(cycle.Change); size > 1e-14 && size < 1e-5 { // which would round to nothing
		change.Decimals = 1 - int(math.Floor(math.Log10(size)))
		after.Decimals, first.Decimals = change.Decimals, change.Decimals
	}
	step := Step{
		Title: "Did the loss fall?", Caption: "Compare the loss after the update with the loss before it.", Remark: w.verdict(),
		Formula: lines(equation(symbol, n.Row{w.lossSymbol(true), n.Minus, w.lossSymbol(false)})),
		Numbers: lines(equation(symbol, n.Row{after, n.Minus, first})),
		Result:  lines(equation(symbol, change)),
		Focus:   Focus{Part: Outcome},
	}
	if w.asking || cycle.Before.Loss != 0 && cycle.After.Finite() {
		step.Result = append(step.Result, equation(n.Fraction{Over: symbol, Under: w.lossSymbol(false)}, n.Percent(cycle.RelativeChange)))
	}
	if w.predictsOutcome() && w.pass.Alone && cycle.Change != 0 && cycle.After.Finite() {
		step.Remark += fmt.Sprintf(" “%s” went from %s to %s.", w.Scene.Network.Outcomes[1], percent(w.output(before)), percent(w.output(w.pass)))
	}
	return step
}

// Conventions states what textbooks differ on.
func (l *Lesson) Conventions() (sentences []string) {
	over := "patterns and outputs"
	switch patterns, outputs := len(l.Task.Patterns), l.Task.Network.Outputs(); {
	case patterns*outputs == 1:
		over = ""
	case patterns == 1:
		over = "the outputs"
	case outputs == 1:
		over = "the patterns"
	}
	sentences = []string{"The loss is " + spellLoss(l.Task.Loss).definition(over) + "."}
	for _, activation := range nn.Activations() {
		for _, layer := range l.Task.Network.Layers {
			if kink := spellActivation(activation).kink; kink != "" && layer.Activation.Name == activation.Name {
				sentences = append(sentences, kink)
				break
			}
		}
	}
	if len(l.Task.Patterns) > 1 {
		sentences = append(sentences, "One update uses all patterns.")
	}
	return append(sentences, "Values are rounded only for display.")
}

func percent(fraction float64) string { return n.Style{}.Percent(n.Percent(fraction)) }

// share is a percentage that does not round a real change to nothing.
func share(fraction float64) string {
	if math.Abs(fraction) < 0.00005 {
		return "less than 0.01%"
	}
	return percent(math.Abs(fraction))
}
