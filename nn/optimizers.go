package nn

import "math"

// The optimizers, in the order of [Optimizers]. The first three are torch.optim.SGD.
const (
	GD Optimizer = iota
	Momentum
	Nesterov
	Adagrad
	RMSprop
	Adam
	AdamW
	Newton
)

// methods lists every optimizer's declaration. To add one, write its function below and list it last.
// It needs a constant above only if Go code is to name it.
func methods() []func() method {
	return []func() method{gd, momentum, nesterov, adagrad, rmsprop, adam, adamW, newton}
}

func gd() method {
	return method{
		OptimizerInfo: OptimizerInfo{
			Name:    "GD",
			Title:   "Gradient descent",
			Summary: "a step against the gradient",
			Rate:    DefaultRate{Model: 0.1},
			Races:   true,
		},
		memoryless: true,
		update: func(s *step, u *Update) {
			u.Step = -s.rate * u.Decayed
		},
		explain: func(s *step, r *rule) {
			r.add(TermStep, "Δ𝜃 = −$1 g", s.rate)
		},
	}
}

func momentum() method {
	// As in PyTorch, the gradient that starts the velocity is not dampened.
	gradientShare := func(s *step) float64 {
		if s.taken == 0 || s.Momentum == 0 {
			return 1
		}
		return 1 - s.Dampening
	}
	return method{
		OptimizerInfo: OptimizerInfo{
			Name:     "Momentum",
			Summary:  "keeps most of its speed",
			Uses:     UsesMomentum | UsesDampening,
			Defaults: Settings{Momentum: 0.9},
			Rate:     DefaultRate{Model: 0.03, GDDivisor: 4},
			Races:    true,
		},
		update: func(s *step, u *Update) {
			g := float64(gradientShare(s) * u.Decayed) // rounded here, on every processor
			u.New.Velocity = s.Momentum*u.Old.Velocity + g
			u.Step = -s.rate * u.New.Velocity
			u.Carried = -s.rate * s.Momentum * u.Old.Velocity
		},
		explain: func(s *step, r *rule) {
			r.velocity("m ← $1 m + $2 g", s.Momentum, gradientShare(s))
			r.add(TermStep, "Δ𝜃 = −$1 m", s.rate)
		},
	}
}

func nesterov() method {
	return method{
		OptimizerInfo: OptimizerInfo{
			Name:     "Nesterov",
			Summary:  "momentum that looks ahead",
			Uses:     UsesMomentum,
			Defaults: Settings{Momentum: 0.9},
			Rate:     DefaultRate{Model: 0.03, GDDivisor: 4},
			Races:    true,
		},
		update: func(s *step, u *Update) {
			g := u.Decayed
			u.New.Velocity = s.Momentum*u.Old.Velocity + g
			u.Step = -s.rate * (g + s.Momentum*u.New.Velocity)
			u.Carried = -s.rate * s.Momentum * s.Momentum * u.Old.Velocity
		},
		explain: func(s *step, r *rule) {
			r.velocity("m ← $1 m + g", s.Momentum)
			r.add(TermStep, "Δ𝜃 = −$1 (g + $2 m)", s.rate, s.Momentum)
		},
	}
}

func adagrad() method {
	return method{
		OptimizerInfo: OptimizerInfo{
			Name:     "Adagrad",
			Summary:  "slows along each axis as its gradients add up",
			Uses:     UsesRateDecay | UsesAccumulator | UsesEpsilon,
			Defaults: Settings{Epsilon: 1e-10},
			Rate:     DefaultRate{Model: 0.1, WidthDivisor: 40},
			Adaptive: true,
			Races:    true,
		},
		prepare: func(s *step) {
			s.rate /= 1 + float64(s.taken)*s.RateDecay
		},
		update: func(s *step, u *Update) {
			g := u.Decayed
			if s.taken == 0 {
				u.Old.Square = s.Accumulator
			}
			u.New.Square = u.Old.Square + g*g
			u.Scale = s.rate / (math.Sqrt(u.New.Square) + s.Epsilon)
			u.Step = -u.Scale * g
		},
		explain: func(s *step, r *rule) {
			r.square("v ← v + g^2")
			if s.RateDecay == 0 {
				r.add(TermScale, "s = $1 / (√v + $2)", s.rate, s.Epsilon)
			} else {
				r.add(TermScale, "s = $1 / (1 + $2×$3) / (√v + $4)",
					s.scheduledRate, float64(s.taken), s.RateDecay, s.Epsilon)
			}
			r.add(TermStep, "Δ𝜃 = −s g")
		},
	}
}

func rmsprop() method {
	return method{
		OptimizerInfo: OptimizerInfo{
			Name:     "RMSprop",
			Summary:  "scales each axis by its recent gradients",
			Uses:     UsesMomentum | UsesAlpha | UsesEpsilon,
			Defaults: Settings{Alpha: 0.99, Epsilon: 1e-8},
			Rate:     DefaultRate{Model: 0.003, WidthDivisor: 400},
			Adaptive: true,
			Races:    true,
		},
		update: func(s *step, u *Update) {
			g := u.Decayed
			u.New.Square = s.Alpha*u.Old.Square + (1-s.Alpha)*g*g
			root := math.Sqrt(u.New.Square) + s.Epsilon
			u.New.Velocity = s.Momentum*u.Old.Velocity + g/root
			u.Scale = s.rate / root
			u.Step = -s.rate * u.New.Velocity
			u.Carried = -s.rate * s.Momentum * u.Old.Velocity
		},
		explain: func(s *step, r *rule) {
			r.square("v ← $1 v + $2 g^2", s.Alpha, 1-s.Alpha)
			r.add(TermScale, "s = $1 / (√v + $2)", s.rate, s.Epsilon)
			if s.Momentum == 0 {
				r.add(TermStep, "Δ𝜃 = −s g")
				return
			}
			r.velocity("m ← $1 m + g / (√v + $2)", s.Momentum, s.Epsilon)
			r.add(TermStep, "Δ𝜃 = −$1 m", s.rate)
		},
	}
}

func adam() method {
	return method{
		OptimizerInfo: OptimizerInfo{
			Name:     "Adam",
			Summary:  "momentum and RMSprop together",
			Uses:     UsesBeta1 | UsesBeta2 | UsesEpsilon,
			Defaults: Settings{Beta1: 0.9, Beta2: 0.999, Epsilon: 1e-8},
			Rate:     DefaultRate{Model: 0.01, WidthDivisor: 200},
			Adaptive: true,
			Races:    true,
		},
		prepare: correctBias,
		update:  updateAdam,
		explain: explainAdam,
	}
}

func adamW() method {
	m := adam()
	m.Name = "AdamW"
	m.Summary = "Adam, with its weight decay kept apart"
	m.Defaults.WeightDecay = 0.01
	m.DecoupledDecay = true
	return m
}

func correctBias(s *step) {
	t := float64(s.taken + 1)
	s.correction = Memory{Velocity: 1 - math.Pow(s.Beta1, t), Square: 1 - math.Pow(s.Beta2, t)}
}

func updateAdam(s *step, u *Update) {
	g := u.Decayed
	u.New.Velocity = s.Beta1*u.Old.Velocity + (1-s.Beta1)*g
	u.New.Square = s.Beta2*u.Old.Square + (1-s.Beta2)*g*g
	u.Unbiased.Velocity = u.New.Velocity / s.correction.Velocity
	u.Unbiased.Square = u.New.Square / s.correction.Square
	u.Scale = s.rate / (math.Sqrt(u.Unbiased.Square) + s.Epsilon)
	u.Step = -u.Scale * u.Unbiased.Velocity
	u.Carried = -u.Scale * s.Beta1 * u.Old.Velocity / s.correction.Velocity
	if s.method.DecoupledDecay {
		u.Step -= s.rate * s.WeightDecay * u.Before
	}
}

func explainAdam(s *step, r *rule) {
	t := float64(s.taken + 1)
	r.velocity("m ← $1 m + $2 g", s.Beta1, 1-s.Beta1)
	r.square("v ← $1 v + $2 g^2", s.Beta2, 1-s.Beta2)
	r.add(TermUnbiasedVelocity, "m̂ = m / (1 − $1^$2)", s.Beta1, t)
	r.add(TermUnbiasedSquare, "v̂ = v / (1 − $1^$2)", s.Beta2, t)
	r.add(TermScale, "s = $1 / (√v̂ + $2)", s.rate, s.Epsilon)
	if s.method.DecoupledDecay && s.WeightDecay != 0 {
		r.add(TermStep, "Δ𝜃 = −s m̂ − $1×$2 𝜃", s.rate, s.WeightDecay)
	} else {
		r.add(TermStep, "Δ𝜃 = −s m̂")
	}
}
