package model

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"errorscape/internal/lazyregexp"

	"gonum.org/v1/gonum/stat/combin"
)

// mostFamilies keeps the number of orders to try small.
const mostFamilies = 6

var errSeveralOrders = errors.New("fit together in more than one order")

// chained puts the layers in the order in which they run, which a file does not record. Those whose names differ only
// by a number keep their natural order. Of the orders of such families, only one may fit their sizes and their names.
func chained(layers []Layer) ([]Layer, error) {
	families := map[string][]Layer{}
	for _, layer := range layers {
		families[layer.family()] = append(families[layer.family()], layer)
	}
	// Names that each start with a number of their own, as in an nn.Sequential, say all there is to say.
	numbered := !slices.ContainsFunc(layers, func(l Layer) bool { return !l.startsWithNumber() })
	gap := checkChain(layers)
	if numbered && gap == nil || len(families) > mostFamilies {
		return layers, gap
	}
	const remedy = "number their names in the order in which they run, as in fc1 and fc2"
	fitting := fittingOrders(slices.Collect(maps.Values(families)))
	switch {
	case len(fitting) == 0 && gap != nil:
		return nil, fmt.Errorf("%w; %s", gap, remedy)
	case len(fitting) == 0:
		return layers, nil
	case len(fitting) > 1:
		fitting = slices.DeleteFunc(fitting, func(order []Layer) bool { return !inStages(order) })
	}
	if len(fitting) != 1 {
		return nil, fmt.Errorf("the layers %v %w; %s", layers, errSeveralOrders, remedy)
	}
	return fitting[0], nil
}

func fittingOrders(families [][]Layer) (fitting [][]Layer) {
	for _, order := range combin.Permutations(len(families), len(families)) {
		var tried []Layer
		for _, family := range order {
			tried = append(tried, families[family]...)
		}
		if checkChain(tried) == nil {
			fitting = append(fitting, tried)
		}
	}
	return fitting
}

// checkChain fails unless each layer takes as many inputs as the one before has outputs.
func checkChain(layers []Layer) error {
	for i := 1; i < len(layers); i++ {
		before, layer := layers[i-1], layers[i]
		if before.Units != layer.Inputs {
			return fmt.Errorf("the layers do not follow one another: %v has %d outputs, and %v takes %d inputs",
				before, before.Units, layer, layer.Inputs)
		}
	}
	return nil
}

//nolint:gochecknoglobals // constant, and compiled on first use
var numberSuffixPattern = lazyregexp.New(`_?\d+`)

// family is a layer's name without its numbers. Keras and Haiku call their layers dense, dense_1 and so on.
func (l Layer) family() string {
	if parseName(l.WeightName()).transposed {
		return numberSuffixPattern().ReplaceAllString(l.Name, "")
	}
	return digitsPattern().ReplaceAllString(l.Name, "")
}

func (l Layer) startsWithNumber() bool {
	return strings.IndexAny(unwrapped(l.Name), "0123456789") == 0
}

// inStages reports whether an order agrees with words such as input and output in the layers' names.
func inStages(order []Layer) bool {
	return slices.IsSortedFunc(order, func(a, b Layer) int { return a.stage() - b.stage() })
}

// stage is −1 for a layer whose name says that it comes first, and 1 for one that comes last.
func (l Layer) stage() (stage int) {
	for _, word := range wordsOf(l.Name) {
		switch word {
		case "in", "input", "first", "encoder":
			stage--
		case "out", "output", "last", "final", "decoder", "head", "classifier":
			stage++
		}
	}
	return stage
}
