package lesson

import (
	"slices"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

func (w *writer) update(b block) Step {
	before, after := w.Names.block(b, "old"), w.Names.block(b, "new")
	parameters := slices.DeleteFunc(w.parametersOf(b.layer), func(p nn.Parameter) bool { return (p.Input == nn.Bias) != b.biases })
	formula, numbers := equation(after, before), equation(after, w.grid(b, w.pass.Parameter))
	step := Step{Title: "New " + w.blockName(b), Caption: "These parameters are frozen, and stay as they are.", Focus: Focus{Updates, b.layer, All}}

	var definitions []n.Row
	if slices.ContainsFunc(parameters, w.Trains) {
		step.Caption, step.Remark = "Move against the gradient, scaled by the rate.", w.updateRemark(parameters)
		formula = append(formula, n.Minus, w.Names.Rate(), thin, derivative(w.Names.Loss(quantity.Total), w.blockSymbol(b)))
		numbers = append(numbers, n.Minus, n.Row{w.rate(), n.Times, operand(w.grid(b, w.pass.All().Gradient))})
		if slices.ContainsFunc(parameters, func(p nn.Parameter) bool { return !w.Trains(p) }) {
			step.Caption += " M is 0 where a parameter is frozen."
			formula = append(formula, n.Hadamard, n.Letter("M"))
			numbers = append(numbers, n.Hadamard, w.mask(b))
			if w.asking {
				definitions = lines(equation(n.Letter("M"), w.mask(b)))
			}
		}
	}
	step.Formula, step.Numbers = append(lines(formula), definitions...), lines(numbers)
	step.Result = lines(equation(after, w.grid(b, w.sheet.Pass(0, true).Parameter)))
	return step
}

// mask is 1 for each parameter of a block that trains, and 0 for each that is frozen.
func (w *writer) mask(b block) n.Node {
	return w.shaped(b, func(p nn.Parameter) n.Node {
		if w.Trains(p) {
			return one
		}
		return n.Word("0")
	})
}
