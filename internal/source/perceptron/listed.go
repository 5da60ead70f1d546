package perceptron

import (
	"slices"

	"github.com/maruel/natural"

	"errorscape/internal/files/datafile"
	"errorscape/internal/scene"
	"errorscape/internal/source/perceptron/checkpoint"
)

// WithCheckpoints adds files or folders that a shell has listed, and sorts them as a pattern would.
func WithCheckpoints(m scene.Model, more []string) scene.Model {
	if more == nil {
		return m
	}
	names := slices.Concat(m.Weights, more)
	if slices.ContainsFunc(names, datafile.IsTensors) {
		m.Weights = nil
		m.Runs = checkpoint.SortIntoRuns(names)
	} else {
		m.Weights = slices.SortedFunc(slices.Values(names), natural.Compare) // a shell puts 10 before 2
	}
	return m
}
