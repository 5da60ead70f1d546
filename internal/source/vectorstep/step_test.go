package vectorstep_test

import (
	"math"
	"slices"
	"testing"

	"errorscape/internal/source/vectorstep"
	"errorscape/nn"
)

// ripples is Σ sin θ.
type ripples struct{}

func (r ripples) NewFunction() nn.Function { return r }

func (ripples) Loss([]float64) float64 { return 0 }

func (ripples) Gradient(gradient, params []float64) float64 {
	for i, value := range params {
		gradient[i] = math.Cos(value)
	}
	return 0
}

func endOf(d nn.Descent, a nn.Accelerator, start []float64) (end []float64) {
	d.RunWith(a, ripples{}, start, 6, func(params []float64, _ float64) { end = slices.Clone(params) })
	return end
}

func TestEveryRuleOfFirstOrderGivesItsOptimizersOwnSteps(t *testing.T) {
	t.Parallel()
	start, frozen := make([]float64, 40_003), make([]bool, 40_003)
	for i := range start {
		start[i], frozen[i] = math.Sin(float64(i)), i%7 == 3
	}
	for _, o := range nn.Optimizers() {
		if o.Info().SecondOrder {
			continue
		}
		tuned := nn.Descent{Optimizer: o, Rate: 0.02, Noise: 0.1, Frozen: frozen, Settings: nn.Settings{
			Momentum: 0.7, Dampening: 0.2, RateDecay: 0.3, Accumulator: 0.4, Alpha: 0.8, Beta1: 0.6, Beta2: 0.95,
			Epsilon: 1e-3, WeightDecay: 0.05,
		}}
		for _, d := range []nn.Descent{o.Descent(0.01), tuned} {
			if !vectorstep.On(1)(d.Rule(1), nn.Vectors{}) {
				t.Errorf("the rule of %v cannot be read: %v", o, d.Rule(1))
			}
			got := endOf(d, nn.Accelerator{Step: vectorstep.On(1)}, start)
			for i, want := range endOf(d, nn.Accelerator{}, start) {
				if !(math.Abs(got[i]-want) <= 1e-13) {
					t.Fatalf("%v takes parameter %d to %v, want %v", o, i, got[i], want)
				}
			}
			for _, cores := range []int{2, 7} {
				if !slices.Equal(got, endOf(d, nn.Accelerator{Step: vectorstep.On(cores)}, start)) {
					t.Errorf("%v differs on %d cores", o, cores)
				}
			}
		}
	}
}

func TestARuleThatCannotBeReadIsLeftAlone(t *testing.T) {
	t.Parallel()
	rules := [][]nn.Equation{nn.Newton.Descent(1).Rule(1)}
	for _, formula := range []nn.Formula{"𝜃 ← g", "𝜃 ← |g|", "𝜃 ← (g + g", "𝜃 ← g^3", "m ← g + g", "𝜃 ← g +", ""} {
		rules = append(rules, []nn.Equation{{Formula: formula, Gives: nn.TermAfter}})
	}
	for _, rule := range rules {
		v := nn.Vectors{Params: []float64{1}, Gradient: []float64{2}}
		if vectorstep.On(1)(rule, v) || v.Params[0] != 1 {
			t.Errorf("%v was worked out", rule)
		}
	}
}
