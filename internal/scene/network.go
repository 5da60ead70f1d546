package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errorscape/nn"
)

// Task is the network, loss and patterns of a valid scene.
func (s Scene) Task() nn.Task {
	if s.HasModel() {
		return s.Files.Model.Task
	}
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

// StartOf is the parameters from which one of a valid scene's paths starts. For a model it is only a point of the plane, or nil.
func (s Scene) StartOf(path Path) []float64 {
	if !s.HasNetwork() {
		if path.Start == nil && s.HasFunction() {
			return s.suitedStart()
		}
		return slices.Clone(path.Start)
	}
	params, network := s.Params(), s.Network.shape()
	for name, value := range path.Set {
		parameter, _ := s.Parameter(name)
		params[network.Index(parameter)] = value
	}
	if x, y := s.Axes(); path.Start != nil {
		params[x], params[y] = path.Start[0], path.Start[1]
	}
	return params
}

// Axes is where x and y are among the parameters, if the plane is of two of them.
func (s Scene) Axes() (x, y int) {
	if s.Surface.X.Parameter == "" {
		return 0, 1
	}
	first, second := s.Plane()
	return s.shape().Index(first), s.shape().Index(second)
}

// Plane is the two parameters that a valid scene's surface varies.
func (s Scene) Plane() (x, y nn.Parameter) {
	x, _ = s.Parameter(s.Surface.X.Parameter)
	y, _ = s.Parameter(s.Surface.Y.Parameter)
	return x, y
}

// Shape spells the layer sizes, as in "4-2-1".
func (s Scene) Shape() string { return sizesOf(s.shape()) }

func (s Scene) shape() nn.Network {
	if s.HasModel() {
		return s.Files.Model.Network
	}
	return s.Network.shape()
}

// Patterns is how many there are to learn from.
func (s Scene) Patterns() int {
	if s.Files.Model != nil {
		return len(s.Files.Model.Patterns)
	}
	return len(s.Network.Patterns)
}

func sizesOf(network nn.Network) string {
	sizes := []string{strconv.Itoa(network.Inputs)}
	for _, layer := range network.Layers {
		sizes = append(sizes, strconv.Itoa(layer.Units))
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
	if s.HasFunction() || s.Unread() {
		return nil, nil
	}
	network := s.shape()
	var frozen []bool
	if s.HasModel() {
		frozen = s.Files.Model.Absent()
	}
	if frozen == nil && (s.HasNetwork() || len(s.Training.Frozen) > 0) {
		frozen = make([]bool, network.Size())
	}
	for _, name := range s.Training.Frozen {
		if name == "weights" || name == "biases" {
			for i, p := range network.Parameters() {
				frozen[i] = frozen[i] || (p.Input == nn.Bias) == (name == "biases")
			}
			continue
		}
		parameter, err := s.Parameter(name)
		if err != nil {
			return nil, fmt.Errorf(`%w; "weights" and "biases" freeze all of that kind`, err)
		}
		frozen[network.Index(parameter)] = true
	}
	return frozen, nil
}

// Derivable reports whether the network is a chain so short that its loss can be written out as one formula.
func (n Network) Derivable() bool {
	loss, _ := lossNamed(n.Loss)
	return len(n.Layers) > 0 && len(n.Layers) <= 3 && n.shape().Inputs <= 3 && len(n.Patterns) <= 4 &&
		!slices.ContainsFunc(n.Layers, func(l Layer) bool { return len(l.Weights) > 1 }) &&
		!loss.SkipsSigmoid && !loss.Softmax
}
