package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/files/tensors"
)

// reading is one way in which a file's tensors make a perceptron.
type reading struct {
	layers []Layer
	// words is empty for PyTorch's own layout.
	words string
}

// readLayout finds the one reading that the tensors' names and shapes allow.
func readLayout(file map[string]tensors.Tensor) (reading, error) {
	pairings, err := pairTensors(file)
	if err != nil {
		return reading{}, err
	}
	var readings []reading
	var firstErr error
	for _, pairs := range pairings {
		found, err := orientations(file, pairs)
		readings = append(readings, found...)
		firstErr = cmp.Or(firstErr, err)
	}
	// Without biases, the transposed layers also fit together backwards, against what they are called.
	if slices.ContainsFunc(readings, reading.inStages) {
		readings = slices.DeleteFunc(readings, func(r reading) bool { return !r.inStages() })
	}
	switch len(readings) {
	case 0:
		return reading{}, firstErr
	case 1:
		return readings[0], checkFloats(file)
	}
	return reading{}, fmt.Errorf("neither names nor shapes say whether this is %v, or %v; "+
		"name each matrix as in 0.weight if it is units × inputs, or as in 0.kernel if it is inputs × units, "+
		"and its bias 0.bias", readings[0], readings[1])
}

func pairTensors(file map[string]tensors.Tensor) ([][]pair, error) {
	for _, name := range sortedNames(file) {
		switch t := file[name]; {
		case t.Type == "object":
			return nil, fmt.Errorf("the array %q: %w", name, tensors.ErrObjects)
		case t.Shape == nil && t.Type != "" && !t.IsNumeric():
			return nil, notFloat(name, t)
		}
	}
	if isPositional(file) {
		return pairByPosition(file)
	}
	pairs, err := pairByName(file)
	return [][]pair{pairs}, err
}

func checkFloats(file map[string]tensors.Tensor) error {
	for _, name := range sortedNames(file) {
		if !file[name].IsFloat() {
			return notFloat(name, file[name])
		}
	}
	return nil
}

func notFloat(name string, t tensors.Tensor) error {
	return fmt.Errorf("the tensor %q is of type %s; expected float16, bfloat16, float32 or float64", name, t.Type)
}

// orientations tries the matrices both ways round. If the names show a library whose way fits, only that counts.
func orientations(file map[string]tensors.Tensor, pairs []pair) ([]reading, error) {
	named := pairs[0].convention
	for _, p := range pairs {
		if p.transposed != named.transposed || (p.library == "") != (named.library == "") {
			return nil, fmt.Errorf("%q and %q are named in different ways, so their layouts may differ; "+
				"name all matrices alike", pairs[0].weight, p.weight)
		}
	}
	usual, err := orient(file, pairs, named.transposed)
	if err == nil && named.library != "" {
		return []reading{{usual, describeLayout(named)}}, nil
	}
	if errors.Is(err, errSeveralOrders) {
		return nil, err
	}
	var readings []reading
	if err == nil {
		readings = append(readings, reading{usual, describeLayout(named)})
	}
	other, otherErr := orient(file, pairs, !named.transposed)
	switch {
	case otherErr == nil && err == nil && slices.EqualFunc(usual, other, sameEitherWay):
	case otherErr == nil:
		readings = append(readings, reading{other, describeLayout(convention{transposed: !named.transposed})})
	case errors.Is(otherErr, errSeveralOrders):
		return nil, otherErr
	case readings == nil && named.library == "":
		return nil, fmt.Errorf("as units × inputs, %w; as inputs × units, %w", err, otherErr)
	case readings == nil:
		return nil, err
	}
	return readings, nil
}

// sameEitherWay reports whether a layer and its transposed reading are one, as they are for a vector of weights.
func sameEitherWay(a, b Layer) bool {
	return a.weight == b.weight && a.Units == 1 && b.Units == 1
}

// orient makes layers of the pairs, and puts them in order.
func orient(file map[string]tensors.Tensor, pairs []pair, transposed bool) ([]Layer, error) {
	var layers []Layer
	size := 0
	for _, p := range pairs {
		layer := Layer{Name: p.stem, Biased: p.bias != "", weight: p.weight, bias: p.bias, transposed: transposed}
		switch shape := file[p.weight].Shape; {
		case len(shape) == 1:
			layer.Inputs, layer.Units = shape[0], 1
		case transposed:
			layer.Inputs, layer.Units = shape[0], shape[1]
		default:
			layer.Inputs, layer.Units = shape[1], shape[0]
		}
		if layer.Biased && !slices.Equal(tensors.Squeezed(file[p.bias].Shape...), tensors.Squeezed(layer.Units)) {
			return nil, wrongShape(p.bias, file[p.bias], layer.Units)
		}
		layers = append(layers, layer)
		size += min(layer.Units, MostParameters) * (min(layer.Inputs, MostParameters) + 1)
	}
	err := checkSize(size, len(layers))
	if err != nil {
		return nil, err
	}
	return chained(layers)
}

func describeLayout(c convention) string {
	words := "weights stored units × inputs"
	if c.transposed {
		words = "weights stored inputs × units"
	}
	switch c.library {
	case pyTorch:
		return ""
	case "":
		return words + ", as their shapes say"
	}
	return words + ", as in " + c.library
}

func (r reading) inStages() bool { return inStages(r.layers) }

func (r reading) String() string {
	sizes := []string{fmt.Sprint(r.layers[0].Inputs)}
	for _, layer := range r.layers {
		sizes = append(sizes, fmt.Sprint(layer.Units))
	}
	product := "W @ x, with weights of units × inputs"
	if r.layers[0].transposed {
		product = "x @ W, with weights of inputs × units"
	}
	return fmt.Sprintf("a %s network that computes %s", strings.Join(sizes, "-"), product)
}
