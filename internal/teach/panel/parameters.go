package panel

import (
	"image/color"

	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// shownParameter is what the diagram shows of a weight or a bias in this step.
type shownParameter struct {
	at nn.Parameter
	// of is the parameter or its gradient, and value its value.
	of    quantity.Quantity
	value float64
	// lit says that the step is about it.
	lit bool
	// change is what an update does to it.
	change float64
}

func showParameter(p *page, at nn.Parameter) shownParameter {
	pass, focus := p.step.Pass, p.step.Focus
	s := shownParameter{at: at, of: pass.Parameter(at)}
	switch focus.Part {
	case lesson.Whole:
		s.lit = at.Input != nn.Bias || p.onPaper
	case lesson.Signals:
		s.lit = focus.Covers(at.Layer, at.Unit)
	case lesson.Deltas:
		s.lit = focus.Covers(at.Layer, at.Unit) && at.Input != nn.Bias
	case lesson.Gradients:
		for _, gradient := range []quantity.Quantity{pass.Gradient(at), pass.All().Gradient(at)} {
			if p.results[gradient] {
				s.of = gradient
				s.lit = true
			}
		}
	case lesson.OneRoute, lesson.AllRoutes:
		s.lit = p.isLitByRoute(at)
	case lesson.Updates:
		updated := p.Sheet.Pass(0, true).Parameter(at)
		if p.results[updated] {
			s.change = p.Sheet.Value(updated) - p.Sheet.Value(s.of)
			s.lit = s.change != 0 || p.Held
		}
		if p.results[updated] || at.Layer > focus.Layer {
			s.of = updated
		}
	}
	s.value = p.Sheet.Value(s.of)
	if p.isHidden(s.of) { // its colour and width must not give the answer away
		s.value = p.Sheet.Value(pass.Parameter(at))
		s.change = 0
	}
	return s
}

// needsLabel is false of a gradient of 0, which goes unwritten, and of a chain's own parameter, which is no factor.
func (s shownParameter) needsLabel(p *page) bool {
	if p.onChain() && s.at == p.step.Route.From {
		return false
	}
	return s.lit && (s.of.Kind != quantity.Gradient || s.value != 0 || p.Held)
}

func (s shownParameter) label(p *page) string {
	switch {
	case p.isHidden(s.of):
		return "?"
	case p.onPaper && !isBrief(s.value): // lest a reader work with it
		return "≈" + brief(s.value)
	case s.change > 0:
		return brief(s.value) + "↑"
	case s.change < 0:
		return brief(s.value) + "↓"
	default:
		return brief(s.value)
	}
}

// colour tells the value's sign.
func (s shownParameter) colour(p *page) color.NRGBA { return p.Theme.Signed(s.value).Line }

// biasOf returns the bias of a unit in a column of the diagram.
func biasOf(column, unit int) nn.Parameter {
	return nn.Parameter{Layer: column - 1, Unit: unit, Input: nn.Bias}
}
