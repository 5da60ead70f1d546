package network_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/network"
	"errorscape/nn"
)

func noise(random *rand.Rand, count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = 2*random.Float64() - 1
	}
	return values
}

// taskOf is a 2-3-2-2 network of 23 parameters.
func taskOf(random *rand.Rand, loss nn.Loss, patterns int) nn.Task {
	layers := []nn.Layer{
		{Units: 3, Activation: nn.ReLU()}, {Units: 2, Activation: nn.Tanh()}, {Units: 2, Activation: nn.Sigmoid()},
	}
	task := nn.Task{Network: nn.Network{Inputs: 2, Layers: layers}, Loss: loss}
	for range patterns {
		share := random.Float64()
		task.Patterns = append(task.Patterns, nn.Pattern{Input: noise(random, 2), Target: []float64{share, 1 - share}})
	}
	return task
}

func checkHeights(t *testing.T, src source.Source) {
	t.Helper()
	objective := src.(source.Differentiable).Objective()
	points := source.Grid([]float64{0, -2, 1.5}, []float64{0, 3, -0.5, 0})
	heights, err := source.Heights(parallel.Now(), src, points)
	if err != nil {
		t.Fatal(err)
	}
	exact := objective.NewHeightFunc()
	for i, got := range heights {
		want, alone := exact(points.At(i)), source.HeightFuncOf(src)(points.At(i))
		if !(math.Abs(got-want) <= 1e-13*want) || got != alone {
			const form = "over parameters %d and %d, height %d is %v, and alone %v; want %v"
			t.Fatalf(form, objective.X, objective.Y, i, got, alone, want)
		}
	}
}

func TestALargeNetworksHeightsAreThoseOfNNOnEveryPlane(t *testing.T) {
	for _, loss := range nn.Losses() {
		t.Run(loss.Name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			task := taskOf(random, loss, 101)
			size := task.Network.Size()
			for pair := range size * size {
				x, y := pair/size, pair%size
				if x == y {
					continue
				}
				penalty := nn.Penalty{L1: 0.1 * float64(x%2), L2: 0.2 * float64(y%2)}
				src := network.NewSource(task, penalty, noise(random, size), x, y, 0)
				checkHeights(t, src)
				checkHeights(t, src.Through(noise(random, size)))
			}
		})
	}
}

func TestOnlyASlowNetworkTellsOfItsSamples(t *testing.T) {
	for _, c := range []struct{ patterns, side, notes int }{{10, 65, 0}, {20_000, 65, 1}, {20_000, 257, 0}} {
		random := rand.New(rand.NewPCG(1, 2))
		task := taskOf(random, nn.MSE(), c.patterns)
		src := network.NewSource(task, nn.Penalty{}, noise(random, task.Network.Size()), 0, 1, 0)
		notes := src.Notes(scene.Scene{Surface: scene.Surface{Grid: []int{c.side, c.side}}})
		if len(notes) != c.notes {
			t.Errorf("%d patterns at %d samples a side have the notes %q", c.patterns, c.side, notes)
		}
	}
}
