package scene

import (
	"slices"
	"strconv"
	"strings"

	"errorscape/nn"
)

// Network is a perceptron, its starting parameters and what it should learn.
type Network struct {
	Loss   string   `toml:"loss,omitempty"`
	Inputs []string `toml:"inputs,omitempty"`
	// Outcomes names what a single output of 0 and of 1 stand for, or each of several outputs.
	Outcomes []string  `toml:"outcomes,omitempty"`
	Layers   []Layer   `toml:"layer,omitempty"`
	Patterns []Pattern `toml:"pattern,omitempty"`
}

// Layer has one row of weights and one bias for each unit.
type Layer struct {
	Weights    [][]float64 `toml:"weights"`
	Biases     []float64   `toml:"biases,omitempty"`
	Activation string      `toml:"activation,omitempty"`
	Units      []string    `toml:"units,omitempty"`
}

// Pattern is one example to learn.
type Pattern struct {
	Input  []float64 `toml:"input"`
	Target []float64 `toml:"target"`
}

// Architecture returns the layer sizes and activations. The first layer must have a row of weights.
func (n Network) Architecture() nn.Network {
	network := nn.Network{Inputs: len(n.Layers[0].Weights[0])}
	for _, layer := range n.Layers {
		activation, _ := ActivationNamed(layer.Activation)
		network.Layers = append(network.Layers, nn.Layer{Units: len(layer.Weights), Activation: activation})
	}
	return network
}

// Params returns the weights and biases in the order of package nn. Biases that are left out are 0.
func (n Network) Params() (params []float64) {
	for _, layer := range n.Layers {
		biases := make([]float64, len(layer.Weights))
		copy(biases, layer.Biases)
		params = append(params, slices.Concat(layer.Weights...)...)
		params = append(params, biases...)
	}
	return params
}

// Derivable reports whether the network is a chain so short that its loss can be written out as one formula.
func (n Network) Derivable() bool {
	loss, _ := LossNamed(n.Loss)
	isWide := func(l Layer) bool { return len(l.Weights) > 1 }
	return len(n.Layers) > 0 && len(n.Layers) <= 3 && n.Architecture().Inputs <= 3 && len(n.Patterns) <= 4 &&
		!slices.ContainsFunc(n.Layers, isWide) && !loss.SkipsSigmoid && !loss.Softmax
}

// Shape spells a network's layer sizes, as in "4-2-1".
func Shape(network nn.Network) string {
	sizes := []string{strconv.Itoa(network.Inputs)}
	for _, layer := range network.Layers {
		sizes = append(sizes, strconv.Itoa(layer.Units))
	}
	return strings.Join(sizes, "-")
}

// ActivationNamed finds an activation by the name that files and flags use.
func ActivationNamed(name string) (nn.Activation, error) {
	if activation, found := nn.ActivationNamed(name); found { // which is quicker than listing them all
		return activation, nil
	}
	return named(name, nn.Activations(), func(a nn.Activation) string { return a.Name })
}

// LossNamed finds a loss by the name that files and flags use.
func LossNamed(name string) (nn.Loss, error) {
	return named(name, nn.Losses(), func(l nn.Loss) string { return l.Name })
}

func named[Row nn.Activation | nn.Loss](name string, table []Row, nameOf func(Row) string) (none Row, err error) {
	var names []string
	for _, row := range table {
		if nameOf(row) == name {
			return row, nil
		}
		names = append(names, nameOf(row))
	}
	return none, CheckChoice(name, names...)
}
