package slice

import (
	"slices"

	"github.com/tphakala/simd/f32"

	"errorscape/internal/parallel"
	"errorscape/internal/source/kernel"
	"errorscape/nn"
)

// lanesFor keeps a block's activations in the processor's cache, and leaves the last block few lanes to spare.
func lanesFor(patterns int) int {
	const overhead = 12 // of a block, in lanes
	cost := func(lanes int) int { return (patterns + lanes - 1) / lanes * (lanes + overhead) }
	tiles := slices.MinFunc([]int{1, 2, 3, 4, 5, 7}, func(a, b int) int {
		return cost(a*kernel.Lanes) - cost(b*kernel.Lanes)
	})
	return tiles * kernel.Lanes
}

// Rows is a task with its patterns packed for the kernel. It never changes, so goroutines may share it.
type Rows struct {
	nn.Task
	lanes  int
	blocks []block
	// targetSize is the mean of the targets' squared lengths.
	targetSize float64
}

// block has a row for each input and each target, with a lane for each of its patterns. Lanes to spare are 0.
type block struct {
	patterns        []nn.Pattern
	inputs, targets []float32
}

// Pack copies a task's patterns into float32 blocks.
func Pack(task nn.Task) *Rows { return pack(task, lanesFor(len(task.Patterns))) }

// Finely is the same rows in the smallest blocks, which share one loss of a wide network evenly among the cores.
func (r *Rows) Finely() *Rows { return pack(r.Task, kernel.Lanes) }

func pack(task nn.Task, lanes int) *Rows {
	r := &Rows{Task: task, lanes: lanes}
	r.blocks = make([]block, (len(task.Patterns)+r.lanes-1)/r.lanes)
	parallel.Each(len(r.blocks), func(i int) {
		b := block{
			patterns: task.Patterns[i*r.lanes : min((i+1)*r.lanes, len(task.Patterns))],
			inputs:   make([]float32, task.Network.Inputs*r.lanes),
			targets:  make([]float32, task.Network.Outputs()*r.lanes),
		}
		for lane, pattern := range b.patterns {
			for unit, value := range pattern.Input {
				b.inputs[unit*r.lanes+lane] = float32(value)
			}
			for unit, value := range pattern.Target {
				b.targets[unit*r.lanes+lane] = float32(value)
			}
		}
		r.blocks[i] = b
	})
	for _, b := range r.blocks {
		r.targetSize += float64(f32.SumOfSquares(b.targets)) / float64(len(task.Patterns))
	}
	return r
}

func roundedUp(count, multiple int) int { return (count + multiple - 1) / multiple * multiple }

// Measuring is the same rows under another loss.
func (r *Rows) Measuring(loss nn.Loss) *Rows {
	other := *r
	other.Loss = loss
	return &other
}

// LossCost is about how many nanoseconds [Rows.LossAt] takes on one core.
func (r *Rows) LossCost() float64 { return r.exactCost()/30 + 5*float64(r.Network.Size()) }

// LossAt is the loss of any parameters, in as little precision as will do.
func (r *Rows) LossAt(params []float64, onCores int) float64 {
	return r.NewGauge(onCores).LossAt(params)
}

// Exact is the loss by nn, in float64.
func (r *Rows) Exact(params []float64) (loss float64) {
	shares := make([]float64, len(r.blocks))
	parallel.Each(len(shares), func(i int) {
		shares[i] = nn.NewEvaluator(r.part(r.blocks[i].patterns)).Loss(params)
	})
	for _, share := range shares {
		loss += share
	}
	return loss
}

// part is the task of some of the patterns, whose loss is their share of the whole.
func (r *Rows) part(patterns []nn.Pattern) nn.Task {
	task, scale := r.Task, r.Scale()
	task.Patterns = patterns
	task.Loss.Scale = func(_, _ int) float64 { return scale }
	return task
}

// Measured is the loss in float64, unless that would take more than a moment.
func (r *Rows) Measured(params []float64) float64 {
	if r.exactCost() > 3e8 {
		return r.LossAt(params, parallel.All())
	}
	return r.Exact(params)
}
