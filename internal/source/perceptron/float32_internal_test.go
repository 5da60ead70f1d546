package perceptron

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/parallel"
	"errorscape/internal/source/slice"
	"errorscape/nn"
)

// wideRun is yet to be trained. Its network is large enough for each step to be shared among cores.
func wideRun(descent nn.Descent, loss nn.Loss) run {
	random := rand.New(rand.NewPCG(5, 6))
	task := nn.Task{Loss: loss, Network: nn.Network{Inputs: 150, Layers: []nn.Layer{
		{Units: 150, Activation: nn.Tanh()}, {Units: 2, Activation: nn.Linear()},
	}}}
	for i := range 100 {
		pattern := nn.Pattern{Input: make([]float64, 150), Target: make([]float64, 2)}
		for j := range pattern.Input {
			pattern.Input[j] = random.NormFloat64()
		}
		pattern.Target[i%2] = 1
		task.Patterns = append(task.Patterns, pattern)
	}
	r := run{rows: slice.Pack(task), penalty: nn.Penalty{L2: 1e-3}, descent: descent, asked: 12, interval: 5}
	for range task.Network.Size() {
		r.start = append(r.start, 0.05*random.NormFloat64())
	}
	return r
}

func meterOn(cores int) *parallel.Meter {
	job := parallel.Now()
	job.Cores = cores
	return job.Metered(0)
}

// trainedSteps trains a run, and returns the parameters that it then visits.
func trainedSteps(r *run, cores int) (steps [][]float64) {
	r.train(meterOn(cores))
	r.each(meterOn(cores), r.steps(), func(params []float64) { steps = append(steps, slices.Clone(params)) })
	return steps
}

func TestARunInFloat32FollowsFloat64AndNeitherDependsOnTheCores(t *testing.T) {
	t.Parallel()
	batched := nn.Adam.Descent(0.001)
	batched.Batch = 32
	for _, descent := range []nn.Descent{batched, nn.Momentum.Descent(0.03)} {
		untrained := wideRun(descent, nn.CrossEntropy())
		var losses []float64
		var steps [][]float64
		objective := untrained.penalty.AddedTo(untrained.rows.Task)
		descent.Run(objective, untrained.start, untrained.asked, func(params []float64, loss float64) {
			losses, steps = append(losses, loss), append(steps, slices.Clone(params))
		})
		if exact := untrained; !reflect.DeepEqual(trainedSteps(&exact, 7), steps) {
			t.Errorf("%v in float64 depends on the cores", descent.Optimizer)
		}

		untrained.inFloat32 = true
		first := untrained
		firstSteps := trainedSteps(&first, 1)
		for step, loss := range losses {
			miss := floats.Distance(firstSteps[step], steps[step], 2) / floats.Norm(steps[step], 2)
			if !(miss <= 1e-5 && math.Abs(first.losses[step]-loss) <= 1e-5*loss) {
				t.Errorf("step %d is out by %g, with a loss of %v for %v", step, miss, first.losses[step], loss)
			}
		}
		if !slices.Equal(first.end, firstSteps[12]) || !slices.Equal(first.snapshots[2], firstSteps[10]) {
			t.Error("the steps that were kept are not those that are visited")
		}
		for _, cores := range []int{2, 7} {
			other := untrained
			other.keepsRounded = cores == 2
			sameSteps := reflect.DeepEqual(trainedSteps(&other, cores), firstSteps)
			if !sameSteps || !slices.Equal(other.losses, first.losses) ||
				!slices.Equal(other.stepLengths, first.stepLengths) {
				t.Errorf("%v differs on %d cores", descent.Optimizer, cores)
			}
		}
	}
}

func TestARunInFloat32EndsAtItsLastFiniteStep(t *testing.T) {
	t.Parallel()
	r := wideRun(nn.GD.Descent(1e6), nn.MSE())
	r.inFloat32 = true
	steps := trainedSteps(&r, 2)
	if r.stop != nn.Diverged || len(r.losses) != len(steps) || !slices.Equal(r.end, steps[len(steps)-1]) {
		t.Fatalf("it stopped with %v, %d losses and %d steps", r.stop, len(r.losses), len(steps))
	}
	if last := r.finalLoss(); math.IsNaN(last) || math.IsInf(last, 0) {
		t.Errorf("the losses are %v", r.losses)
	}
}
