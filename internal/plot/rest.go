package plot

import (
	"sync"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/plot/stationary"
	"errorscape/internal/source"
	"errorscape/nn"
)

// The multiplications that it may take to examine a place: during a frame, and once at the end of a run.
const (
	frameBudget  = 3e6
	endingBudget = 1e9
)

// examiner finds out where a run has come to rest, in all the parameters that it trains. It looks only at
// evenly spaced steps and keeps what it finds, so a verdict is cheap, and the same whatever was asked before.
type examiner struct {
	// objective has the run's start as its Params.
	objective source.Objective
	// params returns those after so many steps, or after the first later step that is kept.
	params func(step int) []float64

	mutex sync.Mutex
	sites map[int]site
}

// site is a place that has been examined. Its outcome holds within reach, and is empty if nothing was found.
type site struct {
	params  []float64
	reach   float64
	outcome Outcome
}

func newExaminer(objective source.Objective, params func(step int) []float64) *examiner {
	return &examiner{objective: objective, params: params, sites: map[int]site{}}
}

// restingPlace reports whether the path stays by a minimum, a saddle or a maximum at a step after the first.
func (p Path) restingPlace(step int) (outcome Outcome, found bool) {
	if p.arrival != "" && step == p.Steps() {
		return p.arrival, true
	}
	steady := 5
	if p.Descent.Optimizer.Info().SecondOrder { // which closes in within a step or two
		steady = 1
	}
	if p.varies(max(min(step, p.Steps()-steady), 1), step+10, 1e-6*p.lossUnit(step)) {
		return "", false
	}
	e := p.examiner
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, examined := range e.stepsAround(step, p) {
		s := e.site(examined, p.Descent)
		if s.outcome != "" && floats.Distance(e.params(step), s.params, 2) <= s.reach {
			return s.outcome, true
		}
	}
	return "", false
}

// singularArrival examines the end of a run that met a singular Hessian. A valley of minima has one, so the run
// may have arrived and not failed.
func (p Path) singularArrival() Outcome {
	if p.stop != nn.Singular || p.examiner.stepsAround(p.Steps(), p) == nil {
		return ""
	}
	return p.examiner.site(p.Steps(), p.Descent).outcome
}

// stepsAround returns the steps by which one is judged: those on either side, the last, or none, as can be afforded.
func (e *examiner) stepsAround(step int, p Path) []int {
	const mostSites = 64
	cost := stationary.Cost(countTrained(e.objective, p.Descent), e.objective.Cost)
	switch {
	case cost > endingBudget:
		return nil
	case cost > frameBudget:
		return []int{p.Steps()}
	}
	stride := 1 + p.Steps()/mostSites
	before := step / stride * stride
	return []int{min(before+stride, p.Steps()), max(before, 1)}
}

func countTrained(objective source.Objective, d nn.Descent) (trained int) {
	for i := range objective.Params {
		if d.Trains(i) {
			trained++
		}
	}
	return trained
}

func (e *examiner) site(step int, d nn.Descent) site {
	s, known := e.sites[step]
	if known {
		return s
	}
	s = site{params: e.params(step)}
	s.reach = reachAt(s.params, e.objective.Params)
	goal := newGoal(e.objective.Minimised(), d, s.params)
	question := stationary.Question{
		Function:    goal,
		At:          goal.freeOf(s.params),
		Reach:       s.reach,
		MostReach:   mostReach,
		NonNegative: e.objective.NonNegative,
	}
	switch kind := question.Answer(); {
	case kind == stationary.Minimum && goal.decayed():
		s.outcome = AtDecayedMinimum
	case kind == stationary.Minimum:
		s.outcome = AtMinimum
	case goal.decayed(): // which would be no saddle or maximum of the surface
	case kind == stationary.Saddle:
		s.outcome = AtSaddle
	case kind == stationary.Maximum:
		s.outcome = AtMaximum
	}
	e.sites[step] = s
	return s
}

const mostReach = 5e-4

// reachAt returns how near counts as there: a small share of the way that a run has come, or of 1 if that is less.
func reachAt(params, start []float64) float64 {
	reach := max(mostReach*min(floats.Distance(params, start, 2), 1), 1e-6*min(floats.Norm(params, 2), 1))
	if reach == 0 { // it has never left the origin
		return 1e-6
	}
	return reach
}
