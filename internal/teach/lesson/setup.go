package lesson

import (
	"fmt"
	"strings"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
)

func setUpStep(p *page) Step {
	step := Step{
		Title:   "The network and its task",
		Caption: strings.Join(p.lesson.Conventions(), " "),
		Formula: networkFormula(p),
		Focus:   Focus{Whole, All, All},
	}
	if p.sheet.Index > 0 {
		step.Title = fmt.Sprintf("Where cycle %d starts", p.sheet.Index+1)
		step.Caption = "These are the parameters that the last cycle left."
	}
	for l := range p.last + 1 {
		for _, b := range []block{weightsOf(l), biasesOf(l)} {
			step.Numbers = append(step.Numbers, equation(p.symbols.block(b), p.numbers.parameters(b)))
		}
	}
	step.Numbers = append(step.Numbers, patternLines(p)...)
	step.Numbers = append(step.Numbers, equation(p.names.Rate(), p.numbers.rate()))
	if p.sheet.Batch != nil && p.pass.Alone {
		step.Title += fmt.Sprintf(" (pattern %d)", p.sheet.Pattern(0)+1)
	}
	if p.sheet.HasMomentum() {
		step.Numbers = append(step.Numbers, momentumLines(p)...)
	}
	return step
}

// momentumLines states the momentum. A question has the last steps too, which its reader may not have worked out.
func momentumLines(p *page) []n.Row {
	rows := lines(equation(p.names.momentum(), p.numbers.momentum()))
	if !p.asking || p.sheet.Index == 0 {
		return rows
	}
	for l := range p.last + 1 {
		for _, b := range []block{weightsOf(l), biasesOf(l)} {
			rows = append(rows, equation(change(p.symbols.block(b), false), p.numbers.grid(b, p.pass.Step)))
		}
	}
	return rows
}

// networkFormula is one nested formula for up to two layers, and else a line for each layer.
func networkFormula(p *page) (rows []n.Row) {
	if p.last > 1 {
		for l := range p.last + 1 {
			a := p.symbols.layer(quantity.Activation, l)
			rows = append(rows, equation(a, p.names.function(l).named(p.symbols.layerSum(l))))
		}
		return rows
	}
	output := p.names.Input(All)
	for l := range p.last + 1 {
		sum := n.Row{p.symbols.block(weightsOf(l)), space, output, n.Plus, p.symbols.block(biasesOf(l))}
		output = p.names.function(l).named(sum)
	}
	return lines(equation(p.names.Prediction(), output))
}

// patternLines states the inputs and the targets. Several patterns get a row each.
func patternLines(p *page) []n.Row {
	task := p.sheet.Task
	if p.pass.Alone {
		labels := p.names.Outcome(task.Patterns[0].Target)
		if task.Network.Outputs() > 1 {
			labels = p.names.Labels(p.last + 1)
		}
		return lines(
			equation(p.names.Input(All), p.numbers.feeds(0, p.names.Labels(0)...)),
			equation(p.names.Target(All), p.numbers.ends(quantity.Target, labels...)))
	}
	table := func(kind quantity.Kind, symbol n.Node, columns int, labels ...string) n.Row {
		if columns > 1 {
			symbol = transposed(symbol)
		}
		return equation(symbol, matrix(len(task.Patterns), columns, func(pattern, unit int) n.Node {
			return p.numbers.of(p.sheet.Pass(pattern, false).End(kind, unit))
		}, labels...))
	}
	return lines(
		table(quantity.Input, p.names.Input(All), task.Network.Inputs),
		table(quantity.Target, p.names.Target(All), task.Network.Outputs(), p.patternLabels()...))
}
