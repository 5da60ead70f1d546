// Package nn is small multi-layer perceptrons in float64, written to be read
// beside a textbook: forward pass, backpropagation and optimizers, with
// a record of every intermediate value on request.
//
// A [Network] is only a shape. Its weights and biases are one flat slice, so a
// point on an error landscape, a gradient and a step are all plain vectors.
// A [Task] adds the patterns and the loss that make the landscape.
package nn

// Layer is a fully connected layer.
type Layer struct {
	Units      int
	Activation Activation
}

// Network is the shape of a perceptron. Its parameters are laid out layer by
// layer: the weights, one row for each unit, and then the biases.
type Network struct {
	Inputs int
	Layers []Layer
}

// Parameter locates one weight or bias. All indices count from zero.
type Parameter struct {
	Layer, Unit int
	// Input is the unit that the weight comes from, or [Bias].
	Input int
}

// Bias is the Input of a [Parameter] that is a bias.
const Bias = -1

// FanIn is the number of values that feed a layer.
func (n Network) FanIn(layer int) int {
	if layer == 0 {
		return n.Inputs
	}
	return n.Layers[layer-1].Units
}

// Outputs is the number of units in the last layer.
func (n Network) Outputs() int { return n.FanIn(len(n.Layers)) }

// Size is the number of weights and biases.
func (n Network) Size() int { return n.offset(len(n.Layers)) }

// Index is the place of p in a parameter slice.
func (n Network) Index(p Parameter) int {
	if p.Input == Bias {
		return n.offset(p.Layer+1) - n.Layers[p.Layer].Units + p.Unit
	}
	return n.offset(p.Layer) + p.Unit*n.FanIn(p.Layer) + p.Input
}

// Parameters lists every weight and bias, in the order of a parameter slice.
func (n Network) Parameters() []Parameter {
	all := make([]Parameter, n.Size())
	for l, layer := range n.Layers {
		for unit := range layer.Units {
			for input := Bias; input < n.FanIn(l); input++ {
				p := Parameter{Layer: l, Unit: unit, Input: input}
				all[n.Index(p)] = p
			}
		}
	}
	return all
}

// Weights views a layer's weights in params, one row for each unit.
func (n Network) Weights(params []float64, layer int) [][]float64 {
	weights, _ := n.split(params, layer)
	fanIn := n.FanIn(layer)
	rows := make([][]float64, n.Layers[layer].Units)
	for unit := range rows {
		rows[unit] = weights[unit*fanIn:][:fanIn:fanIn]
	}
	return rows
}

// Biases views a layer's biases in params.
func (n Network) Biases(params []float64, layer int) []float64 {
	_, biases := n.split(params, layer)
	return biases
}

func (n Network) split(params []float64, layer int) (weights, biases []float64) {
	units := n.Layers[layer].Units
	start := n.offset(layer)
	end := start + units*n.FanIn(layer)
	return params[start:end:end], params[end:][:units:units]
}

func (n Network) offset(layer int) int {
	offset, fanIn := 0, n.Inputs
	for i := range layer {
		units := n.Layers[i].Units
		offset += units * (fanIn + 1)
		fanIn = units
	}
	return offset
}
