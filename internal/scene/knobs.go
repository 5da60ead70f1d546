package scene

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"errorscape/nn"
)

// Knob is a hyperparameter, under the name that files, flags and the window share.
type Knob struct {
	// Key is its name in a file. A flag has hyphens for the underscores.
	Key, Symbol, Meaning string
	// Only is the optimizers that have it, unless all do.
	Only []nn.Optimizer

	check func(float64) error
	in    func(*Tuning) **float64
	get   func(*nn.Descent) float64
	set   func(*nn.Descent, float64)
}

// The keys of the knobs that are not an optimizer's own.
const (
	RateKey  = "rate"
	BatchKey = "batch"
	SeedKey  = "seed"
)

// Knobs lists every hyperparameter, the rate first.
func Knobs() []Knob {
	number := func(key, symbol, meaning string, check func(float64) error, in func(*Tuning) **float64, of func(*nn.Descent) *float64, only ...nn.Optimizer) Knob {
		return Knob{key, symbol, meaning, only, check, in, func(d *nn.Descent) float64 { return *of(d) }, func(d *nn.Descent, v float64) { *of(d) = v }}
	}
	return []Knob{
		number(RateKey, "η", "the learning rate", CheckRate, func(t *Tuning) **float64 { return &t.Rate }, func(d *nn.Descent) *float64 { return &d.Rate }),
		number("momentum", "μ", "the share of its velocity that a step keeps", checkShare, func(t *Tuning) **float64 { return &t.Momentum },
			func(d *nn.Descent) *float64 { return &d.Momentum }, nn.Momentum, nn.Nesterov, nn.RMSprop),
		number("dampening", "τ", "the share of a gradient that momentum leaves out", checkShare, func(t *Tuning) **float64 { return &t.Dampening },
			func(d *nn.Descent) *float64 { return &d.Dampening }, nn.Momentum),
		number("lr_decay", "d", "how fast Adagrad's rate falls", checkSize, func(t *Tuning) **float64 { return &t.RateDecay },
			func(d *nn.Descent) *float64 { return &d.RateDecay }, nn.Adagrad),
		number("initial_accumulator", "v₀", "Adagrad's first sum of squares", checkSize, func(t *Tuning) **float64 { return &t.Accumulator },
			func(d *nn.Descent) *float64 { return &d.Accumulator }, nn.Adagrad),
		number("alpha", "α", "the smoothing of RMSprop's squares", checkSmoothing, func(t *Tuning) **float64 { return &t.Alpha },
			func(d *nn.Descent) *float64 { return &d.Alpha }, nn.RMSprop),
		number("beta1", "β₁", "the smoothing of Adam's gradients", checkSmoothing, func(t *Tuning) **float64 { return &t.Beta1 },
			func(d *nn.Descent) *float64 { return &d.Beta1 }, nn.Adam, nn.AdamW),
		number("beta2", "β₂", "the smoothing of Adam's squares", checkSmoothing, func(t *Tuning) **float64 { return &t.Beta2 },
			func(d *nn.Descent) *float64 { return &d.Beta2 }, nn.Adam, nn.AdamW),
		number("eps", "ε", "what keeps an adaptive step from dividing by 0", checkPositive, func(t *Tuning) **float64 { return &t.Epsilon },
			func(d *nn.Descent) *float64 { return &d.Epsilon }, nn.Adagrad, nn.RMSprop, nn.Adam, nn.AdamW),
		number("weight_decay", "λ", "the pull of the parameters towards 0", checkSize, func(t *Tuning) **float64 { return &t.WeightDecay },
			func(d *nn.Descent) *float64 { return &d.WeightDecay }),
		{
			BatchKey, "batch", "the patterns that each step learns from; 0 is all", nil, checkWhole, func(t *Tuning) **float64 { return &t.Batch },
			func(d *nn.Descent) float64 { return float64(d.Batch) }, func(d *nn.Descent, v float64) { d.Batch = int(v) },
		},
		{
			SeedKey, "seed", "what decides the batches, and a model's first weights and random directions", nil, checkWhole, func(t *Tuning) **float64 { return &t.Seed },
			func(d *nn.Descent) float64 { return float64(d.Seed) }, func(d *nn.Descent, v float64) { d.Seed = uint64(v) },
		},
	}
}

// Check accepts a value for the knob.
func (k Knob) Check(value float64) error { return k.check(value) }

// Of is the knob's value in a descent.
func (k Knob) Of(d nn.Descent) float64 { return k.get(&d) }

// Fits reports whether an optimizer has the knob.
func (k Knob) Fits(o nn.Optimizer) bool { return k.Only == nil || slices.Contains(k.Only, o) }

// CheckUse refuses a knob that would do nothing to any of these paths.
func (s Scene) CheckUse(k Knob, paths ...Path) error {
	if k.Key == BatchKey && s.HasFunction() {
		return fmt.Errorf("%s has no patterns to make a %s of", s.Kind(), k.Key)
	}
	if len(paths) == 0 || slices.ContainsFunc(paths, func(p Path) bool { return k.Fits(s.optimizerOf(p)) }) {
		return nil
	}
	return fmt.Errorf("the optimizer %s has no such setting; choose one that has: %s", NameOf(s.optimizerOf(paths[0])), strings.Join(namesOf(k.Only), ", "))
}

func checkWithin(within bool, expected string, value float64) error {
	if !within {
		return fmt.Errorf("expected %s, found %v", expected, value)
	}
	return nil
}

func checkShare(v float64) error { return checkWithin(v >= 0 && v <= 1, "a number from 0 to 1", v) }

func checkSmoothing(v float64) error {
	return checkWithin(v >= 0 && v < 1, "a number from 0 to just under 1", v)
}

func checkSize(v float64) error {
	return checkWithin(v >= 0 && v <= maxMagnitude, fmt.Sprintf("a number from 0 to %g", maxMagnitude), v)
}

func checkPositive(v float64) error {
	return checkWithin(v > 0 && v <= maxMagnitude, fmt.Sprintf("a number above 0 and up to %g", maxMagnitude), v)
}

func checkWhole(v float64) error {
	return checkWithin(v >= 0 && v <= math.MaxInt32 && v == math.Trunc(v), fmt.Sprintf("a whole number from 0 to %d", math.MaxInt32), v)
}
