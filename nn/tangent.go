package nn

// tangent differentiates one pattern's forward and backward passes along a direction in the parameters. That is the
// R-operator of Pearlmutter, 1994.
type tangent struct {
	*Evaluator
	params  []float64
	pattern Pattern
	// changes has the derivative of each number of the passes.
	changes []LayerPass
	// curvatures has f″(z) for each unit.
	curvatures [][]float64
}

func (e *Evaluator) newTangent(params []float64) *tangent {
	t := &tangent{Evaluator: e, params: params, changes: NewEvaluator(e.task).layers}
	for _, layer := range e.task.Network.Layers {
		t.curvatures = append(t.curvatures, make([]float64, layer.Units))
	}
	return t
}

// load runs a pattern's passes, which then serve for any number of directions.
func (t *tangent) load(pattern Pattern) {
	t.pattern = pattern
	t.forward(t.params, pattern)
	t.backward(nil, t.params, pattern)
	for l, pass := range t.layers {
		curvature := t.task.Network.Layers[l].Activation.Curvature
		for unit, z := range pass.Z {
			t.curvatures[l][unit] = curvature(z, pass.A[unit])
		}
	}
}

// differentiate fills in the changes.
func (t *tangent) differentiate(along direction) {
	t.changeForward(along)
	t.changeBackward(along)
}

// changeForward differentiates the forward pass.
func (t *tangent) changeForward(along direction) {
	first := along.firstLayer()
	for l := range t.changes {
		change := &t.changes[l]
		clear(change.Z)
		if l > first {
			weights, _ := t.task.Network.split(t.params, l)
			input := t.changes[l-1].A
			for unit := range change.Z {
				change.Z[unit] = dot(weights[unit*len(input):], input)
			}
		}
		along.addToSums(change.Z, l, t.input(l, t.pattern))
		for unit, z := range change.Z {
			change.A[unit] = t.layers[l].Slope[unit] * z
			change.Slope[unit] = t.curvatures[l][unit] * z
		}
	}
}

// changeBackward differentiates the backward pass.
func (t *tangent) changeBackward(along direction) {
	last, loss := len(t.layers)-1, &t.task.Loss
	output, _ := t.lossEnds()
	direction, seed := t.changes[last].A, t.changes[last].Sensitivity
	if loss.SkipsSigmoid {
		direction, seed = t.changes[last].Z, t.changes[last].Delta
	}
	loss.Curvature(seed, output, t.pattern.Target, direction)
	for i := range seed {
		seed[i] *= t.scale
	}

	for l := last; l >= 0; l-- {
		pass, change := &t.layers[l], &t.changes[l]
		if l < last || !loss.SkipsSigmoid {
			for unit, sensitivity := range pass.Sensitivity {
				change.Delta[unit] = change.Sensitivity[unit]*pass.Slope[unit] + sensitivity*change.Slope[unit]
			}
		}
		if l == 0 {
			break
		}
		weights, _ := t.task.Network.split(t.params, l)
		below := t.changes[l-1].Sensitivity
		multiplyTransposed(below, weights, change.Delta)
		along.addToSensitivities(below, l, pass.Delta)
	}
}

// addGradientChange adds the derivative of the pattern's gradient, which is a delta times an input.
func (t *tangent) addGradientChange(sum []float64) {
	for l, change := range t.changes {
		weights, biases := t.task.Network.split(sum, l)
		input := t.input(l, t.pattern)
		for unit, delta := range change.Delta {
			row := weights[unit*len(input):]
			addScaled(row, delta, input)
			if l > 0 {
				addScaled(row, t.layers[l].Delta[unit], t.changes[l-1].A)
			}
			biases[unit] += delta
		}
	}
}

// direction is a change of the parameters. Its methods add what one layer's own part of that does.
type direction interface {
	// firstLayer is the first whose parameters change.
	firstLayer() int
	// addToSums adds the change of the weights times the layer's input, and that of the biases.
	addToSums(sums []float64, layer int, input []float64)
	// addToSensitivities adds the change of the transposed weights times the layer's deltas.
	addToSensitivities(below []float64, layer int, delta []float64)
}

// alongParameter changes one parameter alone.
type alongParameter Parameter

func (p *alongParameter) firstLayer() int { return p.Layer }

// factor is what the parameter multiplies, given its layer's input.
func (p *alongParameter) factor(input []float64) float64 {
	if p.Input == Bias {
		return 1
	}
	return input[p.Input]
}

func (p *alongParameter) addToSums(sums []float64, layer int, input []float64) {
	if layer == p.Layer {
		sums[p.Unit] += p.factor(input)
	}
}

func (p *alongParameter) addToSensitivities(below []float64, layer int, delta []float64) {
	if layer == p.Layer && p.Input != Bias {
		below[p.Input] += delta[p.Unit]
	}
}

// alongVector changes each parameter by its entry.
type alongVector struct {
	network Network
	vector  []float64
}

func (alongVector) firstLayer() int { return 0 }

func (v alongVector) addToSums(sums []float64, layer int, input []float64) {
	weights, biases := v.network.split(v.vector, layer)
	for unit := range sums {
		sums[unit] += dot(weights[unit*len(input):], input) + biases[unit]
	}
}

func (v alongVector) addToSensitivities(below []float64, layer int, delta []float64) {
	weights, _ := v.network.split(v.vector, layer)
	addTransposed(below, weights, delta)
}
