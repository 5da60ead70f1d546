package slice

import (
	"slices"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/floats"

	"errorscape/internal/parallel"
	"errorscape/internal/source/kernel"
	"errorscape/nn"
)

// mostLanes is how many patterns go through the network together.
const mostLanes = 5 * kernel.Lanes

// Backprop finds gradients in float32, on the vector kernel. The cores share out each layer's units and never a sum,
// so their number changes no result. It keeps its memory, so use one for each goroutine.
type Backprop struct {
	rows    *Rows
	cores   int
	weights weights
	layers  []backpropLayer
	// patterns is those in the pass, and lanes is their number padded for the kernel.
	patterns []nn.Pattern
	lanes    int
	inputs   []float32
	// zeros serves as the biases of a product that has none.
	zeros []float32
	// part is the gradient of the patterns in the pass, if a batch takes several.
	part []float64
}

// backpropLayer is one layer's memory.
type backpropLayer struct {
	activate func(values []float32)
	// weights is the layer's own and then its biases, and transposed has a row of weights for each input.
	weights, transposed []float32
	// z, a and sensitivity are as in [nn.LayerPass], with a row of lanes for each unit. The rows of delta have no
	// lanes to spare.
	z, a, sensitivity, delta []float32
	// fed has a row for each pattern, of its inputs to the layer and then a 1 for the bias. gradient has one as wide
	// for each unit.
	fed, gradient []float32
	width         int
}

// NewBackprop works on so many cores, on batches of any size.
func (r *Rows) NewBackprop(cores int) *Backprop {
	b := &Backprop{rows: r, cores: cores, weights: r.newWeights()}
	b.inputs = make([]float32, r.Network.Inputs*mostLanes)
	for l, layer := range r.Network.Layers {
		units := r.padded(l)
		own := backpropLayer{
			activate:    newActivation(layer.Activation),
			weights:     r.layerOf(b.weights, l),
			z:           make([]float32, units*mostLanes),
			a:           make([]float32, units*mostLanes),
			sensitivity: make([]float32, units*mostLanes),
			delta:       make([]float32, units*mostLanes),
			width:       roundedUp(r.Network.FanIn(l)+1, kernel.Lanes),
		}
		own.fed = make([]float32, mostLanes*own.width)
		own.gradient = make([]float32, units*own.width)
		if l > 0 {
			own.transposed = make([]float32, r.padded(l-1)*layer.Units)
		}
		if r.rectified(l) {
			own.activate = f32.ReLUInPlace
		}
		b.layers = append(b.layers, own)
		b.zeros = make([]float32, max(len(b.zeros), units))
	}
	return b
}

// Gradient is an [nn.Accelerator.BatchGradient].
func (b *Backprop) Gradient(gradient, params []float64, batch []int) {
	b.rows.setWeights(b.weights, params)
	scale := b.rows.Loss.Scale(len(batch), b.rows.Network.Outputs())
	first := batch[:min(len(batch), mostLanes)]
	b.pass(gradient, first, scale)
	for others := range slices.Chunk(batch[len(first):], mostLanes) {
		if b.part == nil {
			b.part = make([]float64, len(gradient))
		}
		b.pass(b.part, others, scale)
		floats.Add(gradient, b.part)
	}
}

// pass writes the gradient of some patterns' terms times scale.
func (b *Backprop) pass(gradient []float64, indices []int, scale float64) {
	b.load(indices)
	b.forward()
	b.seed(scale)
	for l := len(b.layers) - 1; l >= 0; l-- {
		b.findDeltas(l)
		b.findGradient(gradient, l)
		if l > 0 {
			b.passBack(l)
		}
	}
}

func (b *Backprop) load(indices []int) {
	b.lanes = roundedUp(len(indices), kernel.Lanes)
	b.patterns = b.patterns[:0]
	first := &b.layers[0]
	for lane, index := range indices {
		pattern := b.rows.Patterns[index]
		b.patterns = append(b.patterns, pattern)
		kernel.Narrow(first.fed[lane*first.width:], pattern.Input)
	}
	// No lane acts on another, so those to spare may hold anything.
	transpose(b.inputs, b.lanes, first.fed, first.width, len(indices), b.rows.Network.Inputs)
}

func (b *Backprop) forward() {
	inputs := b.inputs
	for l := range b.layers {
		layer := &b.layers[l]
		units, fanIn := b.rows.padded(l), b.rows.Network.FanIn(l)
		if l > 0 {
			transpose(layer.fed, layer.width, inputs, b.lanes, fanIn, len(b.patterns))
		}
		biases := layer.weights[units*fanIn:]
		b.inStrips(units, fanIn*b.lanes, func(first, end int) {
			weights := layer.weights[first*fanIn : end*fanIn]
			kernel.Multiply(layer.z[first*b.lanes:], weights, biases[first:end], inputs, b.lanes, false)
		})
		inputs = layer.a[:units*b.lanes]
		copy(inputs, layer.z)
		layer.activate(inputs)
	}
}

// seed gives the last layer its sensitivities, which are by its sums if the loss skips its sigmoid.
func (b *Backprop) seed(scale float64) {
	last := &b.layers[len(b.layers)-1]
	outputs := last.a
	if b.rows.Loss.SkipsSigmoid {
		outputs = last.z
	}
	output := make([]float64, b.rows.Network.Outputs())
	slopes := make([]float64, len(output))
	for lane, pattern := range b.patterns {
		for unit := range output {
			output[unit] = float64(outputs[unit*b.lanes+lane])
		}
		b.rows.Loss.Gradient(slopes, output, pattern.Target)
		for unit, slope := range slopes {
			last.sensitivity[unit*b.lanes+lane] = float32(scale * slope)
		}
	}
}

// findDeltas also leaves them in place of the sensitivities, for [Backprop.passBack].
func (b *Backprop) findDeltas(l int) {
	layer, shape, count := &b.layers[l], b.rows.Network.Layers[l], len(b.patterns)
	slope := shape.Activation.Slope
	if l == len(b.layers)-1 && b.rows.Loss.SkipsSigmoid {
		slope = nn.Linear().Slope
	}
	for unit := range shape.Units {
		at := unit * b.lanes
		z, a, row := layer.z[at:][:count], layer.a[at:][:count], layer.sensitivity[at:][:count]
		for lane := range row {
			row[lane] *= float32(slope(float64(z[lane]), float64(a[lane])))
		}
		copy(layer.delta[unit*count:], row)
	}
}

func (b *Backprop) findGradient(gradient []float64, l int) {
	network, layer, count := b.rows.Network, &b.layers[l], len(b.patterns)
	fanIn := network.FanIn(l)
	for lane := range count {
		layer.fed[lane*layer.width+fanIn] = 1
	}
	ofWeights := gradient[network.Index(nn.Parameter{Layer: l}):]
	ofBiases := network.Biases(gradient, l)
	b.inStrips(b.rows.padded(l), count*layer.width, func(first, end int) {
		deltas := layer.delta[first*count : end*count]
		kernel.Multiply(layer.gradient[first*layer.width:], deltas, b.zeros[first:end], layer.fed, layer.width, false)
		for unit := first; unit < min(end, len(ofBiases)); unit++ {
			row := layer.gradient[unit*layer.width:]
			kernel.Widen(ofWeights[unit*fanIn:], row[:fanIn])
			ofBiases[unit] = float64(row[fanIn])
		}
	})
}

// passBack finds the sensitivities of the layer below.
func (b *Backprop) passBack(l int) {
	layer, below := &b.layers[l], &b.layers[l-1]
	units, fanIn := b.rows.Network.Layers[l].Units, b.rows.Network.FanIn(l)
	b.inStrips(b.rows.padded(l-1), units*b.lanes, func(first, end int) {
		weights := layer.transposed[first*units : end*units]
		transpose(weights, units, layer.weights[first:], fanIn, units, min(end, fanIn)-first)
		sums := below.sensitivity[first*b.lanes:]
		kernel.Multiply(sums, weights, b.zeros[first:end], layer.sensitivity, b.lanes, false)
	})
}

// inStrips shares out some padded units, each of which takes so many multiplications.
func (b *Backprop) inStrips(units, multiplications int, work func(first, end int)) {
	const worthACore = 2_000_000 // multiplications
	strip := roundedUp(1+worthACore/multiplications, kernel.Units)
	parallel.EachOn(b.cores, (units+strip-1)/strip, func(i int) { work(i*strip, min((i+1)*strip, units)) })
}

// transpose copies a matrix of so many rows and columns. A stride is the distance from one row to the next.
func transpose(dst []float32, dstStride int, matrix []float32, stride, rows, columns int) {
	row := 0
	for ; row+4 <= rows; row += 4 {
		first, second := matrix[row*stride:][:columns], matrix[(row+1)*stride:][:columns]
		third, fourth := matrix[(row+2)*stride:][:columns], matrix[(row+3)*stride:][:columns]
		for column := range first {
			four := (*[4]float32)(dst[column*dstStride+row:])
			four[0], four[1], four[2], four[3] = first[column], second[column], third[column], fourth[column]
		}
	}
	for ; row < rows; row++ {
		for column, value := range matrix[row*stride:][:columns] {
			dst[column*dstStride+row] = value
		}
	}
}
