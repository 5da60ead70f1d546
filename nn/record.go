package nn

import (
	"math"
	"slices"
)

// Cycle is one step of descent with every number that it takes on paper.
type Cycle struct {
	Before, After Record
	// Change is After.Loss − Before.Loss.
	Change float64
	// RelativeChange is Change / Before.Loss, or 0 where there was no loss.
	RelativeChange float64
}

// Record is a forward and a backward pass of every pattern.
type Record struct {
	Params   []float64
	Loss     float64
	Gradient []float64
	Patterns []PatternRecord
}

// PatternRecord is one pattern's part of a [Record].
type PatternRecord struct {
	Pattern
	Layers   []LayerRecord
	Error    []float64 // target − output
	Softmax  []float64 // of the outputs, if the loss has one
	Loss     float64   // this pattern's share of the loss
	Gradient []float64 // and of the gradient
}

// LayerRecord is a [LayerPass] with the working that leads to it.
type LayerRecord struct {
	LayerPass
	Input    []float64
	Products [][]float64 // weight × input, a row for each unit
	// ExpNegZ and OneMinusA are the halfway values of a sigmoid and its slope.
	// Other layers leave them nil.
	ExpNegZ, OneMinusA []float64
}

// Cycle records a first step from params. If the descent is [Descent.Plain], the next cycle starts at After.Params.
func (d Descent) Cycle(t Task, params []float64) Cycle {
	s := d.newStepper(t, params)
	s.evaluate()
	s.step()
	return t.Cycle(params, s.params)
}

// Cycle records a step between two sets of parameters, however it was taken.
func (t Task) Cycle(before, after []float64) Cycle {
	cycle := Cycle{Before: t.Record(before), After: t.Record(after)}
	cycle.Change = cycle.After.Loss - cycle.Before.Loss
	if cycle.Before.Loss != 0 {
		cycle.RelativeChange = cycle.Change / cycle.Before.Loss
	}
	return cycle
}

// Record evaluates t at params and keeps every intermediate value.
func (t Task) Record(params []float64) Record {
	record := Record{Params: slices.Clone(params), Gradient: make([]float64, len(params))}
	for _, pattern := range t.Patterns {
		part := t.recordPattern(params, pattern)
		record.Patterns = append(record.Patterns, part)
		record.Loss += part.Loss
		for i, g := range part.Gradient {
			record.Gradient[i] += g
		}
	}
	return record
}

// Finite reports whether the loss, the parameters and the gradient are all finite.
func (r Record) Finite() bool {
	return !notFinite(r.Loss) && allFinite(r.Params) && allFinite(r.Gradient)
}

func (t Task) recordPattern(params []float64, pattern Pattern) PatternRecord {
	e := NewEvaluator(t) // a fresh one, because the record keeps its vectors
	part := PatternRecord{Pattern: pattern, Gradient: make([]float64, len(params))}
	part.Loss = e.forward(params, pattern)
	e.backward(part.Gradient, params, pattern)

	for l, pass := range e.layers {
		layer := LayerRecord{LayerPass: pass, Input: e.input(l, pattern)}
		for unit, weights := range t.Network.Weights(params, l) {
			products := make([]float64, len(weights))
			for i, w := range weights {
				products[i] = w * layer.Input[i]
			}
			layer.Products = append(layer.Products, products)
			if t.Network.Layers[l].Activation.IsSigmoid() {
				layer.ExpNegZ = append(layer.ExpNegZ, math.Exp(-pass.Z[unit]))
				layer.OneMinusA = append(layer.OneMinusA, 1-pass.A[unit])
			}
		}
		part.Layers = append(part.Layers, layer)
	}
	outputs := e.layers[len(e.layers)-1].A
	for i, output := range outputs {
		part.Error = append(part.Error, pattern.Target[i]-output)
	}
	if t.Loss.Softmax {
		total := logSumExp(outputs)
		for _, output := range outputs {
			part.Softmax = append(part.Softmax, math.Exp(output-total))
		}
	}
	return part
}
