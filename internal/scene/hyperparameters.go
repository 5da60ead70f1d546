package scene

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"errorscape/nn"
)

// Hyperparameter is a value that tunes a descent. Its key, flag, control and legend entry all come from this.
// The value is a number: that of a choice is its index, and that of a switch is 0 or 1.
type Hyperparameter struct {
	// Key is its name in a file. A flag has hyphens for the underscores.
	Key string
	// Name stands before the Symbol in the window, as in "Rate η".
	Name, Symbol, Meaning string
	Slider                Slider
	// Choices is nil unless it is a choice among words. Switch says that it is on or off.
	Choices []string
	Switch  bool
	// Needs names what a descent must have for it to act, beside the right optimizer. It may be empty.
	Needs string

	// needs is what an optimizer must use to have it. It is empty if all have it.
	needs nn.SettingSet
	check func(float64) error
	// acts, which may be nil, reports whether a descent has what Needs names.
	acts func(nn.Descent) bool
	// in locates it in a scene, and setting in a descent.
	in      accessor[Tuning, *float64]
	setting accessor[nn.Descent, float64]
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
	SpacingLogWhole          // whole numbers, in about equal ratios
)

// The keys of the hyperparameters that are not among an optimizer's [nn.Settings].
const (
	RateKey     = "rate"
	BatchKey    = "batch"
	SeedKey     = "seed"
	ShuffleKey  = "shuffle"
	NoiseKey    = "noise"
	ScheduleKey = "schedule"
	StepSizeKey = "step_size"
	GammaKey    = "gamma"
	WarmupKey   = "warmup"
)

// Hyperparameters lists them all, the rate first.
func Hyperparameters() []Hyperparameter {
	return slices.Concat(optimizerHyperparameters(), ScheduleHyperparameters(), chanceHyperparameters())
}

func optimizerHyperparameters() []Hyperparameter {
	smoothing := Slider{0, 0.9999, SpacingNearOne}
	size := Slider{1e-4, 10, SpacingLogOrZero}
	return []Hyperparameter{
		{
			Key: RateKey, Name: "Rate", Symbol: "η", Meaning: "the learning rate",
			Slider:  Slider{1e-5, 100, SpacingLog},
			check:   CheckRate,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.Rate }),
			setting: numeric(func(d *nn.Descent) *float64 { return &d.Rate }),
		},
		{
			Key: "momentum", Name: "Momentum", Symbol: "μ", Meaning: "the share of its velocity that a step keeps",
			Slider:  Slider{0, 0.99, SpacingNearOne},
			needs:   nn.UsesMomentum,
			check:   checkShare,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.Momentum }),
			setting: numeric(func(d *nn.Descent) *float64 { return &d.Momentum }),
		},
		{
			Key: "dampening", Name: "Dampening", Symbol: "τ",
			Meaning: "the share of a gradient that momentum leaves out",
			Slider:  Slider{0, 1, SpacingLinear},
			needs:   nn.UsesDampening,
			check:   checkShare,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.Dampening }),
			setting: numeric(func(d *nn.Descent) *float64 { return &d.Dampening }),
		},
		{
			Key: "lr_decay", Name: "Rate decay", Symbol: "d", Meaning: "how fast Adagrad's rate falls",
			Slider:  size,
			needs:   nn.UsesRateDecay,
			check:   checkSize,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.RateDecay }),
			setting: numeric(func(d *nn.Descent) *float64 { return &d.RateDecay }),
		},
		{
			Key: "initial_accumulator", Name: "First sum", Symbol: "v₀", Meaning: "Adagrad's first sum of squares",
			Slider:  size,
			needs:   nn.UsesAccumulator,
			check:   checkSize,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.Accumulator }),
			setting: numeric(func(d *nn.Descent) *float64 { return &d.Accumulator }),
		},
		{
			Key: "alpha", Name: "Smoothing", Symbol: "α", Meaning: "the smoothing of RMSprop's squares",
			Slider:  smoothing,
			needs:   nn.UsesAlpha,
			check:   checkSmoothing,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.Alpha }),
			setting: numeric(func(d *nn.Descent) *float64 { return &d.Alpha }),
		},
		{
			Key: "beta1", Name: "Smoothing", Symbol: "β₁", Meaning: "the smoothing of Adam's gradients",
			Slider:  smoothing,
			needs:   nn.UsesBeta1,
			check:   checkSmoothing,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.Beta1 }),
			setting: numeric(func(d *nn.Descent) *float64 { return &d.Beta1 }),
		},
		{
			Key: "beta2", Name: "Smoothing", Symbol: "β₂", Meaning: "the smoothing of Adam's squares",
			Slider:  smoothing,
			needs:   nn.UsesBeta2,
			check:   checkSmoothing,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.Beta2 }),
			setting: numeric(func(d *nn.Descent) *float64 { return &d.Beta2 }),
		},
		{
			Key: "eps", Name: "Stabiliser", Symbol: "ε", Meaning: "what keeps an adaptive step from dividing by 0",
			Slider:  Slider{1e-12, 1, SpacingLog},
			needs:   nn.UsesEpsilon,
			check:   checkPositive,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.Epsilon }),
			setting: numeric(func(d *nn.Descent) *float64 { return &d.Epsilon }),
		},
		{
			Key: "weight_decay", Name: "Weight decay", Symbol: "λ", Meaning: "the pull of the parameters towards 0",
			Slider:  size,
			check:   checkSize,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.WeightDecay }),
			setting: numeric(func(d *nn.Descent) *float64 { return &d.WeightDecay }),
		},
	}
}

// chanceHyperparameters are those that make a descent stochastic.
func chanceHyperparameters() []Hyperparameter {
	return []Hyperparameter{
		{
			Key: BatchKey, Name: "Batch", Symbol: "batch", Meaning: "the patterns that each step learns from; 0 is all",
			Slider:  Slider{1, 0, SpacingWhole},
			check:   checkWhole,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.Batch }),
			setting: numeric(func(d *nn.Descent) *int { return &d.Batch }),
		},
		{
			Key: ShuffleKey, Name: "Shuffle", Symbol: ShuffleKey,
			Meaning: "shuffle the patterns for each epoch; if not, batches take them in order",
			Switch:  true,
			Needs:   "batches",
			acts:    func(d nn.Descent) bool { return d.Batch > 0 },
			check:   checkShare,
			in:      optionalSwitch(func(t *Tuning) **bool { return &t.Shuffle }),
			setting: accessor[nn.Descent, float64]{
				get: func(d *nn.Descent) float64 { return SwitchValue(!d.InOrder) },
				set: func(d *nn.Descent, value float64) { d.InOrder = value == 0 },
			},
		},
		{
			Key: NoiseKey, Name: "Noise", Symbol: "σ",
			Meaning: "the standard deviation of Gaussian noise on each gradient",
			Slider:  Slider{1e-3, 100, SpacingLogOrZero},
			check:   checkSize,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.Noise }),
			setting: numeric(func(d *nn.Descent) *float64 { return &d.Noise }),
		},
		{
			Key: SeedKey, Name: "Seed", Symbol: "seed",
			Meaning: "what decides the batches, the noise, and a model's first weights and random directions",
			Slider:  Slider{0, 20, SpacingWhole},
			check:   checkWhole,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.Seed }),
			Needs:   "shuffled batches or noise",
			acts:    nn.Descent.Random,
			setting: numeric(func(d *nn.Descent) *uint64 { return &d.Seed }),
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

// Parse reads a valid value from a flag's argument.
func (h Hyperparameter) Parse(text string) (float64, error) {
	switch {
	case h.Choices != nil:
		text = strings.ToLower(text)
		return float64(slices.Index(h.Choices, text)), CheckChoice(text, h.Choices...)
	case h.Switch:
		on, err := strconv.ParseBool(text)
		return SwitchValue(on), err
	}
	value, err := ParseNumbers(text, ",", 1, "a number, such as 0.5")
	if err != nil {
		return 0, err
	}
	return value[0], h.check(value[0])
}

// In is the value that a tuning gives it, or nil.
func (h Hyperparameter) In(t Tuning) *float64 { return h.in.get(&t) }

// Put gives it a value in a tuning, or with nil takes that away.
func (h Hyperparameter) Put(t *Tuning, value *float64) { h.in.set(t, value) }

// Of is its value in a descent.
func (h Hyperparameter) Of(d nn.Descent) float64 { return h.setting.get(&d) }

// Apply gives it a valid value in a descent.
func (h Hyperparameter) Apply(d *nn.Descent, value float64) { h.setting.set(d, value) }

// Acts reports whether it makes any difference to a descent.
func (h Hyperparameter) Acts(d nn.Descent) bool {
	return h.Fits(d.Optimizer) && (h.acts == nil || h.acts(d))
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

func checkCount(v float64) error {
	within := v >= 1 && checkWhole(v) == nil
	return checkWithin(within, fmt.Sprintf("a whole number from 1 to %d", math.MaxInt32), v)
}
