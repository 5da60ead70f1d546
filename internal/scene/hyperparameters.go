package scene

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"errorscape/nn"
)

// Hyperparameter is a number that tunes a descent. Its key, flag, slider and legend entry all come from this.
type Hyperparameter struct {
	// Key is its name in a file. A flag has hyphens for the underscores.
	Key string
	// Name stands before the Symbol in the window, as in "Rate η".
	Name, Symbol, Meaning string
	Slider                Slider

	// needs is what an optimizer must use to have it. It is empty if all have it.
	needs nn.SettingSet
	check func(float64) error
	// in locates it in a scene. setting locates it in a descent, unless it is a whole number there.
	in      func(*Tuning) **float64
	setting func(*nn.Descent) *float64
}

// Slider is the range that the window offers. Any valid value can still be typed.
type Slider struct {
	// High is 0 for a batch, whose largest size is the number of patterns.
	Low, High float64
	Spacing   Spacing
}

// Spacing is how a slider's values are spread along it.
type Spacing int

// The spacings.
const (
	SpacingLinear    Spacing = iota
	SpacingLog               // equal ratios
	SpacingLogOrZero         // equal ratios, with 0 at the low end
	SpacingNearOne           // equal ratios of the distance from 1
	SpacingWhole             // whole numbers
)

// The keys of the hyperparameters that are not among an optimizer's [nn.Settings].
const (
	RateKey  = "rate"
	BatchKey = "batch"
	SeedKey  = "seed"
)

// Hyperparameters lists them all, the rate first.
func Hyperparameters() []Hyperparameter {
	smoothing := Slider{0, 0.9999, SpacingNearOne}
	size := Slider{1e-4, 10, SpacingLogOrZero}
	return []Hyperparameter{
		{
			Key: RateKey, Name: "Rate", Symbol: "η", Meaning: "the learning rate",
			Slider:  Slider{1e-5, 100, SpacingLog},
			check:   CheckRate,
			in:      func(t *Tuning) **float64 { return &t.Rate },
			setting: func(d *nn.Descent) *float64 { return &d.Rate },
		},
		{
			Key: "momentum", Name: "Momentum", Symbol: "μ", Meaning: "the share of its velocity that a step keeps",
			Slider:  Slider{0, 0.99, SpacingNearOne},
			needs:   nn.UsesMomentum,
			check:   checkShare,
			in:      func(t *Tuning) **float64 { return &t.Momentum },
			setting: func(d *nn.Descent) *float64 { return &d.Momentum },
		},
		{
			Key: "dampening", Name: "Dampening", Symbol: "τ",
			Meaning: "the share of a gradient that momentum leaves out",
			Slider:  Slider{0, 1, SpacingLinear},
			needs:   nn.UsesDampening,
			check:   checkShare,
			in:      func(t *Tuning) **float64 { return &t.Dampening },
			setting: func(d *nn.Descent) *float64 { return &d.Dampening },
		},
		{
			Key: "lr_decay", Name: "Rate decay", Symbol: "d", Meaning: "how fast Adagrad's rate falls",
			Slider:  size,
			needs:   nn.UsesRateDecay,
			check:   checkSize,
			in:      func(t *Tuning) **float64 { return &t.RateDecay },
			setting: func(d *nn.Descent) *float64 { return &d.RateDecay },
		},
		{
			Key: "initial_accumulator", Name: "First sum", Symbol: "v₀", Meaning: "Adagrad's first sum of squares",
			Slider:  size,
			needs:   nn.UsesAccumulator,
			check:   checkSize,
			in:      func(t *Tuning) **float64 { return &t.Accumulator },
			setting: func(d *nn.Descent) *float64 { return &d.Accumulator },
		},
		{
			Key: "alpha", Name: "Smoothing", Symbol: "α", Meaning: "the smoothing of RMSprop's squares",
			Slider:  smoothing,
			needs:   nn.UsesAlpha,
			check:   checkSmoothing,
			in:      func(t *Tuning) **float64 { return &t.Alpha },
			setting: func(d *nn.Descent) *float64 { return &d.Alpha },
		},
		{
			Key: "beta1", Name: "Smoothing", Symbol: "β₁", Meaning: "the smoothing of Adam's gradients",
			Slider:  smoothing,
			needs:   nn.UsesBeta1,
			check:   checkSmoothing,
			in:      func(t *Tuning) **float64 { return &t.Beta1 },
			setting: func(d *nn.Descent) *float64 { return &d.Beta1 },
		},
		{
			Key: "beta2", Name: "Smoothing", Symbol: "β₂", Meaning: "the smoothing of Adam's squares",
			Slider:  smoothing,
			needs:   nn.UsesBeta2,
			check:   checkSmoothing,
			in:      func(t *Tuning) **float64 { return &t.Beta2 },
			setting: func(d *nn.Descent) *float64 { return &d.Beta2 },
		},
		{
			Key: "eps", Name: "Stabiliser", Symbol: "ε", Meaning: "what keeps an adaptive step from dividing by 0",
			Slider:  Slider{1e-12, 1, SpacingLog},
			needs:   nn.UsesEpsilon,
			check:   checkPositive,
			in:      func(t *Tuning) **float64 { return &t.Epsilon },
			setting: func(d *nn.Descent) *float64 { return &d.Epsilon },
		},
		{
			Key: "weight_decay", Name: "Weight decay", Symbol: "λ", Meaning: "the pull of the parameters towards 0",
			Slider:  size,
			check:   checkSize,
			in:      func(t *Tuning) **float64 { return &t.WeightDecay },
			setting: func(d *nn.Descent) *float64 { return &d.WeightDecay },
		},
		{
			Key: BatchKey, Name: "Batch", Symbol: "batch", Meaning: "the patterns that each step learns from; 0 is all",
			Slider: Slider{1, 0, SpacingWhole},
			check:  checkWhole,
			in:     func(t *Tuning) **float64 { return &t.Batch },
		},
		{
			Key: SeedKey, Name: "Seed", Symbol: "seed",
			Meaning: "what decides the batches, and a model's first weights and random directions",
			Slider:  Slider{0, 20, SpacingWhole},
			check:   checkWhole,
			in:      func(t *Tuning) **float64 { return &t.Seed },
		},
	}
}

// HyperparameterNamed finds the one with a key, which must exist.
func HyperparameterNamed(key string) Hyperparameter {
	all := Hyperparameters()
	return all[slices.IndexFunc(all, func(h Hyperparameter) bool { return h.Key == key })]
}

// Check accepts a valid value.
func (h Hyperparameter) Check(value float64) error { return h.check(value) }

// In is the value that a tuning gives it, or nil.
func (h Hyperparameter) In(t Tuning) *float64 { return *h.in(&t) }

// Put gives it a value in a tuning, or with nil takes that away.
func (h Hyperparameter) Put(t *Tuning, value *float64) { *h.in(t) = value }

// Of is its value in a descent.
func (h Hyperparameter) Of(d nn.Descent) float64 {
	switch h.Key {
	case BatchKey:
		return float64(d.Batch)
	case SeedKey:
		return float64(d.Seed)
	}
	return *h.setting(&d)
}

// Apply gives it a valid value in a descent.
func (h Hyperparameter) Apply(d *nn.Descent, value float64) {
	switch h.Key {
	case BatchKey:
		d.Batch = int(value)
	case SeedKey:
		d.Seed = uint64(value)
	default:
		*h.setting(d) = value
	}
}

// Universal reports whether every optimizer has it.
func (h Hyperparameter) Universal() bool { return h.needs == 0 }

// Fits reports whether an optimizer has it.
func (h Hyperparameter) Fits(o nn.Optimizer) bool { return o.Info().Uses.Has(h.needs) }

// Optimizers lists those that have it.
func (h Hyperparameter) Optimizers() []nn.Optimizer {
	return slices.DeleteFunc(nn.Optimizers(), func(o nn.Optimizer) bool { return !h.Fits(o) })
}

// CheckFits refuses a hyperparameter that none of some optimizers has. With no optimizers it accepts any.
func (h Hyperparameter) CheckFits(optimizers ...nn.Optimizer) error {
	if len(optimizers) == 0 || slices.ContainsFunc(optimizers, h.Fits) {
		return nil
	}
	var others []string
	for _, o := range h.Optimizers() {
		others = append(others, NameOf(o))
	}
	return fmt.Errorf("the optimizer %s has no such setting; choose one that has: %s",
		NameOf(optimizers[0]), strings.Join(others, ", "))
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
	within := v >= 0 && v <= math.MaxInt32 && v == math.Trunc(v)
	return checkWithin(within, fmt.Sprintf("a whole number from 0 to %d", math.MaxInt32), v)
}
