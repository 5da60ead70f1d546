package expr

import "math"

// tree builds the nodes of a [Formula]. Its methods take and return their indices.
type tree struct {
	nodes      []node
	operations []*operation
}

// newTree starts with x and y.
func newTree(ops []*operation) tree {
	return tree{nodes: []node{{varies: true}, {varies: true}}, operations: ops}
}

func (t *tree) add(n node) int {
	t.nodes = append(t.nodes, n)
	return len(t.nodes) - 1
}

// apply makes an operation's node. One of a single argument is given it twice.
func (t *tree) apply(name string, a, b int) int {
	varies := t.nodes[a].varies || t.nodes[b].varies
	return t.add(node{op: operationNamed(t.operations, name), a: a, b: b, varies: varies})
}

func (t *tree) applyTo(name string, a int) int { return t.apply(name, a, a) }

// raise makes a power, or the exponential or the square where it is one of those.
func (t *tree) raise(base, exponent int) int {
	switch leaf := t.nodes[exponent]; {
	case t.nodes[base].isE():
		return t.applyTo(exponential, exponent)
	case leaf.op == nil && leaf.name == "" && leaf.value == 2:
		return t.applyTo(square, base)
	}
	return t.apply(power, base, exponent)
}

// nthRoot is real for a negative number if the degree is odd, which a power of 1/n is not.
func (t *tree) nthRoot(of, degree int) int {
	n := t.nodes[degree]
	if n.isWhole() && n.value == 3 {
		return t.applyTo(cubeRoot, of)
	}
	if n.isWhole() && math.Mod(n.value, 2) == 1 {
		return t.apply(oddRoot, of, degree)
	}
	return t.apply(power, of, t.apply(divide, t.add(node{value: 1}), degree))
}
