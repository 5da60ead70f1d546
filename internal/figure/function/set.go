package function

import (
	"errorscape/internal/parallel"
	"errorscape/internal/source/slice"
	"errorscape/nn"
)

// budget is the multiplications that the map, or the scores of one set, may take in a frame.
const budget = 1e8

// set is the training patterns, or the test patterns. The zero value is empty.
type set struct {
	count int
	// drawn and scored are all of them, or samples if they are too many.
	drawn  []nn.Pattern
	scored *slice.Rows
}

// cost is about how many multiplications take as long as one pass through a network.
func cost(network nn.Network) int {
	const perActivation = 16
	total := network.Size()
	for _, layer := range network.Layers {
		total += perActivation * layer.Units
	}
	return total
}

func newSet(task nn.Task, mostDrawn int) set {
	const fewestScored = 200
	count := len(task.Patterns)
	if count == 0 {
		return set{}
	}
	s := set{count: count, drawn: sample(task.Patterns, mostDrawn)}
	scale := task.Scale()
	task.Patterns = sample(task.Patterns, max(budget/cost(task.Network), fewestScored))
	scale *= float64(count) / float64(len(task.Patterns)) // so that a sum stands for that of all
	task.Loss.Scale = func(_, _ int) float64 { return scale }
	s.scored = slice.Pack(task)
	return s
}

// estimated reports whether the scores are those of a sample.
func (s set) estimated() bool { return s.count > 0 && len(s.scored.Patterns) < s.count }

// score is how well some weights do on a set. A regression has no accuracy.
type score struct{ loss, accuracy float64 }

func (s set) score(params []float64, classifies bool) (result score) {
	if s.count == 0 {
		return result
	}
	result.loss = measure(s.scored, params)
	if classifies {
		result.accuracy = 1 - measure(s.scored.Measuring(s.scored.Loss.ErrorRate()), params)
	}
	return result
}

// measure is exact where that costs next to nothing.
func measure(rows *slice.Rows, params []float64) float64 {
	const mostExact = 2e4
	if len(rows.Patterns)*rows.Network.Size() <= mostExact {
		return rows.Exact(params)
	}
	return rows.LossAt(params, parallel.All())
}
