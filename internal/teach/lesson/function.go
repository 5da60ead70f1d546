package lesson

import (
	"fmt"

	n "errorscape/internal/teach/notation"
	"errorscape/nn"
)

// function writes an activation as nn declares it. Its methods take symbols and numbers alike.
type function struct {
	nn.Activation
	// symbol is its name in the scene's notation.
	symbol n.Node
}

// named is f(z).
func (f function) named(z n.Node) n.Row { return call(f.symbol, z) }

// primed is f′(z).
func (f function) primed(z n.Node) n.Row { return call(n.Row{f.symbol, prime}, z) }

// value is f(z), in full if it has a formula.
func (f function) value(z n.Node) n.Node {
	if f.ValueFormula == "" {
		return f.named(z)
	}
	return n.Expand(f.ValueFormula, n.Arguments{'z': z})
}

// slope is f′(z), in full if it has a formula.
func (f function) slope(z, a n.Node) n.Node {
	if f.SlopeFormula == "" {
		return f.primed(z)
	}
	return n.Expand(f.SlopeFormula, n.Arguments{'z': z, 'a': a})
}

// kinkConvention says what the slope is taken to be at 0.
func kinkConvention(f nn.Activation) string {
	return fmt.Sprintf("%s′(0) is %s.", f.Symbol, n.Significant(f.Slope(0, f.Value(0)), 6))
}
