package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/maruel/natural"

	"errorscape/internal/files/tensors"
)

// workaround ends the refusal of a model that is no perceptron.
const workaround = "errorscape computes perceptrons only, and for any other model " +
	"its Python package has errorscape.plane(model, loader, loss)"

// pair names the tensors of a layer. The bias may be empty.
type pair struct {
	stem, weight, bias string
	convention
}

// pairByName gives each weight its bias, in natural order.
func pairByName(file map[string]tensors.Tensor) ([]pair, error) {
	var pairs []pair
	var biases []string
	ofStem := map[string]int{}
	for _, name := range sortedNames(file) {
		parsed := parseName(name)
		if parsed.role == biasRole {
			// A bias without its weight may be only a sign of another tensor's fault, so it is judged last.
			biases = append(biases, name)
			continue
		}
		err := checkWeight(name, parsed, file[name])
		if err != nil {
			return nil, err
		}
		twin, taken := ofStem[parsed.stem]
		if taken {
			return nil, fmt.Errorf("%q and %q are both the weight of one layer; keep one", pairs[twin].weight, name)
		}
		ofStem[parsed.stem] = len(pairs)
		pairs = append(pairs, pair{stem: parsed.stem, weight: name, convention: parsed.convention})
	}
	for _, name := range biases {
		layer, found := ofStem[parseName(name).stem]
		if !found || pairs[layer].bias != "" {
			return nil, notLinear(name, file[name], "is the bias of no weight; name the two alike, as in W1 and b1")
		}
		pairs[layer].bias = name
	}
	for _, p := range pairs {
		// A vector is the weight of one unit only if it has one bias.
		if len(file[p.weight].Shape) == 1 && (p.bias == "" || file[p.bias].Count() != 1) {
			return nil, notLinear(p.weight, file[p.weight], normalisation)
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int { return natural.Compare(a.stem, b.stem) })
	return pairs, nil
}

const normalisation = "belongs to a normalisation layer, such as batch norm, or to a PReLU"

// checkWeight refuses a tensor that is not the weight of a linear layer.
func checkWeight(name string, parsed parameterName, t tensors.Tensor) error {
	isWeight := parsed.role == weightRole
	switch {
	case strings.EqualFold(name, "loss") && len(t.Shape) == 2:
		return errors.New("this is a grid, and no model; open it without --model")
	case isWeight && len(t.Shape) > 2:
		return notLinear(name, t, "belongs to a convolution")
	case hasWord(name, "running", "moving", "batchnorm") && !isWeight, strings.HasSuffix(name, "num_batches_tracked"):
		return notLinear(name, t, "belongs to batch norm")
	case isWeight && len(t.Shape) == 0, isWeight && len(t.Shape) == 1 && parsed.library == pyTorch:
		return notLinear(name, t, normalisation)
	case strings.Contains(strings.ToLower(name), "embed"):
		return notLinear(name, t, "belongs to an embedding")
	case !isWeight:
		return notLinear(name, t,
			"is neither the weight nor the bias of a linear layer; leave it out if it is no part of the model")
	case t.Count() == 0:
		return notLinear(name, t, "is empty")
	}
	return nil
}

func notLinear(name string, t tensors.Tensor, what string) error {
	return fmt.Errorf("the tensor %q (%s) %s; %s", name, tensors.Sizes(t.Shape...), what, workaround)
}

// pairByPosition gives each way in which numbered arrays could be the weights and biases of layers.
func pairByPosition(file map[string]tensors.Tensor) ([][]pair, error) {
	names := sortedNames(file)
	for _, name := range names {
		switch t := file[name]; {
		case name == tensors.Unnamed:
			return nil, errors.New("this is one array with no name; " +
				"save a model's arrays under their names, as in numpy.savez(FILE, W1=W1, b1=b1)")
		case len(t.Shape) > 2:
			return nil, notLinear(name, t, "belongs to a convolution")
		case t.Count() == 0:
			return nil, notLinear(name, t, "is empty")
		}
	}
	pairings := [][]pair{biasesFollowing(file, names)}
	if len(names)%2 == 0 {
		var even, odd []string
		for two := range slices.Chunk(names, 2) {
			even = append(even, two[0])
			odd = append(odd, two[1])
		}
		half := len(names) / 2
		// JAX sorts its leaves by name, which puts each bias before its kernel.
		pairings = append(pairings, zipped(even, odd), zipped(names[:half], names[half:]), zipped(odd, even))
	}
	var possible [][]pair
	for _, pairs := range pairings {
		unfit := slices.ContainsFunc(pairs, func(p pair) bool {
			return len(file[p.weight].Shape) != 2 || p.bias != "" && len(tensors.Squeezed(file[p.bias].Shape...)) > 1
		})
		repeated := slices.ContainsFunc(possible, func(other []pair) bool { return slices.Equal(pairs, other) })
		if !unfit && !repeated {
			possible = append(possible, pairs)
		}
	}
	if possible == nil {
		stray := slices.IndexFunc(pairings[0], func(p pair) bool { return len(file[p.weight].Shape) != 2 })
		name := pairings[0][stray].weight
		return nil, notLinear(name, file[name], "follows no matrix whose bias it could be")
	}
	return possible, nil
}

// biasesFollowing takes a vector for the bias of the array before it, as get_weights() and parameters() list them.
func biasesFollowing(file map[string]tensors.Tensor, names []string) (pairs []pair) {
	for _, name := range names {
		last := len(pairs) - 1
		if len(file[name].Shape) < 2 && last >= 0 && pairs[last].bias == "" {
			pairs[last].bias = name
		} else {
			pairs = append(pairs, numberedPair(len(pairs), name, ""))
		}
	}
	return pairs
}

func zipped(weights, biases []string) (pairs []pair) {
	for i := range weights {
		pairs = append(pairs, numberedPair(i, weights[i], biases[i]))
	}
	return pairs
}

func numberedPair(number int, weight, bias string) pair {
	return pair{stem: fmt.Sprintf("%d.", number), weight: weight, bias: bias}
}
