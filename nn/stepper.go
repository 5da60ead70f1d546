package nn

import (
	"math"
	"slices"
)

// stepper is a run under way.
type stepper struct {
	function Function
	frozen   []bool
	// batches is nil if each step learns from every pattern.
	batches *batcher
	// state is all that a run needs to be taken up again. Params, velocities and squares are its parts,
	// and the last two are empty if the optimizer keeps no memory.
	state, params, velocities, squares []float64
	gradient                           []float64
	// noise is nil if the gradient has none, and solver unless the optimizer is of second order.
	noise  *noise
	solver *solver
	// next is the step to be taken.
	next step
	// update is scratch space for the optimizer, which a local variable would be only by allocating.
	update Update
	// each is [Accelerator.Each], or nil.
	each func(count int, work func(i int))
	// stepVectors, which may be nil, reports whether [Accelerator.Step] has moved the parameters.
	stepVectors func() bool
}

func (d Descent) newStepper(o Objective, start []float64) *stepper {
	n := len(start)
	s := &stepper{
		function: o.NewFunction(),
		frozen:   d.Frozen,
		state:    slices.Clone(start),
		gradient: make([]float64, n),
		next:     d.newStep(),
	}
	if !s.next.method.memoryless {
		s.state = append(s.state, make([]float64, 2*n)...)
		s.velocities = s.state[n : 2*n]
		s.squares = s.state[2*n:]
	}
	s.params = s.state[:n:n]
	if task, ok := o.(batched); ok && d.Batch > 0 {
		s.batches = task.newBatcher(d.Batch, d.Seed)
	}
	if s.batches != nil {
		s.batches.inOrder = d.InOrder
	}
	if d.Noise != 0 {
		s.noise = d.newNoise(n)
	}
	if s.next.method.SecondOrder {
		s.solver = d.newSolver(n)
	}
	s.next.begin(0)
	return s
}

func (s *stepper) taken() int { return s.next.taken }

func (s *stepper) run(steps int, visit func(params []float64, loss float64)) Stop {
	for {
		loss := s.evaluate()
		if notFinite(loss) || !allFinite(s.params) {
			return Diverged
		}
		visit(s.params, loss)
		if s.taken() == steps {
			return Completed
		}
		if !s.solve() {
			return Singular
		}
		s.step()
	}
}

// evaluate finds the gradient for the next step, and returns the whole loss.
func (s *stepper) evaluate() float64 {
	if s.noise != nil {
		s.noise.draw(s.taken())
	}
	if s.solver != nil {
		s.solver.current = false
	}
	if s.batches == nil {
		return s.function.Gradient(s.gradient, s.params)
	}
	s.batches.gradient(s.gradient, s.params, s.taken())
	return s.function.Loss(s.params)
}

func (s *stepper) isFrozen(index int) bool { return s.frozen != nil && s.frozen[index] }

// load readies the update of one parameter for the optimizer.
func (s *stepper) load(u *Update, index int) {
	u.Before = s.params[index]
	u.Gradient = s.gradient[index]
	u.Decayed = u.Gradient + s.next.coupledDecay*u.Before
	if index < len(s.velocities) {
		u.Old = Memory{s.velocities[index], s.squares[index]}
	}
	if s.noise != nil {
		u.Noise = s.noise.values[index]
		u.Decayed += u.Noise
	}
	if s.solver != nil {
		u.Solved = s.solver.solution[index]
	}
}

// preview works out the next step of one parameter, and does not take it.
func (s *stepper) preview(index int) Update {
	if s.isFrozen(index) {
		return Update{Before: s.params[index], After: s.params[index], Gradient: s.gradient[index]}
	}
	s.solve()
	u := &s.update
	*u = Update{Scale: s.next.rate}
	s.load(u, index)
	s.next.method.update(&s.next, u)
	u.After = u.Before + u.Step
	return *u
}

func (s *stepper) step() {
	const share = 1 << 14 // parameters
	s.solve()
	switch n := len(s.params); {
	case s.stepVectors != nil && s.stepVectors():
	case s.each == nil || n <= share:
		s.stepSome(&s.update, 0, n)
	default:
		s.each((n+share-1)/share, func(i int) { s.stepSome(&new(paddedUpdate).Update, i*share, min((i+1)*share, n)) })
	}
	s.next.begin(s.taken() + 1)
}

// paddedUpdate shares no cache line with another core's.
type paddedUpdate struct {
	_ [64]byte
	Update
	_ [64]byte
}

// stepSome moves the parameters from first up to end.
func (s *stepper) stepSome(u *Update, first, end int) {
	for i := first; i < end; i++ {
		if s.isFrozen(i) {
			continue
		}
		s.load(u, i)
		s.next.method.update(&s.next, u)
		s.params[i] += u.Step
		if i < len(s.velocities) {
			s.velocities[i] = u.New.Velocity
			s.squares[i] = u.New.Square
		}
	}
}

func notFinite(v float64) bool { return math.IsNaN(v * 0) }

func allFinite(values []float64) bool { return !slices.ContainsFunc(values, notFinite) }
