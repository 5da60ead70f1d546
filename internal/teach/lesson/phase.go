package lesson

import "fmt"

// Phase is a part of a lesson.
type Phase int

// The statement of the problem, the five phases of a cycle, and the five of a derivation.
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
	}[p]
}

// Name is the phase in one word.
func (p Phase) Name() string { return p.names().short }

// Heading is the phase's number and full name.
func (p Phase) Heading() string {
	switch {
	case p == Setup:
		return p.names().full
	case p >= Parts:
		return fmt.Sprintf("Part %d: %s", 1+p-Parts, p.names().full)
	}
	return fmt.Sprintf("Phase %d: %s", p, p.names().full)
}
