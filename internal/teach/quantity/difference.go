package quantity

import (
	"slices"

	"errorscape/nn"
)

// Nudge is the h of a central difference.
const Nudge = 1e-4

// Nudged is the loss with a parameter moved by [Nudge], up for a side of 1 and down for −1.
func Nudged(at nn.Parameter, side int) Quantity {
	return Quantity{Kind: NudgedLoss, Parameter: at, Term: side}
}

// DifferenceBy is the central difference of the loss by a parameter.
func DifferenceBy(at nn.Parameter) Quantity { return Quantity{Kind: Difference, Parameter: at} }

// NudgedRecord is the network with a parameter moved as in [Nudged].
func (s *Sheet) NudgedRecord(at nn.Parameter, side int) nn.Record {
	params := slices.Clone(s.Cycle.Before.Params)
	params[s.Task.Network.Index(at)] += float64(side) * Nudge
	return s.Task.Record(params)
}

func (s *Sheet) centralDifference(at nn.Parameter) float64 {
	return (s.Value(Nudged(at, 1)) - s.Value(Nudged(at, -1))) / (2 * Nudge)
}
