package scene

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"errorscape/nn"
)

// Task is the network, loss and patterns of a valid scene.
func (s Scene) Task() nn.Task {
	task := nn.Task{Network: s.Network.shape()}
	task.Loss, _ = lossNamed(s.Network.Loss)
	for _, pattern := range s.Network.Patterns {
		task.Patterns = append(task.Patterns, nn.Pattern(pattern))
	}
	return task
}

// Params is the scene's weights and biases, as nn lays them out.
func (s Scene) Params() (params []float64) {
	for _, layer := range s.Network.Layers {
		biases := make([]float64, len(layer.Weights))
		copy(biases, layer.Biases)
		params = append(append(params, slices.Concat(layer.Weights...)...), biases...)
	}
	return params
}

// Descent is how a valid scene trains.
func (s Scene) Descent() nn.Descent {
	frozen, _ := s.frozen()
	return nn.Descent{Rate: s.Training.Rate, Frozen: frozen}
}

// Plane is the two parameters that a valid scene's surface varies.
func (s Scene) Plane() (x, y nn.Parameter) {
	x, _ = parseParameter(s.Network.shape(), s.Surface.X.Parameter)
	y, _ = parseParameter(s.Network.shape(), s.Surface.Y.Parameter)
	return x, y
}

// Shape spells the layer sizes, as in "4-2-1".
func (n Network) Shape() string {
	sizes := []string{strconv.Itoa(n.shape().Inputs)}
	for _, layer := range n.Layers {
		sizes = append(sizes, strconv.Itoa(len(layer.Weights)))
	}
	return strings.Join(sizes, "-")
}

func (n Network) shape() nn.Network {
	network := nn.Network{Inputs: len(n.Layers[0].Weights[0])}
	for _, layer := range n.Layers {
		activation, _ := activationNamed(layer.Activation)
		network.Layers = append(network.Layers, nn.Layer{Units: len(layer.Weights), Activation: activation})
	}
	return network
}

func activationNamed(name string) (nn.Activation, error) {
	return named(name, nn.Activations(), func(a nn.Activation) string { return a.Name })
}

func lossNamed(name string) (nn.Loss, error) {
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

func (s Scene) frozen() ([]bool, error) {
	network := s.Network.shape()
	frozen := make([]bool, network.Size())
	for _, name := range s.Training.Frozen {
		if name == "weights" || name == "biases" {
			for l, layer := range network.Layers {
				firstBias := network.Index(nn.Parameter{Layer: l, Input: nn.Bias})
				for i := network.Index(nn.Parameter{Layer: l}); i < firstBias+layer.Units; i++ {
					frozen[i] = frozen[i] || (i >= firstBias) == (name == "biases")
				}
			}
			continue
		}
		parameter, err := parseParameter(network, name)
		if err != nil {
			return nil, fmt.Errorf(`%w; "weights" and "biases" freeze all of that kind`, err)
		}
		frozen[network.Index(parameter)] = true
	}
	return frozen, nil
}

// parseParameter reads W<layer>[<unit>,<input>] or b<layer>[<unit>], counting from 1.
func parseParameter(network nn.Network, name string) (nn.Parameter, error) {
	match := regexp.MustCompile(`^(?i:([wb]))(\d+)\[(\d+)(?:,(\d+))?\]$`).FindStringSubmatch(strings.ReplaceAll(name, " ", ""))
	if match == nil || strings.EqualFold(match[1], "b") != (match[4] == "") {
		return nn.Parameter{}, fmt.Errorf("%q is no parameter's name: write W1[2,3] for layer 1's weight into unit 2 from input 3, or b1[2] for that unit's bias", name)
	}
	index := func(digits string) int {
		n, _ := strconv.Atoi(digits) // no digits give nn.Bias; too many, an index out of range
		return n - 1
	}
	p := nn.Parameter{Layer: index(match[2]), Unit: index(match[3]), Input: index(match[4])}
	if p.Layer < 0 || p.Layer >= len(network.Layers) || p.Unit < 0 || p.Unit >= network.Layers[p.Layer].Units ||
		p.Input >= network.FanIn(p.Layer) || p.Input < 0 && match[4] != "" {
		return nn.Parameter{}, fmt.Errorf("the network has no parameter %s", name)
	}
	return p, nil
}
