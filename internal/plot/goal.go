package plot

import (
	"math"
	"slices"

	"errorscape/nn"
)

// goal is what a descent minimises, as a function of the parameters that are free to move.
//
// Weight decay that is added to the gradient adds ½λθ² to the loss. AdamW's adds nothing, but it cancels a whole
// step at |θ| = 1/λ, so a parameter that is pressed against that bound is held there.
type goal struct {
	loss             nn.Function
	params, gradient []float64
	free             []int
	decay            float64
	bounded          bool
}

func newGoal(objective nn.Objective, d nn.Descent, params []float64) *goal {
	g := &goal{loss: objective.NewFunction(), params: slices.Clone(params), gradient: make([]float64, len(params))}
	if d.Optimizer.Info().DecoupledDecay {
		g.loss.Gradient(g.gradient, params)
	} else {
		g.decay = d.WeightDecay
	}
	for i, value := range params {
		switch {
		case !d.Trains(i):
		case value*g.gradient[i] < 0 && math.Abs(math.Abs(value)*d.WeightDecay-1) < 1e-3:
			g.bounded = true
		default:
			g.free = append(g.free, i)
		}
	}
	return g
}

func (g *goal) decayed() bool { return g.decay != 0 || g.bounded }

func (g *goal) freeOf(params []float64) (free []float64) {
	for _, i := range g.free {
		free = append(free, params[i])
	}
	return free
}

// set moves the free parameters, and returns what decay adds to the loss there.
func (g *goal) set(free []float64) (penalty float64) {
	for k, i := range g.free {
		g.params[i] = free[k]
		penalty += g.decay / 2 * free[k] * free[k]
	}
	return penalty
}

func (g *goal) Loss(free []float64) float64 {
	penalty := g.set(free)
	return g.loss.Loss(g.params) + penalty
}

func (g *goal) Gradient(gradient, free []float64) float64 {
	penalty := g.set(free)
	loss := g.loss.Gradient(g.gradient, g.params)
	for k, i := range g.free {
		gradient[k] = g.gradient[i] + g.decay*free[k]
	}
	return loss + penalty
}
