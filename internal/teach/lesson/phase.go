package lesson

import "fmt"

// Phase is a part of a lesson.
type Phase int

// The statement of the problem, the five phases of a cycle, the five of a derivation, and the four of a chain.
// Within a cycle, those four are one ChainRule.
const (
	Setup Phase = iota
	Forward
	Loss
	Backward
	Update
	Check
	Parts
	Patterns
	Surface
	Slopes
	Descent
	Product
	RouteSum
	PatternSum
	Difference
	ChainRule
)

type phaseNames struct{ short, full string }

func (p Phase) names() phaseNames {
	return [...]phaseNames{
		Setup:    {"Set-up", "Set-up"},
		Forward:  {"Forward", "Forward pass"},
		Loss:     {"Loss", "Error and loss"},
		Backward: {"Backward", "Backward pass"},
		Update:   {"Update", "Parameter update"},
		Check:    {"Check", "Second forward pass"},
		Parts:    {"Parts", "The network"},
		Patterns: {"Patterns", "Pattern by pattern"},
		Surface:  {"Surface", "The surface"},
		Slopes:   {"Gradients", "The gradients"},
		Descent:  {"Update", "The ball's step"},

		Product:    {"Chain", "The chain rule"},
		RouteSum:   {"Routes", "The chain rule"},
		PatternSum: {"Patterns", "The chain rule"},
		Difference: {"Check", "The chain rule"},
		ChainRule:  {"Chain", "The chain rule"},
	}[p]
}

// Name is the phase in one word.
func (p Phase) Name() string { return p.names().short }

// OfChain reports whether the phase is about one parameter's chain.
func (p Phase) OfChain() bool { return p >= Product }

// Heading is the phase's number and full name.
func (p Phase) Heading() string {
	switch {
	case p == Setup, p.OfChain():
		return p.names().full
	case p >= Parts:
		return fmt.Sprintf("Part %d: %s", 1+p-Parts, p.names().full)
	}
	return fmt.Sprintf("Phase %d: %s", p, p.names().full)
}
