package handout

import (
	"encoding/json"
	"errors"
	"io"

	"errorscape/nn"
)

type jsonDocument struct {
	Title       string      `json:"title"`
	Loss        string      `json:"loss"`
	Rate        float64     `json:"rate"`
	Conventions []string    `json:"conventions"`
	Cycles      []jsonCycle `json:"cycles"`
}

type jsonCycle struct {
	LossBefore     float64       `json:"loss_before"`
	LossAfter      float64       `json:"loss_after"`
	LossChange     float64       `json:"loss_change"`
	RelativeChange float64       `json:"relative_change"`
	Layers         []jsonLayer   `json:"layers"`
	PatternsBefore []jsonPattern `json:"patterns_before"`
	PatternsAfter  []jsonPattern `json:"patterns_after"`
}

type jsonLayer struct {
	Activation      string      `json:"activation"`
	Weights         [][]float64 `json:"weights"`
	Biases          []float64   `json:"biases"`
	WeightGradients [][]float64 `json:"weight_gradients"`
	BiasGradients   []float64   `json:"bias_gradients"`
	NewWeights      [][]float64 `json:"new_weights"`
	NewBiases       []float64   `json:"new_biases"`
}

type jsonPattern struct {
	Input   []float64  `json:"input"`
	Target  []float64  `json:"target"`
	Error   []float64  `json:"error"`
	Softmax []float64  `json:"softmax,omitempty"`
	Loss    float64    `json:"loss"`
	Layers  []jsonPass `json:"layers"`
}

type jsonPass struct {
	Products    [][]float64 `json:"products"`
	Z           []float64   `json:"z"`
	A           []float64   `json:"a"`
	Sensitivity []float64   `json:"sensitivity,omitempty"`
	Slope       []float64   `json:"slope"`
	Delta       []float64   `json:"delta"`
}

// JSON writes the cycles at full precision, with nothing left out.
func (h Handout) JSON(w io.Writer) error {
	if h.Questions {
		return errors.New("JSON has no question sheet")
	}
	task := h.Lesson.Task
	document := jsonDocument{
		Title:       h.Lesson.Scene.Title,
		Loss:        task.Loss.Name,
		Rate:        h.Lesson.Descent.Rate,
		Conventions: h.Lesson.Conventions(),
	}
	for _, sheet := range h.Sheets {
		document.Cycles = append(document.Cycles, newJSONCycle(sheet.Cycle, task))
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

func newJSONCycle(cycle nn.Cycle, task nn.Task) jsonCycle {
	before, after, network := cycle.Before, cycle.After, task.Network
	entry := jsonCycle{
		LossBefore:     before.Loss,
		LossAfter:      after.Loss,
		LossChange:     cycle.Change,
		RelativeChange: cycle.RelativeChange,
		PatternsBefore: jsonPatterns(before, task.Loss),
		PatternsAfter:  jsonPatterns(after, task.Loss),
	}
	for l, layer := range network.Layers {
		entry.Layers = append(entry.Layers, jsonLayer{
			Activation:      layer.Activation.Name,
			Weights:         network.Weights(before.Params, l),
			Biases:          network.Biases(before.Params, l),
			WeightGradients: network.Weights(before.Gradient, l),
			BiasGradients:   network.Biases(before.Gradient, l),
			NewWeights:      network.Weights(after.Params, l),
			NewBiases:       network.Biases(after.Params, l),
		})
	}
	return entry
}

func jsonPatterns(record nn.Record, loss nn.Loss) (patterns []jsonPattern) {
	for _, p := range record.Patterns {
		pattern := jsonPattern{Input: p.Input, Target: p.Target, Error: p.Error, Softmax: p.Softmax, Loss: p.Loss}
		for _, l := range p.Layers {
			pattern.Layers = append(pattern.Layers, jsonPass{l.Products, l.Z, l.A, l.Sensitivity, l.Slope, l.Delta})
		}
		if loss.SkipsSigmoid {
			pattern.Layers[len(p.Layers)-1].Sensitivity = nil
		}
		patterns = append(patterns, pattern)
	}
	return patterns
}
