// Package expr reads a function of two variables as people type or paste it. One
// tree gives its value, its exact gradient, its shader and its typeset form.
//
// [Parse] cuts the text into tokens, translates TeX, joins indices to their names, reads the head, gives each word
// its meaning, chooses the axes, and then builds the tree. Whatever their names, the axes are called x and y here.
package expr

import (
	"math"
	"slices"

	"errorscape/nn"
)

// Formula is a parsed formula. It never changes, so goroutines may share it.
type Formula struct {
	// nodes is the tree, with each node after its arguments. X and y come first, and the root last.
	nodes []node
	// axes is the names of x and y.
	axes [2]name
	head head
	// curve says that x is the only variable.
	curve bool
}

// node is an operation on earlier nodes, or else a leaf.
type node struct {
	op   *operation
	a, b int
	// A leaf has a value, but for x and y. Its name is that of a constant or a parameter.
	value     float64
	name      string
	parameter bool
	// varies says that the node depends on x or y.
	varies bool
}

func (n node) isE() bool { return n.name == "e" && !n.parameter }

// isWhole says that the node is a whole number, written out.
func (n node) isWhole() bool {
	return n.op == nil && n.name == "" && !n.varies && n.value == math.Floor(n.value)
}

// Axes is the names that the formula has for x and y, in plain text such as w or θ0.
func (f *Formula) Axes() [2]string { return [2]string{f.axes[0].String(), f.axes[1].String()} }

// CheckAxes refuses a formula such as u^2 + v^2, which is flat because its letters are all parameters.
func (f *Formula) CheckAxes() error {
	var letters []string
	for _, n := range f.nodes {
		if n.parameter && !slices.Contains(letters, n.name) {
			letters = append(letters, n.name)
		}
	}
	if len(letters) < 2 || f.Varies() {
		return nil
	}
	axes := f.Axes()
	return mistake(0, "the formula has neither %s nor %s; name its axes with a head such as f(%s, %s) = or f(%s) =",
		axes[0], axes[1], letters[0], letters[1], letters[len(letters)-1])
}

// Parameters lists the names that need a value, in the order of the alphabet.
func (f *Formula) Parameters() (names []string) {
	for _, n := range f.nodes {
		if n.parameter {
			names = append(names, n.name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// With is the formula with these values for its parameters.
func (f *Formula) With(values map[string]float64) *Formula {
	bound := new(*f)
	bound.nodes = slices.Clone(f.nodes)
	for i, n := range bound.nodes {
		if n.parameter {
			bound.nodes[i].value = values[n.name]
		}
	}
	return bound
}

// Constant is the formula's value, if it has neither x, y nor a parameter.
func (f *Formula) Constant() (value float64, ok bool) {
	return f.evaluator().values[len(f.nodes)-1], !f.Varies() && f.Parameters() == nil
}

// Varies reports whether the formula has x or y.
func (f *Formula) Varies() bool { return f.nodes[len(f.nodes)-1].varies }

// Size is the number of nodes in the tree.
func (f *Formula) Size() int { return len(f.nodes) }

// NewFunction makes the formula something to descend, whose two parameters are x and y.
// Its loss is NaN where the formula is undefined, and infinite where it overflows.
func (f *Formula) NewFunction() nn.Function { return f.evaluator() }
