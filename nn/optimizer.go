package nn

import "math"

// Optimizer is an update rule, as torch.optim has it.
type Optimizer int

// The optimizers. The first three are torch.optim.SGD.
const (
	GD Optimizer = iota
	Momentum
	Nesterov
	Adagrad
	RMSprop
	Adam
	AdamW
)

// Optimizers lists every optimizer.
func Optimizers() []Optimizer {
	return []Optimizer{GD, Momentum, Nesterov, Adagrad, RMSprop, Adam, AdamW}
}

// String is the optimizer's name as it is usually printed.
func (o Optimizer) String() string {
	return [...]string{"GD", "Momentum", "Nesterov", "Adagrad", "RMSprop", "Adam", "AdamW"}[o]
}

// Adaptive reports whether the optimizer scales each parameter's step by that parameter's own gradients.
func (o Optimizer) Adaptive() bool { return o >= Adagrad }

// Settings is the hyperparameters besides the rate. An optimizer ignores those that are not its own.
type Settings struct {
	Momentum     float64 // Momentum, Nesterov and RMSprop
	Dampening    float64 // Momentum
	RateDecay    float64 // Adagrad
	Accumulator  float64 // Adagrad's first sum of squares
	Alpha        float64 // RMSprop
	Beta1, Beta2 float64 // Adam and AdamW
	Epsilon      float64 // the adaptive ones
	WeightDecay  float64 // all
}

// Descent uses the optimizer with torch.optim's defaults, and a momentum of 0.9 where its name promises one.
func (o Optimizer) Descent(rate float64) Descent {
	return Descent{Optimizer: o, Rate: rate, Settings: [...]Settings{
		GD:       {},
		Momentum: {Momentum: 0.9},
		Nesterov: {Momentum: 0.9},
		Adagrad:  {Epsilon: 1e-10},
		RMSprop:  {Alpha: 0.99, Epsilon: 1e-8},
		Adam:     {Beta1: 0.9, Beta2: 0.999, Epsilon: 1e-8},
		AdamW:    {Beta1: 0.9, Beta2: 0.999, Epsilon: 1e-8, WeightDecay: 0.01},
	}[o]}
}

// Memory is what an optimizer keeps of one parameter's gradients.
type Memory struct {
	// Velocity is the momentum buffer, or Adam's first moment.
	Velocity float64
	// Square is the sum or the running mean of their squares.
	Square float64
}

// Update is one step of one parameter, with all its working.
type Update struct {
	Before, Step, After float64
	// Gradient is the loss's own, and Decayed has any weight decay added.
	Gradient, Decayed float64
	Old, New          Memory
	// Unbiased is New with Adam's correction for its start at zero.
	Unbiased Memory
	// Scale is the rate, divided by the root of the squares if the optimizer is adaptive.
	Scale float64
	// Carried is the part of Step that comes from earlier gradients.
	Carried float64
}

// schedule is what all parameters share in one step.
type schedule struct {
	first bool
	rate  float64
	// filled is how far Adam's moments have come from zero.
	filled Memory
}

func (d *Descent) schedule(taken int) schedule {
	s := schedule{first: taken == 0, rate: d.Rate}
	switch t := float64(taken); d.Optimizer {
	case Adagrad:
		s.rate /= 1 + t*d.RateDecay
	case Adam, AdamW:
		s.filled = Memory{1 - math.Pow(d.Beta1, t+1), 1 - math.Pow(d.Beta2, t+1)}
	}
	return s
}

// update works out the rest of u from Before, Gradient and Old.
func (d *Descent) update(u *Update, s *schedule) {
	g := u.Gradient
	if d.Optimizer != AdamW {
		g += d.WeightDecay * u.Before
	}
	u.Decayed, u.Scale = g, s.rate
	switch d.Optimizer {
	case GD:
		u.Step = -s.rate * g
	case Momentum:
		if !s.first && d.Momentum != 0 {
			g *= 1 - d.Dampening
		}
		u.New.Velocity = d.Momentum*u.Old.Velocity + g
		u.Step, u.Carried = -s.rate*u.New.Velocity, -s.rate*d.Momentum*u.Old.Velocity
	case Nesterov:
		u.New.Velocity = d.Momentum*u.Old.Velocity + g
		u.Step, u.Carried = -s.rate*(g+d.Momentum*u.New.Velocity), -s.rate*d.Momentum*d.Momentum*u.Old.Velocity
	case Adagrad:
		if s.first {
			u.Old.Square = d.Accumulator
		}
		u.New.Square = u.Old.Square + g*g
		u.Scale /= math.Sqrt(u.New.Square) + d.Epsilon
		u.Step = -u.Scale * g
	case RMSprop:
		u.New.Square = d.Alpha*u.Old.Square + (1-d.Alpha)*g*g
		root := math.Sqrt(u.New.Square) + d.Epsilon
		u.New.Velocity, u.Scale = d.Momentum*u.Old.Velocity+g/root, s.rate/root
		u.Step, u.Carried = -s.rate*u.New.Velocity, -s.rate*d.Momentum*u.Old.Velocity
	case Adam, AdamW:
		u.New = Memory{d.Beta1*u.Old.Velocity + (1-d.Beta1)*g, d.Beta2*u.Old.Square + (1-d.Beta2)*g*g}
		u.Unbiased = Memory{u.New.Velocity / s.filled.Velocity, u.New.Square / s.filled.Square}
		u.Scale /= math.Sqrt(u.Unbiased.Square) + d.Epsilon
		u.Step, u.Carried = -u.Scale*u.Unbiased.Velocity, -u.Scale*d.Beta1*u.Old.Velocity/s.filled.Velocity
		if d.Optimizer == AdamW {
			u.Step -= s.rate * d.WeightDecay * u.Before
		}
	}
	u.After = u.Before + u.Step
}
