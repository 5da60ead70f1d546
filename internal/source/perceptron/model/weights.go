package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/files/table"
	"errorscape/internal/files/tensors"
	"errorscape/nn"
)

// Weights is a perceptron as a state dict has it, which says nothing of its activations.
type Weights struct {
	Layers []Layer
	// Params is laid out as nn has it. A layer with no biases has zeros.
	Params []float64
	// Layout says in a few words how the file was read. It is empty for a plain PyTorch state dict.
	Layout string
}

// Layer is one nn.Linear. Its name is what its tensors' names have in common, such as "fc1.".
type Layer struct {
	Name          string
	Inputs, Units int
	Biased        bool

	// weight and bias name its tensors. They are empty if it comes from no file.
	weight, bias string
	// transposed says that the file has inputs × units, where PyTorch has units × inputs.
	transposed bool
}

// WeightName is what the layer's matrix is called in its file.
func (l Layer) WeightName() string { return cmp.Or(l.weight, l.Name+"weight") }

func (l Layer) biasName() string { return cmp.Or(l.bias, l.Name+"bias") }

// storedShape is that of the layer's matrix in its file.
func (l Layer) storedShape() []int {
	if l.transposed {
		return []int{l.Inputs, l.Units}
	}
	return []int{l.Units, l.Inputs}
}

func (l Layer) String() string {
	return fmt.Sprintf("%q (%s)", l.WeightName(), tensors.Sizes(l.storedShape()...))
}

// SameLayers reports whether two files are of one network, although only one may be from DataParallel or torch.compile.
func (w Weights) SameLayers(other Weights) bool {
	return slices.EqualFunc(w.Layers, other.Layers, func(a, b Layer) bool {
		sameSize := a.Inputs == b.Inputs && a.Units == b.Units && a.Biased == b.Biased
		return sameSize && unwrapped(a.WeightName()) == unwrapped(b.WeightName())
	})
}

// ReadWeights finds the state dict in a file, and refuses by name any tensor of it that is in no linear layer.
func ReadWeights(file map[string]tensors.Tensor) (Weights, error) {
	state, err := findStateDict(file)
	if err != nil {
		return Weights{}, err
	}
	chosen, err := readLayout(state.tensors)
	if err != nil {
		return Weights{}, err
	}
	params, err := gather(state.tensors, chosen.layers, "")
	if err != nil {
		return Weights{}, err
	}
	var layout []string
	if state.name != "" {
		layout = append(layout, fmt.Sprintf("the state dict under %q", state.name))
	}
	if chosen.words != "" {
		layout = append(layout, chosen.words)
	}
	return Weights{Layers: chosen.layers, Params: params, Layout: strings.Join(layout, ", with ")}, nil
}

// gather lays out the tensors of some layers, whose names have a prefix. Biases that are not there are 0.
func gather(file map[string]tensors.Tensor, layers []Layer, prefix string) (params []float64, err error) {
	for _, layer := range layers {
		matrix, err := finiteValues(file, prefix+layer.WeightName(), layer.storedShape())
		if err != nil {
			return nil, err
		}
		if layer.transposed {
			matrix = transpose(matrix, layer.Inputs, layer.Units)
		}
		biases := make([]float64, layer.Units)
		_, hasBiases := file[prefix+layer.biasName()]
		if hasBiases && layer.Biased {
			biases, err = finiteValues(file, prefix+layer.biasName(), []int{layer.Units})
		}
		if err != nil {
			return nil, err
		}
		params = append(params, matrix...)
		params = append(params, biases...)
	}
	return params, nil
}

func finiteValues(file map[string]tensors.Tensor, name string, shape []int) ([]float64, error) {
	t, found := file[name]
	if !found {
		return nil, fmt.Errorf("there is no tensor %q", name)
	}
	if !slices.Equal(tensors.Squeezed(t.Shape...), tensors.Squeezed(shape...)) {
		return nil, wrongShape(name, t, shape...)
	}
	values, err := t.Values()
	if err != nil {
		return nil, fmt.Errorf("the tensor %q: %w", name, err)
	}
	unfit := slices.IndexFunc(values, table.Unfit)
	if unfit >= 0 {
		return nil, fmt.Errorf("the tensor %q holds %v; expected finite numbers no larger than %g",
			name, values[unfit], table.Largest)
	}
	return values, nil
}

func wrongShape(name string, t tensors.Tensor, needed ...int) error {
	return fmt.Errorf("the tensor %q is %s, and its layer needs %s",
		name, tensors.Sizes(t.Shape...), tensors.Sizes(needed...))
}

func transpose(matrix []float64, rows, columns int) []float64 {
	transposed := make([]float64, len(matrix))
	for i, value := range matrix {
		transposed[i%columns*rows+i/columns] = value
	}
	return transposed
}

// Network is the layers' shape, with one activation between them and another after the last.
func Network(layers []Layer, hidden, last nn.Activation) nn.Network {
	network := nn.Network{Inputs: layers[0].Inputs}
	for _, layer := range layers {
		network.Layers = append(network.Layers, nn.Layer{Units: layer.Units, Activation: hidden})
	}
	network.Layers[len(layers)-1].Activation = last
	return network
}
