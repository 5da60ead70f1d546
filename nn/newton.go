package nn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

func newton() method {
	return method{
		OptimizerInfo: OptimizerInfo{
			Name:        "Newton",
			Title:       "Newton's method",
			Summary:     "goes where the slope would be 0, be that a saddle",
			Rate:        DefaultRate{Model: 1, Everywhere: true},
			SecondOrder: true,
		},
		memoryless: true,
		update: func(s *step, u *Update) {
			u.Step = -s.rate * u.Solved
		},
		explain: func(s *step, r *rule) {
			if s.coupledDecay == 0 {
				r.add(TermSolved, "d = H^{−1} g")
			} else {
				r.add(TermSolved, "d = (H + $1 I)^{−1} g", s.coupledDecay)
			}
			r.add(TermStep, "Δ𝜃 = −$1 d", s.rate)
		},
	}
}

// worstCondition is the condition number from which a balanced Hessian cannot be told from a singular one.
const worstCondition = 1e13

// solver finds H⁻¹g for the parameters that train.
type solver struct {
	// trained has their indices, which are the rows of hessian and gradient.
	trained           []int
	hessian, gradient []float64
	// solution has an entry for every parameter. current says that it is for the step to be taken.
	solution      []float64
	current, done bool

	scales  []float64
	factors mat.LU
	result  mat.VecDense
}

func (d Descent) newSolver(parameters int) *solver {
	s := &solver{solution: make([]float64, parameters)}
	for i := range parameters {
		if d.Trains(i) {
			s.trained = append(s.trained, i)
		}
	}
	n := len(s.trained)
	s.hessian = make([]float64, n*n)
	s.gradient = make([]float64, n)
	s.scales = make([]float64, n)
	return s
}

// solve readies the next step of a second-order optimizer, and reports false if there can be none.
func (s *stepper) solve() bool {
	solver := s.solver
	if solver == nil || solver.current {
		return solver == nil || solver.done
	}
	s.hessian(solver.hessian, solver.trained)
	for row, index := range solver.trained {
		s.load(&s.update, index)
		solver.gradient[row] = s.update.Decayed
		solver.row(row)[row] += s.next.coupledDecay
	}
	solver.done = solver.solve()
	solver.current = true
	return solver.done
}

// hessian is [SecondOrder.Hessian] for the next step. Any other function counts as having no curvature.
func (s *stepper) hessian(hessian []float64, among []int) {
	clear(hessian)
	if s.batches != nil {
		s.batches.hessian(hessian, s.params, among, s.taken())
	} else if function, ok := s.function.(SecondOrder); ok {
		function.Hessian(hessian, s.params, among)
	}
}

func (s *solver) row(i int) []float64 { return s.hessian[i*len(s.trained):][:len(s.trained)] }

// solve uses up the Hessian and the gradient, and reports whether the Hessian has an inverse or needs none.
func (s *solver) solve() bool {
	if !slices.ContainsFunc(s.gradient, func(g float64) bool { return g != 0 }) {
		clear(s.solution)
		return true
	}
	for _, index := range s.trained {
		s.solution[index] = math.NaN()
	}
	if !allFinite(s.hessian) || !allFinite(s.gradient) { // so that the run ends as one that diverged
		return true
	}
	s.balance()
	n := len(s.trained)
	s.factors.Factorize(mat.NewDense(n, n, s.hessian))
	if !(s.factors.Cond() < worstCondition) {
		return false
	}
	if s.factors.SolveVecTo(&s.result, false, mat.NewVecDense(n, s.gradient)) != nil {
		return false
	}
	for row, index := range s.trained {
		s.solution[index] = s.scales[row] * s.result.AtVec(row)
	}
	return true
}

// balance scales the rows and columns to like sizes, so that the parameters' units do not decide what is singular.
// The scales are powers of 2, which round nothing. A parameter that has no effect at all is made to stay where it is.
func (s *solver) balance() {
	for i := range s.scales {
		largest := max(slices.Max(s.row(i)), -slices.Min(s.row(i)))
		if largest == 0 && s.gradient[i] == 0 {
			s.row(i)[i] = 1
		}
		_, exponent := math.Frexp(largest)
		s.scales[i] = math.Ldexp(1, -exponent/2)
	}
	for i, scale := range s.scales {
		s.gradient[i] *= scale
		for j, entry := range s.row(i) {
			s.row(i)[j] = entry * scale * s.scales[j]
		}
	}
}
