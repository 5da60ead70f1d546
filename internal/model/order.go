package model

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/stat/combin"
)

// chained puts the layers in the order in which they run, which a file does not record. Those whose names differ only by
// a number keep their natural order. Of the orders of such families, only one may fit their sizes and what they are called.
func chained(layers []Layer) ([]Layer, error) {
	families, digits := map[string][]Layer{}, regexp.MustCompile(`\d+`)
	for _, layer := range layers {
		family := digits.ReplaceAllString(layer.Name, "")
		families[family] = append(families[family], layer)
	}
	// Names that each start with a number of their own, as in an nn.Sequential, say all there is to say.
	numbered := !slices.ContainsFunc(layers, func(l Layer) bool { return !strings.ContainsAny(l.Name[:min(len(l.Name), 1)], "0123456789") })
	if numbered && misfit(layers) == nil || len(families) > 6 {
		return layers, misfit(layers)
	}
	var fitting [][]Layer
	groups := slices.Collect(maps.Values(families))
	for _, order := range combin.Permutations(len(groups), len(groups)) {
		var tried []Layer
		for _, group := range order {
			tried = append(tried, groups[group]...)
		}
		if misfit(tried) == nil {
			fitting = append(fitting, tried)
		}
	}
	const remedy = "; number their names in the order in which they run, as in fc1 and fc2"
	switch count := len(fitting); {
	case count == 0 && misfit(layers) != nil:
		return nil, fmt.Errorf("%w%s", misfit(layers), remedy)
	case count == 0:
		return layers, nil
	case count > 1:
		fitting = slices.DeleteFunc(fitting, func(order []Layer) bool {
			return !slices.IsSortedFunc(order, func(a, b Layer) int { return a.stage() - b.stage() })
		})
	}
	if len(fitting) != 1 {
		return nil, fmt.Errorf("the layers %v fit together in more than one order%s", layers, remedy)
	}
	return fitting[0], nil
}

func misfit(layers []Layer) error {
	for i := 1; i < len(layers); i++ {
		if before, layer := layers[i-1], layers[i]; before.Units != layer.Inputs {
			return fmt.Errorf("the layers do not follow one another: %v has %d outputs, and %v takes %d inputs", before, before.Units, layer, layer.Inputs)
		}
	}
	return nil
}

// stage is −1 for a layer whose name says that it comes first, and 1 for one that comes last.
func (l Layer) stage() (stage int) {
	for _, word := range strings.FieldsFunc(strings.ToLower(l.Name), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if slices.Contains([]string{"in", "input", "first", "encoder"}, word) {
			stage--
		} else if slices.Contains([]string{"out", "output", "last", "final", "decoder", "head", "classifier"}, word) {
			stage++
		}
	}
	return stage
}
