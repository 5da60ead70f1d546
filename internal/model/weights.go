package model

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/maruel/natural"

	"errorscape/internal/table"
	"errorscape/internal/tensors"
	"errorscape/nn"
)

// Weights is a perceptron as a state dict has it, which says nothing of its activations.
type Weights struct {
	Layers []Layer
	// Params is laid out as nn has it. A layer with no biases has zeros.
	Params []float64
}

// Layer is one nn.Linear. Its name is what comes before "weight", such as "fc1.".
type Layer struct {
	Name          string
	Inputs, Units int
	Biased        bool
}

func (l Layer) String() string {
	return fmt.Sprintf("%q (%s)", l.Name+"weight", tensors.Sizes(l.Units, l.Inputs))
}

const wayRound = "; errorscape computes perceptrons only, and for any other model `errorscape script torch_grid` prints a script that computes a grid"

// ReadWeights refuses, by its name, any tensor that is not a linear layer's.
func ReadWeights(file map[string]tensors.Tensor) (w Weights, err error) {
	names, size := slices.SortedFunc(maps.Keys(file), natural.Compare), 0
	// A bias without its weight is only a sign of another tensor's fault.
	isBias := func(name string) bool { return strings.HasSuffix(name, "bias") }
	for _, name := range slices.Concat(slices.DeleteFunc(slices.Clone(names), isBias), slices.DeleteFunc(names, func(name string) bool { return !isBias(name) })) {
		if err := refusal(name, file); err != nil {
			return w, err
		}
		if stem, isWeight := strings.CutSuffix(name, "weight"); isWeight {
			_, biased := file[stem+"bias"]
			shape := file[name].Shape
			w.Layers, size = append(w.Layers, Layer{stem, shape[1], shape[0], biased}), size+min(shape[0], MostParameters)*(min(shape[1], MostParameters)+1)
		}
	}
	if w.Layers == nil {
		return w, errors.New("it holds no tensors")
	}
	if err := checkSize(size, len(w.Layers)); err != nil {
		return w, err
	}
	if w.Layers, err = chained(w.Layers); err != nil {
		return w, err
	}
	w.Params, err = gather(file, w.Layers, "")
	return w, err
}

func refusal(name string, file map[string]tensors.Tensor) error {
	t, what := file[name], ""
	stem, isBias := strings.CutSuffix(name, "bias")
	_, weighted := file[stem+"weight"]
	switch isWeight := strings.HasSuffix(name, "weight"); {
	case t.Type == "object":
		return fmt.Errorf("%q is a pickled object; save each tensor under its own name, as numpy.savez(path, **arrays) does", name)
	case name == "loss" && len(t.Shape) == 2:
		return errors.New("this is a grid, and no model; open it without --model")
	case isWeight && len(t.Shape) > 2:
		what = "belongs to a convolution"
	case strings.Contains(name, "running_") || strings.HasSuffix(name, "num_batches_tracked"):
		what = "belongs to batch norm"
	case isWeight && len(t.Shape) < 2:
		what = "belongs to a normalisation layer, such as batch norm, or to a PReLU"
	case isWeight && strings.Contains(strings.ToLower(name), "embed"):
		what = "belongs to an embedding"
	case !isWeight && (!isBias || !weighted):
		what = "is neither the weight nor the bias of a linear layer"
	case isWeight && slices.Min(t.Shape) < 1:
		what = "is empty"
	default:
		return nil
	}
	return fmt.Errorf("the tensor %q (%s) %s%s", name, tensors.Sizes(t.Shape...), what, wayRound)
}

// gather lays out the tensors of some layers, whose names have a prefix. Biases that are not there are 0.
func gather(file map[string]tensors.Tensor, layers []Layer, prefix string) (params []float64, err error) {
	for _, layer := range layers {
		for _, kind := range []string{"weight", "bias"} {
			name, shape := prefix+layer.Name+kind, []int{layer.Units, layer.Inputs}
			t, found := file[name]
			if kind == "bias" {
				shape = shape[:1]
			}
			switch {
			case !found && kind == "bias":
				params = append(params, make([]float64, layer.Units)...)
				continue
			case !found:
				return nil, fmt.Errorf("there is no tensor %q", name)
			case !slices.Equal(t.Shape, shape):
				return nil, fmt.Errorf("the tensor %q is %s, and its layer needs %s", name, tensors.Sizes(t.Shape...), tensors.Sizes(shape...))
			case !t.IsFloat() && prefix == "":
				return nil, fmt.Errorf("the tensor %q is of type %s; expected float16, bfloat16, float32 or float64", name, t.Type)
			}
			values, err := t.Values()
			if err != nil {
				return nil, fmt.Errorf("the tensor %q: %w", name, err)
			}
			if i := slices.IndexFunc(values, table.Unfit); i >= 0 {
				return nil, fmt.Errorf("the tensor %q holds %v; expected finite numbers no larger than %g", name, values[i], table.Largest)
			}
			params = append(params, values...)
		}
	}
	return params, nil
}

// ReadDirections takes the tensors x.<name> and y.<name> for each of a model's, just as they are.
func ReadDirections(file map[string]tensors.Tensor, layers []Layer) (directions [2][]float64, err error) {
	known := map[string]bool{}
	for axis, prefix := range []string{"x.", "y."} {
		if directions[axis], err = gather(file, layers, prefix); err != nil {
			return directions, fmt.Errorf("%w; directions are x.NAME and y.NAME for each NAME of the model", err)
		}
		for _, layer := range layers {
			known[prefix+layer.Name+"weight"], known[prefix+layer.Name+"bias"] = true, layer.Biased
		}
	}
	for _, name := range slices.SortedFunc(maps.Keys(file), natural.Compare) {
		if !known[name] {
			return directions, fmt.Errorf("the tensor %q is a direction for nothing in the model", name)
		}
	}
	return directions, nil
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
