package network

import (
	"slices"

	"github.com/tphakala/simd/f64"

	"errorscape/internal/source"
	"errorscape/nn"
)

// partial is a partial evaluation of a task: all that neither x nor y can change has been worked out, in float64.
// Its heights are those of nn but for the order of their sums. It never changes, so goroutines may share it.
type partial struct {
	task nn.Task
	// nodes has the inputs, and then the units layer by layer.
	nodes []node
}

// node is an input or a unit. Its vectors have an entry for each pattern.
type node struct {
	// follows says whether x can change it, and whether y can.
	follows [2]bool
	// fixed is its values if it follows neither, and otherwise the part of its sums that is not in links.
	fixed []float64
	links []link
	// activate is nil if the values are the sums.
	activate func(z float64) float64
}

// link is a term of a unit's sum in which the weight or the input varies.
type link struct {
	// from is the input's index among the nodes, or [nn.Bias].
	from int
	// axis is 0 if the weight is x, 1 if it is y, and otherwise offPlane.
	axis   int
	weight float64
}

const offPlane = -1

func (n *node) varies() bool { return n.follows[0] || n.follows[1] }

func (n *node) applyActivation(sums []float64) {
	if n.activate == nil {
		return
	}
	for i, z := range sums {
		sums[i] = n.activate(z)
	}
}

// newPartial takes the surface through params along the two that have the indices in axes.
func newPartial(task nn.Task, params []float64, axes [2]int) *partial {
	p := &partial{task: task}
	network := task.Network
	for input := range network.Inputs {
		values := make([]float64, len(task.Patterns))
		for i, pattern := range task.Patterns {
			values[i] = pattern.Input[input]
		}
		p.nodes = append(p.nodes, node{fixed: values})
	}
	for l, layer := range network.Layers {
		firstInput := len(p.nodes) - network.FanIn(l)
		firstWeight := network.Index(nn.Parameter{Layer: l})
		firstBias := network.Index(nn.Parameter{Layer: l, Input: nn.Bias})
		for unit := range layer.Units {
			n := node{fixed: make([]float64, len(task.Patterns))}
			if l < len(network.Layers)-1 || !task.Loss.SkipsSigmoid {
				n.activate = layer.Activation.Value
			}
			connect := func(from, index int) {
				p.connect(&n, link{from: from, axis: slices.Index(axes[:], index), weight: params[index]})
			}
			for input := range network.FanIn(l) {
				connect(firstInput+input, firstWeight+unit*network.FanIn(l)+input)
			}
			connect(nn.Bias, firstBias+unit)
			if !n.varies() {
				n.applyActivation(n.fixed)
			}
			p.nodes = append(p.nodes, n)
		}
	}
	return p
}

// connect gives a unit one more term, which is added at once if it cannot change.
func (p *partial) connect(n *node, l link) {
	var input node
	if l.from != nn.Bias {
		input = p.nodes[l.from]
	}
	if l.axis == offPlane && !input.varies() {
		addTerm(n.fixed, l.weight, input.fixed)
		return
	}
	n.links = append(n.links, l)
	for axis := range n.follows {
		n.follows[axis] = n.follows[axis] || input.follows[axis] || l.axis == axis
	}
}

// addTerm adds a weight times some inputs to sums. A bias has nil for its inputs.
func addTerm(sums []float64, weight float64, inputs []float64) {
	if inputs == nil {
		f64.AddScalar(sums, sums, weight)
		return
	}
	f64.AddScaled(sums, weight, inputs)
}

// partialPass is one goroutine's values of the nodes, at the point that it was last asked for.
type partialPass struct {
	*partial
	values [][]float64
	point  [2]float64
	begun  bool
	// output is scratch space for one pattern's.
	output []float64
}

func (p *partial) newHeightFunc() source.HeightFunc {
	pass := &partialPass{partial: p, output: make([]float64, p.task.Network.Outputs())}
	for _, n := range p.nodes {
		values := n.fixed
		if n.varies() {
			values = make([]float64, len(values))
		}
		pass.values = append(pass.values, values)
	}
	return pass.height
}

// height computes again only the units that follow a coordinate which has changed.
func (p *partialPass) height(x, y float64) float64 {
	movesX := !p.begun || x != p.point[0]
	movesY := !p.begun || y != p.point[1]
	p.point = [2]float64{x, y}
	p.begun = true
	for i := range p.nodes {
		if n := &p.nodes[i]; movesX && n.follows[0] || movesY && n.follows[1] {
			p.compute(n, p.values[i])
		}
	}
	return p.loss()
}

func (p *partialPass) compute(n *node, values []float64) {
	copy(values, n.fixed)
	for _, l := range n.links {
		if l.axis != offPlane {
			l.weight = p.point[l.axis]
		}
		var inputs []float64
		if l.from != nn.Bias {
			inputs = p.values[l.from]
		}
		addTerm(values, l.weight, inputs)
	}
	n.applyActivation(values)
}

func (p *partialPass) loss() (sum float64) {
	output, term, scale := p.output, p.task.Loss.Term, p.task.Scale()
	outputs := p.values[len(p.values)-len(output):]
	for i := range p.task.Patterns {
		for unit, values := range outputs {
			output[unit] = values[i]
		}
		sum += scale * term(output, p.task.Patterns[i].Target)
	}
	return sum
}
