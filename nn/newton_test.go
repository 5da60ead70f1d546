package nn_test

import (
	"math"
	"slices"
	"testing"

	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func TestHessiansAndNewtonsMethodAgreeWithPyTorch(t *testing.T) {
	want := reference.OptimizationRuns(t)
	if len(want.Networks) != len(nn.Activations())*len(nn.Losses()) {
		t.Fatal("optimization.py must have every activation with every loss")
	}
	const n = 18
	for _, c := range want.Networks {
		hidden, _ := nn.ActivationNamed(c.Activation)
		output, _ := nn.ActivationNamed(c.Output)
		layer := nn.Layer{Units: 2, Activation: hidden}
		task := nn.Task{
			Network:  nn.Network{Inputs: 2, Layers: []nn.Layer{layer, layer, {Units: 2, Activation: output}}},
			Loss:     nn.Losses()[slices.IndexFunc(nn.Losses(), func(l nn.Loss) bool { return l.Name == c.Loss })],
			Patterns: want.Patterns,
		}
		name := c.Activation + " with " + c.Loss

		var all []int
		var vector []float64
		for i := range n {
			all = append(all, i)
			vector = append(vector, math.Sqrt(float64(i+1)))
		}
		hessian, product := make([]float64, n*n), make([]float64, n)
		nn.NewEvaluator(task).Hessian(hessian, want.Params, all)
		for i, entry := range hessian {
			product[i/n] += entry * vector[i%n]
		}
		reference.Close(t, name, product, c.Product, 1e-9)
		nn.NewEvaluator(task).HessianProduct(product, want.Params, vector)
		reference.Close(t, name+", without the matrix", product, c.Product, 1e-9)

		descent := nn.Newton.Descent(0.5)
		descent.WeightDecay, descent.Batch, descent.InOrder = 0.3, 5, true
		descent.Frozen = slices.Repeat([]bool{true}, n)
		end := slices.Clone(want.Params)
		for k, i := range []int{0, 3, 7, 12} {
			descent.Frozen[i] = false
			end[i] = c.End[k]
		}
		reference.Close(t, name, descent.Keep(task, want.Params, 4, nil).Replay().At(4), end, 1e-9)
	}
}

func TestNewtonsMethodFitsALineInOneStep(t *testing.T) {
	// Least squares for x² at 1 to 5 is 6x − 7.
	replay := nn.Newton.Descent(1).Keep(line(nn.MSE()), []float64{3, 4}, 1, nil).Replay()
	reference.Close(t, "the line", replay.At(1), []float64{6, -7}, 1e-12)
}

func TestASingularHessianEndsTheRun(t *testing.T) {
	task := line(nn.MSE())
	task.Patterns = task.Patterns[2:3] // which many lines fit
	history := nn.Newton.Descent(1).Keep(task, []float64{0.1, 0.7}, 5, nil)
	if history.Stop != nn.Singular || history.Steps() != 0 || !math.IsNaN(history.Replay().Update(0, 0).Step) {
		t.Errorf("it stopped with %v after %d steps", history.Stop, history.Steps())
	}
}
