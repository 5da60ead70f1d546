package nn

// Accelerator takes over the heavy work of a run on a large network.
type Accelerator struct {
	// BatchGradient writes the gradient of some of a task's patterns, taken as if they were all, with no penalty.
	// Nil leaves that to an [Evaluator].
	BatchGradient func(gradient, params []float64, batch []int)
	// Each calls work for each index below count, in any order or all at once. It changes no number, and may be nil.
	Each func(count int, work func(i int))
	// Step works a [Descent.Rule] out in place, or reports false and leaves that to the optimizer. It may be nil.
	// It is not given the first step, for which an optimizer may have a memory of its own.
	Step func(rule []Equation, v Vectors) bool
}

// Vectors has the 𝜃, g, n, m and v of a [Descent.Rule], for every parameter. Those that it does not name may be empty.
type Vectors struct {
	Params, Gradient, Noise, Velocities, Squares []float64
	// Frozen is as in [Descent].
	Frozen []bool
}

// RunWith is [Descent.Run] with an accelerator.
func (d Descent) RunWith(
	a Accelerator, o Objective, start []float64, steps int, visit func(params []float64, loss float64),
) Stop {
	s := d.newStepper(o, start)
	s.each = a.Each
	if a.Step != nil {
		s.stepVectors = func() bool { return s.taken() > 0 && a.Step(d.Rule(s.taken()), s.vectors()) }
	}
	if s.batches != nil && a.BatchGradient != nil {
		s.batches.bareGradient = a.BatchGradient
	}
	return s.run(steps, visit)
}

func (s *stepper) vectors() Vectors {
	v := Vectors{Params: s.params, Gradient: s.gradient, Velocities: s.velocities, Squares: s.squares, Frozen: s.frozen}
	if s.noise != nil {
		v.Noise = s.noise.values
	}
	return v
}
