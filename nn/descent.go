package nn

import (
	"math"
	"slices"
)

// Descent is plain gradient descent. Each step uses all patterns together.
type Descent struct {
	Rate float64
	// Frozen marks the parameters that keep their value. Nil freezes none.
	Frozen []bool
}

// Stop is the reason why a run ended.
type Stop int

const (
	// Completed means that every step was taken.
	Completed Stop = iota
	// Diverged means that the loss or a parameter stopped being finite.
	Diverged
)

// Run takes steps from start. It calls visit with the start and after each
// step, for as long as all is finite; params is valid only during the call.
func (d Descent) Run(t Task, start []float64, steps int, visit func(params []float64, loss float64)) Stop {
	evaluator := NewEvaluator(t)
	params, gradient := slices.Clone(start), make([]float64, len(start))
	for range steps + 1 {
		loss := evaluator.Gradient(gradient, params)
		if notFinite(loss) || slices.ContainsFunc(params, notFinite) {
			return Diverged
		}
		visit(params, loss)
		d.step(params, gradient)
	}
	return Completed
}

// Trains reports whether a step may change the parameter at index.
func (d Descent) Trains(index int) bool { return d.Frozen == nil || !d.Frozen[index] }

func (d Descent) step(params, gradient []float64) {
	for i, g := range gradient {
		if d.Trains(i) {
			params[i] -= d.Rate * g
		}
	}
}

func notFinite(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }
