package lesson

import (
	"slices"

	n "errorscape/internal/teach/notation"
	"errorscape/nn"
)

func updateStep(p *page, b block) Step {
	after := p.names.block(b, "new")
	step := Step{
		Title:   "New " + p.names.blockTitle(b),
		Caption: "These parameters are frozen, and stay as they are.",
		Formula: lines(equation(after, p.names.block(b, "old"))),
		Numbers: lines(equation(after, p.numbers.parameters(b))),
		Result:  lines(equation(after, p.numbers.grid(b, p.sheet.Pass(0, true).Parameter))),
		Focus:   Focus{Updates, b.layer, All},
	}
	parameters := p.lesson.parametersWhere(b.holds)
	if !slices.ContainsFunc(parameters, p.lesson.Trains) {
		return step
	}

	gradients := n.Operand(p.numbers.grid(b, p.pass.All().Gradient))
	step.Caption = "Move against the gradient, scaled by the rate."
	step.Remark = p.remarks.update(parameters)
	step.Formula[0] = append(step.Formula[0], n.Minus, p.names.Rate(), space, p.symbols.totalGradient(b))
	step.Numbers[0] = append(step.Numbers[0], n.Minus, n.Row{p.numbers.rate(), n.Times, gradients})

	if slices.ContainsFunc(parameters, func(at nn.Parameter) bool { return !p.lesson.Trains(at) }) {
		symbol, mask := n.Letter("M"), trainingMask(p.lesson, b)
		step.Caption += " M is 0 where a parameter is frozen."
		step.Formula[0] = append(step.Formula[0], n.Hadamard, symbol)
		step.Numbers[0] = append(step.Numbers[0], n.Hadamard, mask)
		if p.asking {
			step.Formula = append(step.Formula, equation(symbol, mask))
		}
	}
	return step
}

// trainingMask is 1 for each parameter of a block that trains, and 0 for each that is frozen.
func trainingMask(l *Lesson, b block) n.Node {
	return b.layOut(l.Task.Network, func(at nn.Parameter) n.Node {
		if l.Trains(at) {
			return one
		}
		return n.Word("0")
	})
}
