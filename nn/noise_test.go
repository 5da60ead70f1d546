package nn_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

// drawn returns the noise on each parameter, as the steps of a run show it.
func drawn(d nn.Descent, steps int) (noise [2][]float64) {
	task := line(nn.MSE())
	var gradient, before [2]float64
	started := false
	d.Run(task, []float64{0, 0}, steps, func(params []float64, _ float64) {
		for i := 0; started && i < 2; i++ {
			noise[i] = append(noise[i], (before[i]-params[i])/d.Rate-gradient[i])
		}
		started = true
		copy(before[:], params)
		task.NewFunction().Gradient(gradient[:], params)
	})
	return noise
}

func TestNoiseIsGaussianAndIndependent(t *testing.T) {
	const steps, deviation = 20_000, 3.0
	descent := nn.Descent{Rate: 0.01, Noise: deviation}
	noise := drawn(descent, steps)
	descent.Stream++
	otherStream := drawn(descent, steps)
	descent.Stream, descent.Seed = 0, 1
	otherSeed := drawn(descent, steps)

	own := noise[0]
	mean, spread := stat.MeanStdDev(own, nil)
	got := []float64{
		mean / deviation, spread/deviation - 1, stat.ExKurtosis(own, nil) / math.Sqrt(24),
		stat.Correlation(own[1:], own[:steps-1], nil), stat.Correlation(own, noise[1], nil),
		stat.Correlation(own, otherStream[0], nil), stat.Correlation(own, otherSeed[0], nil),
	}
	reference.Close(t, "within 4 standard errors", got, make([]float64, len(got)), 4/math.Sqrt(steps))
}

func TestANoisyScheduledRunIsReplayedFromAnyStep(t *testing.T) {
	const steps = 60_000 // so that few are kept
	descent := nn.Momentum.Descent(0.001)
	descent.Noise, descent.Batch = 2, 2
	descent.Schedule = nn.Schedule{Shape: nn.Cosine, Length: steps, Warmup: 10}
	var run [][]float64
	replay := descent.Keep(line(nn.MSE()), []float64{0, 0}, steps, func(params []float64, _ float64) {
		run = append(run, slices.Clone(params))
	}).Replay()
	for _, step := range []int{steps, 7, 31_234, 31_233, 1} {
		reference.Close(t, "replayed", replay.At(float64(step)), run[step], 0)
	}
}

func TestBatchesInOrderTakeThePatternsAsListed(t *testing.T) {
	descent := nn.Descent{Rate: 0.001, Batch: 2, InOrder: true, Seed: 3}
	replay := descent.Keep(line(nn.MSE()), []float64{0, 0}, 9, nil).Replay()
	for step := range 9 {
		if want := [][]int{{0, 1}, {2, 3}, {4}}[step%3]; !slices.Equal(replay.Batch(step), want) {
			t.Errorf("step %d has the patterns %v", step, replay.Batch(step))
		}
	}
}
