package slice

import (
	"errorscape/internal/source/kernel"
	"errorscape/nn"
)

// weights is the parameters of the first layer and of the later ones, in float32. A layer has its weights and then
// its biases, with its units padded for the kernel.
type weights struct {
	first, later []float32
}

func (r *Rows) padded(layer int) int { return roundedUp(r.Network.Layers[layer].Units, kernel.Units) }

func (r *Rows) layerSize(layer int) int { return r.padded(layer) * (r.Network.FanIn(layer) + 1) }

func (r *Rows) newWeights() weights {
	later := 0
	for l := 1; l < len(r.Network.Layers); l++ {
		later += r.layerSize(l)
	}
	return weights{first: make([]float32, r.layerSize(0)), later: make([]float32, later)}
}

// layerOf is one layer's part of w.
func (r *Rows) layerOf(w weights, layer int) []float32 {
	if layer == 0 {
		return w.first
	}
	list := w.later
	for l := 1; l < layer; l++ {
		list = list[r.layerSize(l):]
	}
	return list[:r.layerSize(layer)]
}

func (r *Rows) setWeights(w weights, params []float64) {
	for l, layer := range r.Network.Layers {
		own, fanIn := r.layerOf(w, l), r.Network.FanIn(l)
		biases := params[layer.Units*fanIn:][:layer.Units]
		kernel.Narrow(own, params[:layer.Units*fanIn])
		kernel.Narrow(own[r.padded(l)*fanIn:], biases)
		params = params[layer.Units*(fanIn+1):]
	}
}

func (r *Rows) weightsOf(params []float64) weights {
	w := r.newWeights()
	r.setWeights(w, params)
	return w
}

// multiply finds a layer's sums from the weights at the front of a list, and returns the rest of it.
func (r *Rows) multiply(sums []float32, layer int, list, inputs []float32, rectified bool) []float32 {
	units := r.padded(layer)
	end := units * r.Network.FanIn(layer)
	kernel.Multiply(sums, list[:end], list[end:][:units], inputs, r.lanes, rectified)
	return list[end+units:]
}

func (r *Rows) firstSums(sums []float32, w weights, b block) {
	r.multiply(sums, 0, w.first, b.inputs, false)
}

// rectified says that the kernel itself applies a layer's activation.
func (r *Rows) rectified(layer int) bool {
	return r.Network.Layers[layer].Activation.Name == nn.ReLU().Name
}

// pass is one goroutine's memory for taking blocks through the network.
type pass struct {
	*Rows
	sums     [][]float32
	activate []func(values []float32)
	term     func(outputs []float32, b block) float64
}

func (r *Rows) newPass(in precision) *pass {
	p := &pass{Rows: r, term: r.newTerm(in)}
	for l, layer := range r.Network.Layers {
		p.sums = append(p.sums, make([]float32, r.padded(l)*r.lanes))
		p.activate = append(p.activate, newActivation(layer.Activation))
	}
	return p
}

// finish goes on from the first layer's sums, rectified if need be, and adds up the block's terms.
func (p *pass) finish(w weights, b block) float64 {
	list := w.later
	for l := 0; ; l++ {
		values := p.sums[l][:p.Network.Layers[l].Units*p.lanes]
		last := l == len(p.sums)-1
		if !last || !p.Loss.SkipsSigmoid {
			p.activate[l](values)
		}
		if last {
			return p.term(values, b)
		}
		list = p.multiply(p.sums[l+1], l+1, list, values, p.rectified(l+1))
	}
}
