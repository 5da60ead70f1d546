package plot

import (
	"sync"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/plot/stationary"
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
	objective nn.Objective
	// cost is the multiplications in one loss.
	cost float64
	// params is those after so many steps, or after the first later step that is kept.
	params func(step int) []float64

	mutex sync.Mutex
	start []float64
	sites map[int]site
}

// site is a place that has been examined. Its fate holds within reach, and is empty if nothing was found.
type site struct {
	params []float64
	reach  float64
	fate   Fate
}

// newExaminer is for a path that keeps its history.
func newExaminer(path Path, objective nn.Objective) *examiner {
	cost := path.surface.cost()
	task, isTask := objective.(nn.Task)
	if isTask {
		cost = taskCost(task)
	}
	params := func(step int) []float64 { return path.Params(float64(step)) }
	return &examiner{objective: objective, cost: cost, params: params, start: path.surface.params}
}

// examiner is for a model's training.
func (r *run) examiner() *examiner {
	params := func(step int) []float64 {
		kept := (step + r.stride - 1) / r.stride
		if kept >= len(r.moments) {
			return r.end
		}
		return r.moments[kept]
	}
	return &examiner{objective: r.rows.Task, cost: taskCost(r.rows.Task), params: params, start: r.start}
}

func taskCost(task nn.Task) float64 { return float64(task.Network.Size() * len(task.Patterns)) }

// restingPlace reports whether the path stays by a minimum, a saddle or a maximum at a step after the first.
func (p Path) restingPlace(step int) (fate Fate, found bool) {
	if p.varies(max(min(step, p.Steps()-5), 1), step+10, 1e-6*p.lossUnit(step)) {
		return "", false
	}
	e := p.examiner
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, examined := range e.stepsAround(step, p) {
		s := e.site(examined, p.Descent)
		if s.fate != "" && floats.Distance(e.params(step), s.params, 2) <= s.reach {
			return s.fate, true
		}
	}
	return "", false
}

// stepsAround is the steps by which one is judged: those on either side, or the last, or none, as can be afforded.
func (e *examiner) stepsAround(step int, p Path) []int {
	const mostSites = 64
	trained := 0
	for i := range e.start {
		if p.Descent.Trains(i) {
			trained++
		}
	}
	cost := stationary.Cost(trained, e.cost)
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

func (e *examiner) site(step int, d nn.Descent) site {
	s, known := e.sites[step]
	if known {
		return s
	}
	s = site{params: e.params(step)}
	s.reach = reachAt(s.params, e.start)
	goal := newGoal(e.objective, d, s.params)
	_, isTask := e.objective.(nn.Task)
	question := stationary.Question{
		Function: goal, At: goal.freeOf(s.params), Reach: s.reach, MostReach: mostReach, NonNegative: isTask,
	}
	switch kind := question.Answer(); {
	case kind == stationary.Minimum && goal.decayed():
		s.fate = AtDecayedMinimum
	case kind == stationary.Minimum:
		s.fate = AtMinimum
	case goal.decayed(): // which would be no saddle or maximum of the surface
	case kind == stationary.Saddle:
		s.fate = AtSaddle
	case kind == stationary.Maximum:
		s.fate = AtMaximum
	}
	if e.sites == nil {
		e.sites = map[int]site{}
	}
	e.sites[step] = s
	return s
}

const mostReach = 5e-4

// reachAt is how near counts as there: a small share of the way that a run has come, or of 1 if that is less.
func reachAt(params, start []float64) float64 {
	reach := max(mostReach*min(floats.Distance(params, start, 2), 1), 1e-6*min(floats.Norm(params, 2), 1))
	if reach == 0 { // it has never left the origin
		return 1e-6
	}
	return reach
}
