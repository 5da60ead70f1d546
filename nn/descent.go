package nn

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Objective is something to descend: a [Task], or any other loss with a gradient.
type Objective interface {
	// NewFunction returns the loss for one goroutine to use.
	NewFunction() Function
}

// Function computes a loss.
type Function interface {
	Loss(params []float64) float64
	// Gradient writes ∂L/∂params into gradient, and returns the loss.
	Gradient(gradient, params []float64) float64
}

// Descent is a way to train. With only a Rate it is plain gradient descent; [Optimizer.Descent] makes the others.
type Descent struct {
	Optimizer Optimizer
	Rate      float64
	Settings
	// Batch is how many of a task's patterns each step learns from, or 0 for all. They
	// are shuffled from Seed for each epoch, and an epoch's last batch may be smaller.
	Batch int
	Seed  uint64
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

// Run takes steps from start. It calls visit with the start and after each step, for as long
// as all is finite. The loss is that of all patterns, and params is valid only during the call.
func (d Descent) Run(o Objective, start []float64, steps int, visit func(params []float64, loss float64)) Stop {
	return d.newStepper(o, start).run(steps, visit)
}

// Trains reports whether a step may change the parameter at index.
func (d Descent) Trains(index int) bool { return d.Frozen == nil || !d.Frozen[index] }

// Plain reports whether each step is just the rate times the whole gradient.
func (d Descent) Plain() bool { return d.Optimizer == GD && d.WeightDecay == 0 && d.Batch == 0 }

// stepper is a run under way.
type stepper struct {
	Descent
	function Function
	// state is the parameters, and for all but plain descent their velocities and squares after them.
	state, params, gradient []float64
	taken                   int
	deck                    *deck
}

func (d Descent) newStepper(o Objective, start []float64) *stepper {
	s := &stepper{Descent: d, function: o.NewFunction(), state: slices.Clone(start), gradient: make([]float64, len(start))}
	if d.Optimizer != GD {
		s.state = append(s.state, make([]float64, 2*len(start))...)
	}
	s.params = s.state[:len(start):len(start)]
	if task, ok := o.(batched); ok && d.Batch > 0 {
		s.deck = task.newDeck(d.Batch)
	}
	return s
}

func (s *stepper) run(steps int, visit func(params []float64, loss float64)) Stop {
	for {
		loss := s.evaluate()
		if notFinite(loss) || slices.ContainsFunc(s.params, notFinite) {
			return Diverged
		}
		if visit(s.params, loss); s.taken == steps {
			return Completed
		}
		s.step()
	}
}

// evaluate finds the gradient for the next step, and returns the whole loss.
func (s *stepper) evaluate() float64 {
	if s.deck == nil {
		return s.function.Gradient(s.gradient, s.params)
	}
	s.deck.batchGradient(s.gradient, s.params, s.batch())
	return s.function.Loss(s.params)
}

// work fills in the next step of one parameter.
func (s *stepper) work(u *Update, index int, shared *schedule) {
	*u = Update{Before: s.params[index], After: s.params[index], Gradient: s.gradient[index]}
	if n := len(s.params); len(s.state) > n {
		u.Old = Memory{s.state[n+index], s.state[2*n+index]}
	}
	if s.Frozen == nil || !s.Frozen[index] {
		s.update(u, shared)
	}
}

func (s *stepper) step() {
	var u Update
	shared, n := s.schedule(s.taken), len(s.params)
	for i := range s.params {
		s.work(&u, i, &shared)
		if s.params[i] = u.After; len(s.state) > n {
			s.state[n+i], s.state[2*n+i] = u.New.Velocity, u.New.Square
		}
	}
	s.taken++
}

// deck is a task's patterns in the order of one epoch.
type deck struct {
	*Evaluator
	order []int
	epoch int
}

// batched is a [Task], or an objective that embeds one.
type batched interface{ newDeck(batch int) *deck }

// newDeck is nil if a batch is all the patterns.
func (t Task) newDeck(batch int) *deck {
	if batch >= len(t.Patterns) {
		return nil
	}
	return &deck{Evaluator: NewEvaluator(t), order: make([]int, len(t.Patterns)), epoch: -1}
}

// batch is the patterns of the next step. It depends only on the seed and the step, so a run can be taken up anywhere.
func (s *stepper) batch() []int {
	order := s.deck.order
	batches := (len(order) + s.Batch - 1) / s.Batch
	if epoch := s.taken / batches; epoch != s.deck.epoch {
		for i := range order {
			order[i] = i
		}
		rand.New(rand.NewPCG(s.Seed, uint64(epoch))).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		s.deck.epoch = epoch
	}
	first := s.taken % batches * s.Batch
	return order[first:min(first+s.Batch, len(order))]
}

func notFinite(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }
