package nn_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"errorscape/nn"
)

func TestAReplayGivesTheRunsOwnParametersInAnyOrder(t *testing.T) {
	task := nn.Task{
		Network: nn.Network{Inputs: 30, Layers: []nn.Layer{
			{Units: 30, Activation: nn.Tanh()},
			{Units: 1, Activation: nn.Linear()},
		}},
		Loss: nn.SSE(),
	}
	random := rand.New(rand.NewPCG(21, 22))
	vector := func(size int) (values []float64) {
		for range size {
			values = append(values, 0.3*random.NormFloat64())
		}
		return values
	}
	task.Patterns = []nn.Pattern{{Input: vector(30), Target: vector(1)}}
	task.Patterns = append(task.Patterns, nn.Pattern{Input: vector(30), Target: vector(1)})
	adam := nn.Adam.Descent(1e-4)
	adam.Batch = 1
	for _, descent := range []nn.Descent{{Rate: 1e-4}, adam} {
		var visited [][]float64
		// So many steps of so many parameters that most are not kept.
		replay := descent.Keep(task, vector(task.Network.Size()), 1000, func(params []float64, _ float64) {
			visited = append(visited, slices.Clone(params))
		}).Replay()
		for _, step := range append(random.Perm(1001), 0, 1, 1, 2, 999, 1000, 5000) {
			if !slices.Equal(replay.At(float64(step)), visited[min(step, 1000)]) {
				t.Fatalf("%s: step %d differs", descent.Optimizer, step)
			}
		}
	}
}
