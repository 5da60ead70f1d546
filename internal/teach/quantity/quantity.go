// Package quantity gives each number of a learning cycle an identity, by which
// it is shown, edited and traced back to the numbers that it came from.
package quantity

import (
	"slices"

	"errorscape/nn"
)

// Kind is what sort of number a quantity is.
type Kind uint8

// The kinds. A scene gives the first four, and the cycle works out the rest.
const (
	None Kind = iota
	Input
	Target
	Rate
	Parameter
	Product     // weight × input
	Sum         // z
	Exponential // exp(−z), on the way to a sigmoid
	Activation
	Error       // target − output
	Probability // from the softmax of the outputs
	Loss
	Change      // of the loss
	Sensitivity // ∂L/∂a
	Complement  // 1 − a, on the way to a sigmoid's slope
	Slope
	Delta
	Gradient
	Momentum     // the share of the last step that the next one keeps
	Step         // the change of a parameter: this cycle's if After, and else the last one's
	GradientNorm // of a layer's weights, over all patterns
	RouteProduct // of the chain rule's factors along one route
	OtherRoutes  // the sum of the products of all routes but the first
	NudgedLoss
	Difference // the central difference that estimates a gradient
)

// Quantity is one number of a cycle. Fields that do not apply to its kind are
// zero, so that equal quantities compare equal. The zero value is no quantity.
type Quantity struct {
	Kind Kind
	// Pattern counts within the cycle's batch. It is Total for a loss or a gradient of all patterns together.
	Pattern int
	// Those at either end of the network have only a Unit, and a unit's value has no Input.
	nn.Parameter
	// After says that the number belongs to the updated network.
	After bool
	// Term is the index of a RouteProduct among [Sheet.Routes], or the side of a NudgedLoss.
	Term int
}

// Total is the Pattern of a sum over all patterns.
const Total = -1

// Given reports whether a scene supplies the quantity, so that users can edit it.
func (q Quantity) Given() bool { return q.Kind >= Input && q.Kind <= Parameter && !q.After }

// Halfway reports whether the quantity is only a stage in a calculation, with no symbol of its own.
func (q Quantity) Halfway() bool {
	return q.Kind == Product || q.Kind == Exponential || q.Kind == Complement
}

// OfUnit reports whether the quantity is one that a unit has in a pattern's pass.
func (q Quantity) OfUnit() bool {
	return q.Kind == Sum || q.Kind == Activation || q.Kind == Slope || q.Kind == Delta
}

// OfOnePattern reports whether the quantity's Pattern says whose it is.
func (q Quantity) OfOnePattern() bool {
	shared := []Kind{Rate, Parameter, Change, Momentum, Step, GradientNorm, NudgedLoss, Difference}
	return q.Pattern != Total && !slices.Contains(shared, q.Kind)
}

// Pass is one pattern's way through the network, before or after the update.
type Pass struct {
	Pattern int
	After   bool
	// Alone says that there is no other pattern, so that its loss and gradient are the totals.
	Alone bool
}

// End is an Input, a Target, an Error or a Probability.
func (p Pass) End(kind Kind, unit int) Quantity {
	after := p.After && kind != Input && kind != Target // which no update changes
	return Quantity{Kind: kind, Pattern: p.Pattern, Parameter: nn.Parameter{Unit: unit}, After: after}
}

// Unit is a value of one unit, such as its Sum or its Delta.
func (p Pass) Unit(kind Kind, layer, unit int) Quantity {
	return Quantity{Kind: kind, Pattern: p.Pattern, Parameter: nn.Parameter{Layer: layer, Unit: unit}, After: p.After}
}

// Feed is one of the values that feed a layer.
func (p Pass) Feed(layer, input int) Quantity {
	if layer == 0 {
		return p.End(Input, input)
	}
	return p.Unit(Activation, layer-1, input)
}

// Parameter is a weight or a bias.
func (p Pass) Parameter(at nn.Parameter) Quantity {
	return Quantity{Kind: Parameter, Parameter: at, After: p.After}
}

// Product is a weight times its input.
func (p Pass) Product(at nn.Parameter) Quantity {
	return Quantity{Kind: Product, Pattern: p.Pattern, Parameter: at, After: p.After}
}

// Gradient is the pattern's share of the gradient by a parameter.
func (p Pass) Gradient(at nn.Parameter) Quantity {
	return Quantity{Kind: Gradient, Pattern: p.share(), Parameter: at}
}

// Step is the change of a parameter in this cycle if the pass is after the update, and else in the last.
func (p Pass) Step(at nn.Parameter) Quantity {
	return Quantity{Kind: Step, Parameter: at, After: p.After}
}

// RouteProduct is what one of [Sheet.Routes] adds to the pattern's share of a gradient.
func (p Pass) RouteProduct(from nn.Parameter, route int) Quantity {
	return Quantity{Kind: RouteProduct, Pattern: p.Pattern, Parameter: from, Term: route}
}

// OtherRoutes is what all routes but the first add.
func (p Pass) OtherRoutes(from nn.Parameter) Quantity {
	return Quantity{Kind: OtherRoutes, Pattern: p.Pattern, Parameter: from}
}

// NormOf is the length of the gradient by a layer's weights.
func NormOf(layer int) Quantity {
	return Quantity{Kind: GradientNorm, Parameter: nn.Parameter{Layer: layer}}
}

// Loss is the pattern's share of the loss.
func (p Pass) Loss() Quantity { return Quantity{Kind: Loss, Pattern: p.share(), After: p.After} }

// All stands for every pattern, so that Loss and Gradient are the totals.
func (p Pass) All() Pass {
	p.Alone = true
	return p
}

func (p Pass) share() int {
	if p.Alone {
		return Total
	}
	return p.Pattern
}
