package lesson

import (
	"fmt"
	"math"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// estimateDecimals is as many as the difference of two losses in float64 can give.
const estimateDecimals = 10

// differenceStep checks a gradient against a central difference, which takes only forward passes.
func differenceStep(p *page, at nn.Parameter) Step {
	estimate := p.numbers.of(quantity.DifferenceBy(at))
	estimate = p.rounded(estimate, min(decimalsFor(estimate.Value, checkDigits), estimateDecimals))
	gradient := p.numbers.of(p.pass.All().Gradient(at))
	gradient = p.rounded(gradient, max(decimalsFor(gradient.Value, chainDigits), estimate.Decimals))
	above, below := nudgedLosses(p, at, estimate)

	h, nudge := n.Letter("h"), n.Word(n.Significant(quantity.Nudge, 1))
	symbol := p.names.Of(estimate.Of)
	formula := n.Fraction{Over: n.Row{p.names.Of(above.Of), n.Minus, p.names.Of(below.Of)}, Under: n.Row{two, n.Dot, h}}
	numbers := n.Fraction{Over: n.Row{above, n.Minus, below}, Under: n.Row{two, n.Times, nudge}}
	return Step{
		Title:   "Checking by a finite difference",
		Caption: "Nudge the parameter each way, and see how the loss changes.",
		Remark:  p.remarks.agreement(at),
		Formula: lines(equation(symbol, formula), equation(h, nudge)),
		Numbers: lines(equation(symbol, numbers)),
		Result:  lines(equation(symbol, estimate), equation(p.names.Of(gradient.Of), gradient)),
		Focus:   Focus{AllRoutes, All, All},
		Route:   p.sheet.Routes(p.pass, at)[0],
	}
}

// nudgedLosses have the decimals that it takes to get a rounded estimate from them.
func nudgedLosses(p *page, at nn.Parameter, estimate n.Number) (above, below n.Number) {
	losses := []n.Number{p.numbers.of(quantity.Nudged(at, 1)), p.numbers.of(quantity.Nudged(at, -1))}
	least := max(estimate.Decimals+decimalsFor(quantity.Nudge, 1), checkDigits)
	round := func(loss n.Number, extra int) n.Number { return p.rounded(loss, least+extra) }
	slope := func(values []float64) float64 { return (values[0] - values[1]) / (2 * quantity.Nudge) }
	losses = agreeing(losses, estimate, round, slope)
	return losses[0], losses[1]
}

// agreement says how well a central difference matches the gradient, or why it does not.
func (r remarks) agreement(at nn.Parameter) string {
	gradient, estimate := r.sheet.Value(r.pass.All().Gradient(at)), r.sheet.Value(quantity.DifferenceBy(at))
	gap := math.Abs(estimate - gradient)
	switch relative := gap / math.Abs(gradient); {
	case math.IsNaN(gap) || math.IsInf(gap, 0):
		return "The numbers overflow."
	case gap == 0:
		return "The two agree exactly."
	case relative <= 1e-6:
		return "The two agree to within a millionth of the gradient."
	case relative <= 1e-3:
		return fmt.Sprintf("The two agree to within %s%%.", n.Fixed(math.Ceil(relative*1e5)/1e3, 3))
	case r.crossesKink(at):
		return "They differ, since the nudge takes a unit across the kink of its activation."
	case gap < 1e-14*max(1, r.sheet.Cycle.Before.Loss)/quantity.Nudge:
		return "The loss changes too little for its digits to show, so the two agree only in being nearly 0."
	}
	return fmt.Sprintf("They differ by %s, since the loss bends within the nudge.", n.Significant(gap, 2))
}

// crossesKink reports whether a unit's sum is on both sides of its kink within the nudge of a parameter.
func (r remarks) crossesKink(at nn.Parameter) bool {
	above, below := r.sheet.NudgedRecord(at, 1), r.sheet.NudgedRecord(at, -1)
	for pattern := range above.Patterns {
		for l, layer := range r.names.network.Layers {
			for unit, z := range above.Patterns[pattern].Layers[l].Z {
				if layer.Activation.Kinked && (z > 0) != (below.Patterns[pattern].Layers[l].Z[unit] > 0) {
					return true
				}
			}
		}
	}
	return false
}
