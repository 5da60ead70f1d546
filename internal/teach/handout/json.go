package handout

import (
	"encoding/json"
	"errors"
	"io"

	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

type jsonDocument struct {
	Title       string      `json:"title"`
	Variant     string      `json:"variant,omitempty"`
	Loss        string      `json:"loss"`
	Rate        float64     `json:"rate"`
	Momentum    float64     `json:"momentum,omitempty"`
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
	Batch          *jsonBatch    `json:"batch,omitempty"`
	Chain          *jsonChain    `json:"chain,omitempty"`
}

// jsonBatch is for a cycle that learns from only some patterns, which count from 1.
type jsonBatch struct {
	Patterns        []int   `json:"patterns"`
	WholeLossBefore float64 `json:"whole_loss_before"`
	WholeLossAfter  float64 `json:"whole_loss_after"`
}

type jsonLayer struct {
	Activation      string      `json:"activation"`
	Weights         [][]float64 `json:"weights"`
	Biases          []float64   `json:"biases"`
	WeightGradients [][]float64 `json:"weight_gradients"`
	BiasGradients   []float64   `json:"bias_gradients"`
	NewWeights      [][]float64 `json:"new_weights"`
	NewBiases       []float64   `json:"new_biases"`
	WeightSteps     [][]float64 `json:"weight_steps,omitempty"`
	BiasSteps       []float64   `json:"bias_steps,omitempty"`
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
		Variant:     h.Lesson.Scene.Lesson.Variant,
		Loss:        task.Loss.Name,
		Rate:        h.Lesson.Descent.Rate,
		Momentum:    h.Lesson.Descent.Momentum,
		Conventions: h.Lesson.Conventions(),
	}
	for _, sheet := range h.Sheets {
		cycle := newJSONCycle(sheet)
		if at, chosen := h.Lesson.Scene.Chain(); chosen {
			cycle.Chain = newJSONChain(h.Lesson.Names.In(sheet), sheet, at)
		}
		document.Cycles = append(document.Cycles, cycle)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

func newJSONCycle(sheet *quantity.Sheet) jsonCycle {
	cycle, task := sheet.Cycle, sheet.Task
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
		if sheet.HasMomentum() {
			entry.Layers[l].WeightSteps = network.Weights(sheet.Steps, l)
			entry.Layers[l].BiasSteps = network.Biases(sheet.Steps, l)
		}
	}
	if sheet.Batch != nil {
		entry.Batch = &jsonBatch{fromOne(sheet.Batch), sheet.WholeBefore, sheet.WholeAfter}
	}
	return entry
}

func fromOne(indices []int) (numbers []int) {
	for _, index := range indices {
		numbers = append(numbers, index+1)
	}
	return numbers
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
