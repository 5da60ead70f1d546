package nn

import "slices"

// History is a finished run of descent. It keeps the state of only some
// steps, and a [Replay] trains again from there, so that its memory is bounded.
type History struct {
	Descent Descent
	// Losses has the loss at the start and after each step. All but the first are finite.
	Losses []float64
	Stop   Stop

	objective Objective
	start     []float64
	// checkpoints has the state of every stride-th step, one after another.
	stride      int
	checkpoints []float64
}

// Keep is [Descent.Run], and returns a history of the run. The start is always in
// it, and is visited even if its loss is not finite. Visit may be nil.
func (d Descent) Keep(o Objective, start []float64, steps int, visit func(params []float64, loss float64)) *History {
	const mostKept = 1 << 17 // numbers
	s := d.newStepper(o, start)
	stride := 1 + steps/(1+mostKept/len(s.state))
	h := &History{
		Descent:     d,
		Losses:      make([]float64, 0, steps+1),
		objective:   o,
		start:       slices.Clone(start),
		stride:      stride,
		checkpoints: make([]float64, 0, (steps/stride+1)*len(s.state)),
	}
	keep := func(params []float64, loss float64) {
		if len(h.Losses)%h.stride == 0 {
			h.checkpoints = append(h.checkpoints, s.state...)
		}
		h.Losses = append(h.Losses, loss)
		if visit != nil {
			visit(params, loss)
		}
	}
	h.Stop = s.run(steps, keep)
	if len(h.Losses) == 0 {
		keep(start, s.function.Loss(start))
	}
	return h
}

// Steps is the number of steps that the run took.
func (h *History) Steps() int { return len(h.Losses) - 1 }

// Replay finds any moment of a history, fastest in rising order. Use one for each goroutine.
type Replay struct {
	history *History
	stepper *stepper
	blend   []float64
}

// Replay starts a replay of h.
func (h *History) Replay() *Replay {
	s := h.Descent.newStepper(h.objective, h.start)
	s.evaluate()
	return &Replay{history: h, stepper: s, blend: make([]float64, len(h.start))}
}

// seek readies the step that follows so many, or the last.
func (r *Replay) seek(taken int) *stepper {
	h, s := r.history, r.stepper
	taken = min(max(taken, 0), h.Steps())
	if kept := taken / h.stride; s.taken() < kept*h.stride || s.taken() > taken {
		s.next.begin(kept * h.stride)
		copy(s.state, h.checkpoints[kept*len(s.state):])
		s.evaluate()
	}
	for s.taken() < taken {
		s.step()
		s.evaluate()
	}
	return s
}

// At is the parameters after so many steps, or after the last. Part of a step goes
// that part of the way in a straight line. The result is valid until the next call.
func (r *Replay) At(step float64) []float64 {
	step = min(max(step, 0), float64(r.history.Steps()))
	s := r.seek(int(step))
	share := step - float64(s.taken())
	if share == 0 {
		return s.params
	}
	for i := range r.blend {
		u := s.preview(i)
		r.blend[i] = u.Before + share*u.Step
	}
	return r.blend
}

// Update is the working of one parameter's next step, after so many. After the last, it is the step that would come.
func (r *Replay) Update(taken, index int) Update { return r.seek(taken).preview(index) }

// Hessian is [SecondOrder.Hessian] for the step after so many, on the patterns that it learns from.
func (r *Replay) Hessian(taken int, among []int) []float64 {
	hessian := make([]float64, len(among)*len(among))
	r.seek(taken).hessian(hessian, among)
	return hessian
}

// Batch is the patterns from which the step after so many learns, counting from 0, or nil for all.
func (r *Replay) Batch(taken int) []int {
	s := r.seek(taken)
	if s.batches == nil {
		return nil
	}
	return slices.Sorted(slices.Values(s.batches.batch(s.taken())))
}
