package perceptron

import (
	"fmt"
	"strconv"
	"strings"

	"errorscape/internal/plural"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
)

// Summary implements [kind.Summarised].
func (d *Definition) Summary() kind.Summary {
	m := d.Files.Model
	return kind.Summary{
		Data:         d.Model.DataName(),
		Assumed:      m.Assumed,
		Shape:        scene.Shape(m.Network),
		Architecture: m.Architecture(),
		Standardised: m.Standardised,
		Layers:       len(m.Layers),
		Parameters:   m.Network.Size(),
		Classes:      m.Classes,
		Checkpoints:  len(m.Checkpoints),
		Runs:         len(m.Runs),
		Models:       len(d.Files.found.Models),
		Rows:         len(m.Patterns),
		Incomplete:   m.Incomplete,
	}
}

// Assumptions says how the data was read, and where the weights come from.
func (d *Definition) Assumptions() []string {
	m, lines := d.Files.Model, d.dataAssumptions()
	network := scene.Shape(m.Network) + " network"
	if len(m.Layers) > 1 {
		network += " with " + m.Network.Layers[0].Activation.Name
	}
	if len(d.Files.Runs) == 0 {
		steps := plural.Count(d.Training.Steps, "step")
		return append(lines, fmt.Sprintf("Training a %s from seed %d, for %s.", network, d.Seed(), steps))
	}

	var layers []string
	for _, layer := range m.Layers {
		layers = append(layers, strconv.Quote(layer.WeightName()))
	}
	network += ", of " + strings.Join(layers, ", ")
	if m.Layout != "" {
		network += " (" + m.Layout + ")"
	}
	runs := scene.WithShortNames([]scene.Scene{{Model: scene.Model{Runs: d.Files.Runs}}})[0].Model.Runs
	if len(runs) == 1 {
		return append(lines, fmt.Sprintf("%s: a %s.", describeCheckpoints(runs[0]), network))
	}
	if d.Model.ComparesModels() {
		var ends []string
		for _, run := range runs {
			ends = append(ends, run.Weights[len(run.Weights)-1])
		}
		return append(lines, fmt.Sprintf("%s: each a %s.", scene.Listed(ends, "and"), network))
	}
	for _, run := range runs {
		lines = append(lines, fmt.Sprintf("Run %s: %s.", run.Name, describeCheckpoints(run)))
	}
	return append(lines, fmt.Sprintf("%d runs of a %s.", len(runs), network))
}

func (d *Definition) dataAssumptions() []string {
	m := d.Files.Model
	lines := []string{fmt.Sprintf("%s: %s.", d.Model.DataName(), m.Assumed)}
	if d.Model.Test != "" {
		lines = append(lines, fmt.Sprintf("%s: %s.", d.Model.TestName(), m.Test.Assumed))
	}
	return lines
}

func describeCheckpoints(run scene.Run) string {
	name := func(i int) string { return strings.TrimPrefix(run.Weights[i], run.Name+"/") }
	count := len(run.Weights)
	if count == 1 {
		return name(0)
	}
	return fmt.Sprintf("%d checkpoints, from %s to %s", count, name(0), name(count-1))
}
