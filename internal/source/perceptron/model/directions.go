package model

import (
	"fmt"
	"strings"

	"errorscape/internal/files/tensors"
)

// ReadDirections takes the tensors x.NAME and y.NAME for each NAME of a model, laid out as its own and unscaled.
// A PyTorch file gives those names to {"x": first, "y": second}, and may also hold the pair (first, second).
func ReadDirections(file map[string]tensors.Tensor, layers []Layer) (directions [2][]float64, err error) {
	// own has the model's names, by what is left of them without wrappers.
	own := map[string]string{}
	for _, layer := range layers {
		own[unwrapped(layer.WeightName())] = layer.WeightName()
		if layer.Biased {
			own[unwrapped(layer.biasName())] = layer.biasName()
		}
	}
	renamed := map[string]tensors.Tensor{}
	var unknown []string
	for _, name := range sortedNames(file) {
		axis, rest := directionAxis(name, file[name])
		ownName, known := own[unwrapped(rest)]
		_, taken := renamed[axis+ownName]
		if axis == "" || !known || taken {
			unknown = append(unknown, name)
			continue
		}
		renamed[axis+ownName] = file[name]
	}
	for axis, prefix := range []string{"x.", "y."} {
		directions[axis], err = gather(renamed, layers, prefix)
		if err != nil {
			return directions, fmt.Errorf("%w; directions are x.NAME and y.NAME for each NAME of the model", err)
		}
	}
	if unknown != nil {
		return directions, fmt.Errorf("the tensor %q is a direction for nothing in the model", unknown[0])
	}
	return directions, nil
}

// directionAxis parts a name into "x." or "y." and the rest. The axis is empty if the name starts with neither.
func directionAxis(name string, t tensors.Tensor) (axis, rest string) {
	first, rest, _ := strings.Cut(name, ".")
	switch {
	case first == "x", strings.HasPrefix(t.Holder, "[0]"):
		return "x.", rest
	case first == "y", strings.HasPrefix(t.Holder, "[1]"):
		return "y.", rest
	}
	return "", name
}
