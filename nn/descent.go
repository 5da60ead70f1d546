package nn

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

// SecondOrder is a [Function] with exact second derivatives, which [Newton] needs.
type SecondOrder interface {
	Function
	// Hessian writes ∂²L/∂params[among[i]]∂params[among[j]] into hessian[i*len(among)+j]. The indices must rise.
	Hessian(hessian, params []float64, among []int)
}

// Descent is a way to train. With only a Rate it is plain gradient descent; [Optimizer.Descent] makes the others.
type Descent struct {
	Optimizer Optimizer
	Rate      float64
	Settings
	// Batch is how many of a task's patterns each step learns from, or 0 for all. They
	// are shuffled from Seed for each epoch unless InOrder, and an epoch's last batch may be smaller.
	Batch int
	Seed  uint64
	// Frozen marks the parameters that keep their value. Nil freezes none.
	Frozen []bool
	// InOrder makes batches take the patterns as they are listed.
	InOrder bool
	// Schedule changes the rate from step to step.
	Schedule Schedule
	// Noise is the standard deviation of Gaussian noise that is added to each gradient.
	// It is drawn from Seed, Stream and the step's number, so runs that are to differ need differ only in Stream.
	Noise  float64
	Stream uint64
}

// Stop is the reason why a run ended.
type Stop int

const (
	// Completed means that every step was taken.
	Completed Stop = iota
	// Diverged means that the loss or a parameter stopped being finite.
	Diverged
	// Singular means that Newton's method met a Hessian with no inverse.
	Singular
)

// Run takes steps from start. It calls visit with the start and after each step, for as long
// as all is finite. The loss is that of all patterns, and params is valid only during the call.
func (d Descent) Run(o Objective, start []float64, steps int, visit func(params []float64, loss float64)) Stop {
	return d.newStepper(o, start).run(steps, visit)
}

// Trains reports whether a step may change the parameter at index.
func (d Descent) Trains(index int) bool { return d.Frozen == nil || !d.Frozen[index] }

// Plain reports whether each step is just the rate times the whole gradient.
func (d Descent) Plain() bool {
	return d.Optimizer == GD && d.WeightDecay == 0 && d.Batch == 0 && d.Noise == 0 && !d.Schedule.Varies()
}

// Random reports whether the Seed makes a difference.
func (d Descent) Random() bool { return d.Noise != 0 || d.Batch != 0 && !d.InOrder }

// RateAt is the rate of the step that follows so many, after the schedule and any decay of the optimizer's own.
func (d Descent) RateAt(taken int) float64 {
	s := d.newStep()
	s.begin(taken)
	return s.rate
}
