package function

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"errorscape/internal/plural"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// mostListed is how many held inputs the notes name.
const mostListed = 3

// held returns the inputs that are on neither axis.
func (s *Subject) held() (inputs []int) {
	for input := range s.data.Inputs {
		if input != s.inputs[0] && input != s.inputs[1] {
			inputs = append(inputs, input)
		}
	}
	return inputs
}

// Writes reports whether the panel may have the name of an input, a class, a target or a unit.
func (s *Subject) Writes(name string) bool {
	listed := len(s.held()) <= mostListed
	for input, column := range s.data.Inputs {
		if column.Name == name && (listed || input == s.inputs[0] || input == s.inputs[1]) {
			return true
		}
	}
	for _, names := range append([][]string{s.keyedClasses(), {s.targetName()}}, s.UnitNames...) {
		if slices.Contains(names, name) {
			return true
		}
	}
	return false
}

// notes says what the panel holds fixed, estimates or leaves out.
func (s *Subject) notes() string {
	var sentences []string
	if len(s.held()) > 0 {
		sentences = append(sentences, s.heldNote())
	}
	if outputs := s.task.Network.Outputs(); outputs > 1 && !s.classifies() {
		sentences = append(sentences, fmt.Sprintf("This is the first of %d outputs, and the loss is of all.", outputs))
	}
	count := s.training.count + s.test.count
	if drawn := len(s.training.drawn) + len(s.test.drawn); drawn < count {
		sentences = append(sentences, fmt.Sprintf("A random %d of the %d points are drawn.", drawn, count))
	}
	for _, own := range []set{s.training, s.test} {
		if own.estimated() {
			sentences = append(sentences, fmt.Sprintf("Scores with ≈ are from a random %d.", len(own.scored.Patterns)))
			break
		}
	}
	if s.data.Targets[0].Deviation != 0 {
		sentences = append(sentences, "The loss is of the standardised target.")
	}
	return strings.Join(sentences, " ")
}

func (s *Subject) heldNote() string {
	const projected = " Points are projected onto this slice."
	held := s.held()
	if len(held) > mostListed {
		return "The map holds the other " + plural.Count(len(held), "input") + " at their means." + projected
	}
	var parts []string
	for _, input := range held {
		column := s.data.Inputs[input]
		mean := column.Own(s.means[input])
		if math.Abs(mean) < 1e-12*cmp.Or(column.Deviation, 1) { // which is rounding error
			mean = 0
		}
		parts = append(parts, fmt.Sprintf("%.30s at %s", InputName(column.Name, input), notation.Rounded(mean, 4)))
	}
	means := "their means"
	if len(held) == 1 {
		means = "its mean"
	}
	return "The map holds " + scene.Listed(parts, "and") + ", " + means + "." + projected
}
