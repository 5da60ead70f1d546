package model

import (
	"math"

	"errorscape/internal/source/slice"
)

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

// chooseCentre sets Best to the first of the runs that end at the lowest loss, and CentreLoss to that loss.
func (m *Model) chooseCentre() {
	m.Best, m.CentreLoss = lowestEnd(m.Rows, m.ends())
	if math.IsInf(m.CentreLoss, 1) { // which lowestEnd also gives where every loss is NaN
		m.CentreLoss = m.Measured(m.Centre())
	}
}

// ends returns the last checkpoint of each run, or the only checkpoint.
func (m *Model) ends() (ends [][]float64) {
	if m.Runs == nil {
		return m.Checkpoints
	}
	for _, run := range m.Runs {
		ends = append(ends, run.End())
	}
	return ends
}

// lowestEnd finds the first of the weights that have the lowest loss. A loss that is NaN never is the lowest.
func lowestEnd(rows *slice.Rows, ends [][]float64) (index int, lowest float64) {
	lowest = math.Inf(1)
	for i, end := range ends {
		if loss := rows.Measured(end); loss < lowest {
			index, lowest = i, loss
		}
	}
	return index, lowest
}

// Centre is the weights that a model with checkpoints is judged by: its only ones, or the last of its best run.
func (m *Model) Centre() []float64 {
	if m.Runs == nil {
		return m.Checkpoints[0]
	}
	return m.Runs[m.Best].End()
}
