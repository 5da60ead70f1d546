package model

import (
	"maps"
	"slices"
	"strings"

	"github.com/maruel/natural"

	"errorscape/internal/files/tensors"
	"errorscape/internal/lazyregexp"
)

// role is what a tensor's name says that it is.
type role int

const (
	noRole role = iota
	weightRole
	biasRole
)

// convention is how a library stores a matrix. The zero value is for names that show no library.
type convention struct {
	library string
	// transposed is for inputs × units.
	transposed bool
}

const pyTorch = "PyTorch"

// parameterName is a tensor's name, taken apart. A weight and its bias have the same stem.
type parameterName struct {
	role role
	stem string
	convention
}

//nolint:gochecknoglobals // constant, and compiled on first use
var (
	// A parameter's word may be followed by a number, or by the places that it joins, as in W_hidden_output.
	// Anything else, as in weight_hh or weight_mask, is of another kind of layer.
	parameterPattern = lazyregexp.New(`(?i)^(|.*[^a-z])(weights?|kernels?|coefs?|w|bias|biases|intercepts?|b)` +
		`((?:[^a-z]*(?:input|in|hidden|hid|output|out|layer|fc|ih|xh|ho|hy|h|o|y))*[^a-z]*)$`)
	placePattern = lazyregexp.New(`(?i)(input|in|hidden|hid|output|out|ih|xh|ho|hy|h|o|y)([^a-z]*)$`)
	// TensorFlow adds :0 to a name, and Flax NNX adds value.
	variablePattern   = lazyregexp.New(`(:0|[./]value)$`)
	kerasPattern      = lazyregexp.New(`^(.*dense(?:_\d+)?/)vars/([01])$`)
	haikuPattern      = lazyregexp.New(`linear(_\d+)?[./]+w$`)
	positionalPattern = lazyregexp.New(`^(arr_|params?[_.]?)?[\d.]*$`)
	digitsPattern     = lazyregexp.New(`\d+`)
)

func parseName(name string) parameterName {
	stem, isWeight := strings.CutSuffix(name, "weight")
	if isWeight {
		return parameterName{weightRole, stem, convention{library: pyTorch}}
	}
	stem, isBias := strings.CutSuffix(name, "bias")
	if isBias {
		return parameterName{role: biasRole, stem: stem}
	}
	name = variablePattern().ReplaceAllString(name, "")
	keras := kerasPattern().FindStringSubmatch(name)
	if keras != nil {
		name = keras[1] + map[string]string{"0": "kernel", "1": "bias"}[keras[2]]
	}
	parts := parameterPattern().FindStringSubmatch(name)
	if parts == nil {
		return parameterName{}
	}
	word := strings.ToLower(parts[2])
	stem = parts[1] + destination(parts[3])
	if word[0] == 'b' || word[0] == 'i' {
		return parameterName{role: biasRole, stem: stem}
	}
	return parameterName{weightRole, stem, conventionOf(name, word)}
}

// destination reduces what follows a parameter's word to the layer that it feeds, so that W_xh goes with b_h.
func destination(tail string) string {
	parts := placePattern().FindStringSubmatch(tail)
	if parts == nil {
		return strings.Trim(tail, "_")
	}
	switch strings.ToLower(parts[1]) {
	case "input", "in":
		return "input" + parts[2]
	case "hidden", "hid", "ih", "xh", "h":
		return "hidden" + parts[2]
	}
	return "output" + parts[2]
}

func conventionOf(name, word string) convention {
	switch {
	case strings.HasPrefix(word, "kernel") && (strings.Contains(name, "Dense") || strings.HasPrefix(name, "params")):
		return convention{"Flax", true}
	case strings.HasPrefix(word, "kernel"):
		return convention{"Keras", true}
	case haikuPattern().MatchString(name):
		return convention{"Haiku", true}
	case word == "coefs":
		return convention{"scikit-learn", true}
	case name == "coef_":
		return convention{"scikit-learn's linear models", false}
	}
	return convention{}
}

// isPositional reports whether tensors have numbers for names, as those of a list or of numpy.savez(path, *arrays) do.
func isPositional(file map[string]tensors.Tensor) bool {
	for name := range file {
		if !positionalPattern().MatchString(name) {
			return false
		}
	}
	return true
}

// unwrapped is a name without what DataParallel and torch.compile add to it.
func unwrapped(name string) string {
	name = strings.ReplaceAll(name, "_orig_mod.", "")
	for strings.HasPrefix(name, "module.") {
		name = name[len("module."):]
	}
	return name
}

// hasWord reports whether any run of letters in a name is one of some words, in either case.
func hasWord(name string, words ...string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool { return slices.Contains(words, word) })
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' })
}

func sortedNames(file map[string]tensors.Tensor) []string {
	return slices.SortedFunc(maps.Keys(file), natural.Compare)
}
