package network

import (
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/source/kind"
	"errorscape/nn"
)

// Data implements [kind.Supervised].
func (d *Definition) Data() kind.Data {
	task := d.Task()
	outputs := task.Network.Outputs()
	data := kind.Data{Inputs: columns(task.Network.Inputs, d.Network.Inputs)}
	if outputs > 1 {
		data.Targets = columns(outputs, d.Network.Outcomes)
	} else {
		data.Targets = columns(1, nil)
	}
	if !d.classifies(task) {
		return data
	}
	data.Classes = d.Network.Outcomes
	if data.Classes == nil {
		first := min(outputs-1, 1) // a single output's classes are called 0 and 1
		for class := range max(outputs, 2) {
			data.Classes = append(data.Classes, "Class "+strconv.Itoa(first+class))
		}
	}
	return data
}

// columns takes names that may be left out.
func columns(count int, names []string) []kind.Column {
	all := make([]kind.Column, count)
	for i, name := range names[:min(len(names), count)] {
		all[i].Name = name
	}
	return all
}

// classifies reports whether each target picks a class, and the network is meant to be read so.
// A sigmoid that is fitted to one input by squared error is taken for a curve.
func (d *Definition) classifies(task nn.Task) bool {
	for _, pattern := range task.Patterns {
		mixed := slices.ContainsFunc(pattern.Target, func(t float64) bool { return t != 0 && t != 1 })
		if mixed || len(pattern.Target) > 1 && floats.Sum(pattern.Target) != 1 {
			return false
		}
	}
	last := task.Network.Layers[len(task.Network.Layers)-1]
	byLoss := task.Loss.Softmax || task.Loss.SkipsSigmoid
	return byLoss || d.Network.Outcomes != nil || last.Activation.IsSigmoid() && task.Network.Inputs > 1
}
