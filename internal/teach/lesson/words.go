package lesson

import (
	"fmt"
	"strings"
	"unicode"

	n "errorscape/internal/teach/notation"
)

// Labels is the scene's names, if it has any, for a column of units. Column 0 is the inputs.
func (names *Names) Labels(column int) []string {
	network := names.scene.Network
	if column == 0 {
		return network.Inputs
	}
	units := network.Layers[column-1].Units
	if len(units) > 0 || column < len(network.Layers) || names.network.Outputs() == 1 {
		return units
	}
	return network.Outcomes
}

// Outcome is the name, if the scene has one, of a single target of 0 or 1.
func (names *Names) Outcome(target []float64) []string {
	outcomes := names.scene.Network.Outcomes
	if len(outcomes) == 0 || len(target) != 1 || target[0] != 0 && target[0] != 1 {
		return nil
	}
	return outcomes[int(target[0]):][:1]
}

// predictedOutcome is the named outcome whose probability the network's one output is, if it is one.
func (names *Names) predictedOutcome() (outcome string, ok bool) {
	outcomes := names.scene.Network.Outcomes
	if len(outcomes) != 2 || names.network.Outputs() != 1 || !names.function(names.lastLayer()).IsSigmoid() {
		return "", false
	}
	return outcomes[1], true
}

func (names *Names) blockTitle(b block) string {
	if b.biases {
		return "biases: " + names.layer(b.layer)
	}
	return "weights: " + names.layer(b.layer)
}

func (names *Names) layer(layer int) string {
	switch last := names.lastLayer(); {
	case layer == last:
		return "output layer"
	case last == 1:
		return "hidden layer"
	}
	return fmt.Sprintf("hidden layer %d", layer+1)
}

// Words is a unit as a sentence calls it. Column 0 is the inputs.
func (names *Names) Words(column, unit int) string {
	if labels := names.Labels(column); len(labels) > 0 {
		return "“" + labels[unit] + "”"
	}
	noun, layers := "hidden unit", len(names.network.Layers)
	switch {
	case column == 0:
		noun = "input"
	case column == layers:
		noun = "output unit"
	case layers > 2:
		return fmt.Sprintf("unit %d of layer %d", unit+1, column)
	}
	if names.network.FanIn(column) == 1 {
		return "the " + noun
	}
	return fmt.Sprintf("%s %d", noun, unit+1)
}

// Heading is a unit as a title calls it.
func (names *Names) Heading(layer, unit int) string {
	if labels := names.Labels(layer + 1); len(labels) > 0 {
		return labels[unit]
	}
	return strings.TrimPrefix(names.Words(layer+1, unit), "the ")
}

// Capitalised begins with a capital letter.
func Capitalised(sentence string) string {
	letters := []rune(sentence)
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

// inline is a symbol within a sentence.
func inline(symbol n.Node) string { return n.Style{}.Inline(symbol) }

func percent(fraction float64) string { return n.Style{}.Percent(n.Percent(fraction)) }
