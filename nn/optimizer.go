package nn

import "slices"

// Optimizer is an update rule, as torch.optim has it.
type Optimizer int

// Optimizers lists every optimizer.
func Optimizers() []Optimizer {
	all := make([]Optimizer, len(methods()))
	for i := range all {
		all[i] = Optimizer(i)
	}
	return all
}

// RaceOptimizers lists the optimizers that a race of "all" compares.
func RaceOptimizers() []Optimizer {
	return slices.DeleteFunc(Optimizers(), func(o Optimizer) bool { return !o.Info().Races })
}

// OptimizerInfo describes an optimizer.
type OptimizerInfo struct {
	// Name is as it is usually printed, and Title spells out one that is an abbreviation.
	Name, Title string
	// Summary is a phrase that sets it apart from the others.
	Summary string
	// Uses is the settings that it reads, besides the weight decay.
	Uses SettingSet
	// Defaults are as in torch.optim, with a momentum of 0.9 where the name promises one.
	Defaults Settings
	Rate     DefaultRate
	// Adaptive says that it scales each parameter's step by that parameter's own gradients.
	Adaptive bool
	// DecoupledDecay says that its weight decay shrinks the parameters, and is not added to the gradient.
	DecoupledDecay bool
	// SecondOrder says that it steps by the Hessian too, and so needs a [SecondOrder] function.
	SecondOrder bool
	// Races says that it is among the [RaceOptimizers].
	Races bool
}

// DefaultRate says how to choose a learning rate when none is given.
type DefaultRate struct {
	// Model is the rate for training a whole model on data.
	Model float64
	// On a plotted surface the rate is plain descent's ÷ GDDivisor, or the plot's width ÷ WidthDivisor. The second
	// suits an optimizer whose steps are about as long as its rate. With neither, the surface's curvature decides.
	GDDivisor, WidthDivisor float64
	// Everywhere says that Model is the rate on a plotted surface too.
	Everywhere bool
}

// Info describes the optimizer.
func (o Optimizer) Info() OptimizerInfo { return o.method().OptimizerInfo }

// String is the optimizer's name as it is usually printed.
func (o Optimizer) String() string { return o.Info().Name }

// Adaptive reports whether the optimizer scales each parameter's step by that parameter's own gradients.
func (o Optimizer) Adaptive() bool { return o.Info().Adaptive }

// Descent uses the optimizer with its default settings.
func (o Optimizer) Descent(rate float64) Descent {
	return Descent{Optimizer: o, Rate: rate, Settings: o.Info().Defaults}
}

// Settings is the hyperparameters besides the rate. An optimizer ignores those that it does not use.
type Settings struct {
	Momentum     float64 // the share of its velocity that a step keeps
	Dampening    float64 // the share of a gradient that the velocity leaves out
	RateDecay    float64 // how fast the rate falls with the steps taken
	Accumulator  float64 // the first sum of squares
	Alpha        float64 // the smoothing of the mean square
	Beta1, Beta2 float64 // the smoothing of the first and second moments
	Epsilon      float64 // added to a divisor that may be 0
	WeightDecay  float64 // the pull towards 0, which every optimizer has
}

// SettingSet is a set of the fields of [Settings].
type SettingSet uint

// The sets of one setting each.
const (
	UsesMomentum SettingSet = 1 << iota
	UsesDampening
	UsesRateDecay
	UsesAccumulator
	UsesAlpha
	UsesBeta1
	UsesBeta2
	UsesEpsilon
)

// Has reports whether the set includes all of another.
func (s SettingSet) Has(other SettingSet) bool { return s&other == other }

// Memory is what an optimizer keeps of one parameter's gradients. Both numbers start at 0.
type Memory struct {
	// Velocity is the momentum buffer, or Adam's first moment.
	Velocity float64
	// Square is the sum or the running mean of their squares.
	Square float64
}

// Update is one step of one parameter, with all its working.
type Update struct {
	Before, Step, After float64
	// Gradient is the loss's own, and Decayed has the Noise and any weight decay added.
	Gradient, Decayed float64
	Old, New          Memory
	// Unbiased is New with Adam's correction for its start at zero.
	Unbiased Memory
	// Scale is the rate, divided by the root of the squares if the optimizer is adaptive.
	Scale float64
	// Carried is the part of Step that comes from earlier gradients.
	Carried float64
	// Noise is what was drawn to add to the gradient.
	Noise float64
	// Solved is this parameter's part of H⁻¹g, for an optimizer of second order. It is NaN if H has no inverse.
	Solved float64
}

// method is an optimizer's description and its code.
type method struct {
	OptimizerInfo
	// memoryless says that update uses no [Memory], so that a run need keep none.
	memoryless bool
	// prepare, which may be nil, works out what all parameters share in a step.
	prepare func(s *step)
	// update sets u.Step from u.Decayed and u.Old, and records its working in u.
	// It must set the same fields on every call, since u is used again. One that is not adaptive leaves u.Scale.
	update func(s *step, u *Update)
	// explain writes update as equations, of which the last gives TermStep.
	explain func(s *step, r *rule)
}

func (o Optimizer) method() method {
	m := methods()[o]()
	if m.Title == "" {
		m.Title = m.Name
	}
	return m
}

// step is what all parameters share in one step.
type step struct {
	Settings
	method method
	// taken counts the steps before this one.
	taken int
	// rate is the rate of this step. It comes from initialRate, by way of scheduledRate.
	rate, scheduledRate, initialRate float64
	schedule                         Schedule
	// coupledDecay is the weight decay that is added to the gradient.
	coupledDecay float64
	// correction divides a moment to take away the bias of its start at zero.
	correction Memory
}

func (d Descent) newStep() step {
	s := step{Settings: d.Settings, method: d.Optimizer.method(), initialRate: d.Rate, schedule: d.Schedule}
	if !s.method.DecoupledDecay {
		s.coupledDecay = d.WeightDecay
	}
	return s
}

// begin readies the step that follows so many.
func (s *step) begin(taken int) {
	s.taken = taken
	s.scheduledRate = s.initialRate * s.schedule.Factor(taken)
	s.rate = s.scheduledRate
	if s.method.prepare != nil {
		s.method.prepare(s)
	}
}
