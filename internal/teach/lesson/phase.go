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

func (p Phase) names() [2]string {
	return [...][2]string{
		{"Set-up", "Set-up"},
		{"Forward", "Forward pass"}, {"Loss", "Error and loss"}, {"Backward", "Backward pass"},
		{"Update", "Parameter update"}, {"Check", "Second forward pass"},
		{"Parts", "The network"}, {"Patterns", "Pattern by pattern"}, {"Surface", "The surface"},
		{"Gradients", "The gradients"}, {"Update", "The ball's step"},
	}[p]
}

// Name is the phase in one word.
func (p Phase) Name() string { return p.names()[0] }

// Heading is the phase's number and full name.
func (p Phase) Heading() string {
	switch {
	case p == Setup:
		return p.names()[1]
	case p >= Parts:
		return fmt.Sprintf("Part %d: %s", 1+p-Parts, p.names()[1])
	}
	return fmt.Sprintf("Phase %d: %s", p, p.names()[1])
}
