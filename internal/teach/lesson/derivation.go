package lesson

import (
	"slices"
	"strings"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// The derivation is for a chain: every layer has one unit, and the loss is a squared error.

func (w *writer) totalSymbol() n.Node { return w.Names.Loss(quantity.Total) }

func (w *writer) parts() Step {
	step := Step{Title: "The parts of the network", Caption: "Each unit weights what feeds it, adds its bias and applies its activation.", Focus: Focus{Whole, All, All}}
	var definitions []n.Row
	for l, layer := range w.network.Layers {
		step.Formula = append(step.Formula, equation(w.symbol(quantity.Activation, l), call(w.Names.function(l), w.unitFormula(l, 0))))
		isSame := func(other nn.Layer) bool { return other.Activation.Name == layer.Activation.Name }
		if z := letter(w.Scene.Notation.Sum, "z"); w.spelling(l).value != nil && slices.IndexFunc(w.network.Layers, isSame) == l {
			definitions = append(definitions, equation(call(w.Names.function(l), z), w.activated(l, z)))
		}
	}
	step.Formula = append(step.Formula, definitions...)
	for _, biases := range []bool{false, true} {
		for _, p := range w.network.Parameters() {
			if (p.Input == nn.Bias) == biases {
				step.Numbers = append(step.Numbers, equation(w.Names.Parameter(p), w.number(w.pass.Parameter(p))))
			}
		}
	}
	if w.asking {
		step.Numbers = append(step.Numbers, equation(w.Names.Rate(), w.rate()))
	}
	return step
}

func (w *writer) errorDefinition() Step {
	x, y := w.Scene.Plane()
	plain := func(p nn.Parameter) string { return n.Style{}.Inline(w.Names.Parameter(p)) }
	return Step{
		Title:   w.LossName(),
		Caption: "The surface plots it against " + plain(x) + " and " + plain(y) + ". " + strings.Join(w.Conventions(), " "),
		Formula: lines(equation(w.totalSymbol(), w.scaled(n.Row{sigma, squared(w.Names.Target(All), n.Minus, w.symbol(quantity.Activation, w.last))}))),
		Numbers: w.patterns(),
		Focus:   Focus{Part: Outcome},
	}
}

func (w *writer) chainActivation(l int) Step {
	a, function := w.symbol(quantity.Activation, l), w.Names.function(l)
	step := Step{
		Title:   capitalised(strings.Replace(w.Names.layer(l), " layer", "", 1)) + " activation",
		Caption: "Put in the pattern's numbers, and keep the two axes as letters.",
		Formula: lines(equation(a, call(function, w.unitFormula(l, 0)), w.closed(l, w.asLetter).node)),
		Numbers: lines(equation(a, call(function, w.unitNumbers(l, 0)), w.activated(l, w.value(quantity.Sum, l, 0)))),
		Result:  lines(equation(a, w.value(quantity.Activation, l, 0))),
		Remark:  w.activationRemark(l),
		Focus:   Focus{Signals, l, 0},
	}
	if l > 0 {
		step.Caption = "The unit before it is all that feeds this one."
	} else if w.asking {
		step.Caption = "Put in the pattern's numbers."
	}
	if w.asking || w.closed(l, w.asLetter).constant {
		step.Formula = lines(equation(a, call(function, w.unitFormula(l, 0))))
		step.Remark = "For this pattern it is the same all over the surface."
	}
	return step
}

func (w *writer) errorAndSquare() Step {
	e, share := w.number(w.pass.End(quantity.Error, 0)), w.number(w.pass.Loss())
	symbol, shareSymbol := n.Word("error"), w.Names.Of(share.Of) // beside the closed formula, e would be Euler's
	square := equation(shareSymbol, w.scaled(n.Script{Base: symbol, Sup: n.Word("2")}))
	if !w.asking {
		square = equation(square, w.scaled(w.closedSquare(w.asLetter)))
	}
	return Step{
		Title: "The error and its square", Caption: w.heightRemark(),
		Formula: lines(
			equation(symbol, n.Row{w.Names.Target(All), n.Minus, w.symbol(quantity.Activation, w.last)}),
			square),
		Numbers: lines(
			equation(symbol, n.Row{w.target(0), n.Minus, operand(w.value(quantity.Activation, w.last, 0))}),
			equation(shareSymbol, w.scaled(squared(e)))),
		Result: lines(equation(symbol, e), equation(shareSymbol, share)),
		Focus:  Focus{Part: Outcome},
	}
}

func (w *writer) height() Step {
	step := w.sumOfShares(w.totalSymbol())
	step.Title, step.Caption = "The height under the ball", "The patterns' surfaces add up to the whole one."
	return step
}

func (w *writer) closedFormula() Step {
	sum := func(axis func(nn.Parameter) n.Node) n.Row {
		return equation(w.totalSymbol(), join(n.Plus, w.forPatterns(func(p *writer) n.Node { return p.scaled(p.closedSquare(axis)) })...))
	}
	step := Step{
		Title: "The closed formula", Caption: "This is the whole surface. At the ball it gives the ball's height.",
		Formula: lines(sum(w.asLetter)), Numbers: lines(sum(w.asNumber)),
		Result: lines(equation(w.totalSymbol(), w.number(w.pass.All().Loss()))),
		Focus:  Focus{Whole, All, All},
	}
	if w.asking { // the formula has results worked into it, and is itself an answer
		step.Caption = "Write out the whole surface with the two axes as letters, and find its height at the ball."
		step.Formula = nil
	}
	return step
}

func (w *writer) byPatterns(entry func(*writer) n.Node, labels ...string) n.Node {
	entries := w.forPatterns(entry)
	return column(len(entries), func(p int) n.Node { return entries[p] }, labels...)
}

func (w *writer) chainDelta(l int) Step {
	// chain multiplies what comes back to a unit by its slope.
	chain := func(p *writer, spell func(quantity.Quantity) n.Node) n.Node {
		slope := w.slopeOf(l, spell(p.pass.Unit(quantity.Sum, l, 0)), spell(p.pass.Unit(quantity.Activation, l, 0)))
		if w.is(l, nn.Tanh()) {
			slope = n.Group{slope}
		}
		if l == w.last {
			return w.scaled(n.Row{n.Group{negative, n.Word("2")}, n.Times, spell(p.pass.End(quantity.Error, 0)), n.Times, slope})
		}
		return n.Row{spell(p.pass.Unit(quantity.Delta, l+1, 0)), n.Times, spell(p.parameter(l+1, 0, 0).Of), n.Times, slope}
	}
	delta := w.symbol(quantity.Delta, l)
	step := Step{
		Title: "Delta: " + w.Names.heading(l, 0), Caption: "For each pattern, the chain rule gives how its error changes with this unit's sum.",
		Formula: lines(equation(delta, chain(w, func(q quantity.Quantity) n.Node {
			if q.Kind == quantity.Error {
				return n.Word("error")
			}
			return w.Names.Of(q)
		}))),
		Numbers: lines(equation(delta, w.byPatterns(func(p *writer) n.Node {
			return chain(p, func(q quantity.Quantity) n.Node { return operand(w.number(q)) })
		}))),
		Result: lines(equation(delta, w.byPatterns(func(p *writer) n.Node { return p.value(quantity.Delta, l, 0) }, w.patternLabels()...))),
		Focus:  Focus{Deltas, l + 1, All},
	}
	if l == w.last {
		step.Focus = Focus{Units, l, All}
	}
	return step
}

func (w *writer) chainGradient(at nn.Parameter) Step {
	gradient := w.number(w.pass.All().Gradient(at))
	formula := n.Row{sigma, w.symbol(quantity.Delta, at.Layer)}
	if at.Input != nn.Bias {
		formula = append(formula, thin, w.Names.Of(w.pass.Feed(at.Layer, at.Input)))
	}
	terms := w.forPatterns(func(p *writer) n.Node {
		if at.Input == nn.Bias {
			return operand(p.value(quantity.Delta, at.Layer, 0))
		}
		return factors(p.value(quantity.Delta, at.Layer, 0), p.number(p.pass.Feed(at.Layer, at.Input)))
	})
	symbol, name := w.Names.Of(gradient.Of), n.Style{}.Inline(w.Names.Parameter(at))
	step := Step{
		Title: "The slope along " + name, Caption: "Each pattern adds its delta times what the weight carries.",
		Formula: lines(equation(symbol, formula)), Numbers: lines(equation(symbol, join(n.Plus, terms...))), Result: lines(equation(symbol, gradient)),
		Focus: Focus{Gradients, at.Layer, All},
	}
	if at.Input == nn.Bias {
		step.Caption = "Each pattern adds its delta."
	}
	switch {
	case gradient.Value > 0:
		step.Remark = "Downhill is towards a smaller " + name + "."
	case gradient.Value < 0:
		step.Remark = "Downhill is towards a larger " + name + "."
	case gradient.Value == 0:
		step.Remark = "It is level: " + w.Names.WhyIdle(w.sheet.Record(false), at) + "."
	}
	return step
}

func (w *writer) chainUpdate() Step {
	step := Step{
		Title: "The ball takes a step", Caption: "Move against each slope, scaled by the rate. Did the loss fall?", Remark: w.verdict(),
		Focus: Focus{Updates, All, All},
	}
	for _, p := range w.network.Parameters() {
		if !w.Trains(p) {
			continue
		}
		gradient, after := w.number(w.pass.All().Gradient(p)), w.number(w.sheet.Pass(0, true).Parameter(p))
		symbol := w.Names.Of(after.Of)
		step.Formula = append(step.Formula, equation(symbol, n.Row{w.Names.Parameter(p), n.Minus, w.Names.Rate(), thin, w.Names.Of(gradient.Of)}))
		step.Numbers = append(step.Numbers, equation(symbol, n.Row{w.number(w.pass.Parameter(p)), n.Minus, w.rate(), n.Times, operand(gradient)}))
		step.Result = append(step.Result, equation(symbol, after))
	}
	loss := w.number(w.sheet.Pass(0, true).All().Loss())
	step.Result = append(step.Result, equation(w.Names.Of(loss.Of), loss))
	return step
}
