package model

import "math"

// Stretch says that so many of a recipe's checkpoints, one after another, are a run.
type Stretch struct {
	Name        string
	Checkpoints int
}

// Run is the parameters at each checkpoint of one training run. A model's only run may have no name.
type Run struct {
	Name        string
	Checkpoints [][]float64
}

// End is the last checkpoint.
func (r Run) End() []float64 { return r.Checkpoints[len(r.Checkpoints)-1] }

// runsOf is nil for a single checkpoint. Without stretches, the checkpoints are one run.
func runsOf(checkpoints [][]float64, stretches []Stretch) (runs []Run) {
	if len(checkpoints) < 2 {
		return nil
	}
	if stretches == nil {
		return []Run{{Checkpoints: checkpoints}}
	}
	for _, stretch := range stretches {
		runs = append(runs, Run{Name: stretch.Name, Checkpoints: checkpoints[:stretch.Checkpoints]})
		checkpoints = checkpoints[stretch.Checkpoints:]
	}
	return runs
}

// bestRun is the first of those that end at the lowest loss.
func (m *Model) bestRun() (best int) {
	if len(m.Runs) < 2 {
		return 0
	}
	lowest := math.Inf(1)
	for i, run := range m.Runs {
		loss := m.Measured(run.End())
		if loss < lowest {
			best, lowest = i, loss
		}
	}
	return best
}

// Centre is the weights that a model with checkpoints is judged by: its only ones, or the last of its best run.
func (m *Model) Centre() []float64 {
	if m.Runs == nil {
		return m.Checkpoints[0]
	}
	return m.Runs[m.Best].End()
}
