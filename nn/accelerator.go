package nn

// Accelerator takes over the heavy work of a run on a large network.
type Accelerator struct {
	// BatchGradient writes the gradient of some of a task's patterns, taken as if they were all, with no penalty.
	// Nil leaves that to an [Evaluator].
	BatchGradient func(gradient, params []float64, batch []int)
	// Each calls work for each index below count, in any order or all at once. It changes no number, and may be nil.
	Each func(count int, work func(i int))
	// Reciprocals lets the optimizer multiply where it would divide, which may change the last digit of a step.
	Reciprocals bool
}

// RunWith is [Descent.Run] with an accelerator.
func (d Descent) RunWith(
	a Accelerator, o Objective, start []float64, steps int, visit func(params []float64, loss float64),
) Stop {
	s := d.newStepper(o, start)
	s.each = a.Each
	s.next.byReciprocals = a.Reciprocals
	if s.batches != nil && a.BatchGradient != nil {
		s.batches.bareGradient = a.BatchGradient
	}
	return s.run(steps, visit)
}
