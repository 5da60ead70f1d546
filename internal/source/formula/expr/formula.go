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
	if len(letters) < 2 || f.nodes[len(f.nodes)-1].varies {
		return nil
	}
	axes := f.Axes()
	return mistake(0, "the formula has neither %s nor %s; name its axes with a head such as f(%s, %s) =",
		axes[0], axes[1], letters[0], letters[1])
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
	bound := &Formula{slices.Clone(f.nodes), f.axes}
	for i, n := range bound.nodes {
		if n.parameter {
			bound.nodes[i].value = values[n.name]
		}
	}
	return bound
}

// Constant is the formula's value, if it has neither x, y nor a parameter.
func (f *Formula) Constant() (value float64, ok bool) {
	return f.evaluator().values[len(f.nodes)-1], !f.nodes[len(f.nodes)-1].varies && f.Parameters() == nil
}

// Size is the number of nodes in the tree.
func (f *Formula) Size() int { return len(f.nodes) }

// NewFunction makes the formula something to descend, whose two parameters are x and y.
// Its loss is NaN where the formula is undefined, and infinite where it overflows.
func (f *Formula) NewFunction() nn.Function { return f.evaluator() }

func (f *Formula) evaluator() *evaluator {
	e := &evaluator{nodes: f.nodes, values: make([]float64, len(f.nodes)), slopes: make([][2]float64, len(f.nodes))}
	e.slopes[0][0], e.slopes[1][1] = 1, 1
	for i, n := range f.nodes {
		switch {
		case n.op == nil:
			e.values[i] = n.value
		case n.varies:
			e.varying = append(e.varying, i)
		default:
			e.values[i] = n.op.value(e.values[n.a], e.values[n.b])
		}
	}
	return e
}

type evaluator struct {
	nodes []node
	// varying is the operations that depend on x or y.
	varying []int
	values  []float64
	// slopes has each node's derivatives by x and y.
	slopes [][2]float64
}

func (e *evaluator) Loss(point []float64) float64 {
	e.values[0], e.values[1] = point[0], point[1]
	for _, i := range e.varying {
		n := &e.nodes[i]
		e.values[i] = n.op.value(e.values[n.a], e.values[n.b])
	}
	return e.values[len(e.values)-1]
}

// Gradient takes the chain rule up the tree.
func (e *evaluator) Gradient(gradient, point []float64) float64 {
	value := e.Loss(point)
	for _, i := range e.varying {
		n := &e.nodes[i]
		da, db := n.op.slopes(e.values[n.a], e.values[n.b], e.values[i])
		a, b := e.slopes[n.a], e.slopes[n.b]
		e.slopes[i] = [2]float64{product(da, a[0]) + product(db, b[0]), product(da, a[1]) + product(db, b[1])}
	}
	slopes := e.slopes[len(e.slopes)-1]
	gradient[0], gradient[1] = where(!math.IsNaN(value), slopes[0]), where(!math.IsNaN(value), slopes[1])
	return value
}
