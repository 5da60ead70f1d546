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

	step.Remark = p.remarks.update(parameters)
	symbols := n.Row{p.names.Rate(), space, p.symbols.totalGradient(b)}
	numbers := n.Row{n.Row{p.numbers.rate(), n.Times, n.Operand(p.numbers.grid(b, p.pass.All().Gradient))}}
	masked := slices.ContainsFunc(parameters, func(at nn.Parameter) bool { return !p.lesson.Trains(at) })
	symbol, mask := n.Letter("M"), trainingMask(p.lesson, b)
	if masked {
		symbols = append(symbols, n.Hadamard, symbol)
		numbers = append(numbers, n.Hadamard, mask)
	}
	if p.sheet.HasMomentum() {
		writeMomentum(p, b, &step, symbols, numbers)
	} else {
		step.Caption = "Move against the gradient, scaled by the rate."
		step.Formula[0] = join(n.Minus, step.Formula[0], symbols)
		step.Numbers[0] = join(n.Minus, step.Numbers[0], numbers)
	}
	if masked {
		step.Caption += " M is 0 where a parameter is frozen."
	}
	if masked && p.asking {
		step.Formula = append(step.Formula, equation(symbol, mask))
	}
	return step
}

// writeMomentum puts Δw(n) = −η ∂L/∂w + α Δw(n−1) before a step that so far leaves a block as it is, and adds that
// change. It is given the rate times the gradient, in symbols and in numbers.
func writeMomentum(p *page, b block, step *Step, symbols, numbers n.Row) {
	now, last := change(p.symbols.block(b), true), change(p.symbols.block(b), false)
	steps, lastSteps := p.numbers.grid(b, p.sheet.Pass(0, true).Step), p.numbers.grid(b, p.pass.Step)
	symbols = slices.Concat(n.Row{negative}, symbols, n.Row{n.Plus, p.names.momentum(), space, last})
	carried := n.Row{p.numbers.momentum(), n.Times, n.Operand(lastSteps)}
	numbers = slices.Concat(n.Row{negative}, numbers, n.Row{n.Plus, carried})

	step.Caption = "Move against the gradient, and keep a share of the last step."
	if p.sheet.Index == 0 {
		step.Caption = "Move against the gradient. There is no last step yet, so that term is 0."
	}
	step.Formula = lines(equation(now, symbols), append(step.Formula[0], n.Plus, now))
	step.Numbers = lines(equation(now, numbers), append(step.Numbers[0], n.Plus, n.Operand(steps)))
	step.Result = lines(equation(now, steps), step.Result[0])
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
