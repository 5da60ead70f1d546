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
