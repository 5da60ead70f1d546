package lesson

import (
	"cmp"
	"fmt"
	"slices"

	n "errorscape/internal/teach/notation"
	"errorscape/nn"
)

// lossSpelling is how a loss is written.
type lossSpelling struct {
	title string
	// term is what one output adds to the loss, given its prediction and its target.
	term, derivative func(a, y n.Node) n.Node
	// definition is given what the loss runs over, which is nothing if it has one term.
	definition func(over string) string
}

func spellLoss(loss nn.Loss) lossSpelling {
	switch loss.Name {
	case nn.CrossEntropy().Name:
		return lossSpelling{
			title:      "Cross-entropy",
			term:       func(p, y n.Node) n.Node { return n.Group{negative, y, ln(p)} },
			derivative: difference,
			definition: func(string) string {
				return "the cross-entropy of the outputs' softmax, in natural logarithms, averaged over the patterns"
			},
		}
	case nn.BinaryCrossEntropy().Name:
		return lossSpelling{
			title: "Binary cross-entropy",
			term: func(a, y n.Node) n.Node {
				y = n.Operand(y)
				return n.Group{negative, y, ln(a), n.Minus, n.Group{one, n.Minus, y}, ln(n.Row{one, n.Minus, a})}
			},
			derivative: difference,
			definition: definition("the binary cross-entropy in natural logarithms", "averaged", ""),
		}
	case nn.HalfSSE().Name:
		return squaredError(definition("½ of the squared error", "summed", ""))
	case nn.MSE().Name:
		return squaredError(definition("the squared error", "averaged", ", with no ½"))
	}
	return squaredError(definition("the squared error", "summed", ", with no ½"))
}

func squaredError(definition func(over string) string) lossSpelling {
	return lossSpelling{
		title:      "Squared error",
		term:       func(a, y n.Node) n.Node { return squared(difference(a, y)) },
		derivative: func(a, y n.Node) n.Node { return n.Row{two, difference(a, y)} },
		definition: definition,
	}
}

func ln(argument n.Node) n.Node { return call(n.Word(" ln"), argument) }

func difference(a, y n.Node) n.Node { return n.Group{a, n.Minus, n.Operand(y)} }

func definition(term, combined, note string) func(over string) string {
	return func(over string) string {
		if over == "" {
			return term + note
		}
		return term + ", " + combined + " over " + over + note
	}
}

// LossName is what the scene calls its loss.
func (l *Lesson) LossName() string {
	return cmp.Or(l.Scene.Lesson.LossName, spellLoss(l.Task.Loss).title)
}

// Conventions states what textbooks differ on.
func (l *Lesson) Conventions() (sentences []string) {
	patterns, outputs := l.batchSize(), l.Task.Network.Outputs()
	over := "patterns and outputs"
	switch {
	case patterns*outputs == 1:
		over = ""
	case patterns == 1:
		over = "the outputs"
	case outputs == 1:
		over = "the patterns"
	}
	sentences = []string{"The loss is " + spellLoss(l.Task.Loss).definition(over) + "."}
	for _, activation := range nn.Activations() {
		if activation.Kinked && firstLayerWith(l.Task.Network, activation) >= 0 {
			sentences = append(sentences, kinkConvention(activation))
		}
	}
	switch {
	case l.Descent.Batch == 1:
		sentences = append(sentences, "Each update uses one pattern, in order.")
	case l.Descent.Batch > 1:
		sentences = append(sentences, fmt.Sprintf("Each update uses the next %d patterns.", patterns))
	case patterns > 1:
		sentences = append(sentences, "One update uses all patterns.")
	}
	return append(sentences, "Values are rounded only for display.")
}

// firstLayerWith is −1 if no layer has the activation.
func firstLayerWith(network nn.Network, activation nn.Activation) int {
	return slices.IndexFunc(network.Layers, func(l nn.Layer) bool { return l.Activation.Name == activation.Name })
}
