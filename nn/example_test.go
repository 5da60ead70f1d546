package nn_test

import (
	"fmt"

	"errorscape/nn"
)

// One learning cycle of a 4-2-1 network that should have predicted a flop.
func ExampleDescent_Cycle() {
	task := nn.Task{
		Network: nn.Network{Inputs: 4, Layers: []nn.Layer{
			{Units: 2, Activation: nn.ReLU()},
			{Units: 1, Activation: nn.Sigmoid()},
		}},
		Loss:     nn.SSE(),
		Patterns: []nn.Pattern{{Input: []float64{1, 0, 0.5, 1}, Target: []float64{0}}},
	}
	params := []float64{
		3, -2, 0, 3, -2, 3, 2, -1, -2, -1.5, // hidden weights, then biases
		1.5, 1, -2, // output weights, then bias
	}

	cycle := nn.Descent{Rate: 0.5}.Cycle(task, params)

	output := cycle.Before.Patterns[0].Layers[1]
	fmt.Printf("prediction %.6f, delta %.6f\n", output.A[0], output.Delta[0])
	fmt.Printf("loss %.6f, then %.6f\n", cycle.Before.Loss, cycle.After.Loss)
	// Output:
	// prediction 0.982014, delta 0.034690
	// loss 0.964351, then 0.946709
}

// Fitting y = w·x through the point (1, 2), with the bias frozen at zero.
func ExampleDescent_Run() {
	task := nn.Task{
		Network:  nn.Network{Inputs: 1, Layers: []nn.Layer{{Units: 1, Activation: nn.Linear()}}},
		Loss:     nn.SSE(),
		Patterns: []nn.Pattern{{Input: []float64{1}, Target: []float64{2}}},
	}
	descent := nn.Descent{Rate: 0.25, Frozen: []bool{false, true}}
	descent.Run(task, []float64{0, 0}, 2, func(params []float64, loss float64) {
		fmt.Println("w", params[0], "loss", loss)
	})
	// Output:
	// w 0 loss 4
	// w 1 loss 1
	// w 1.5 loss 0.25
}

// The same run, kept so that any moment of it can be looked up later.
func ExampleDescent_Keep() {
	task := nn.Task{
		Network:  nn.Network{Inputs: 1, Layers: []nn.Layer{{Units: 1, Activation: nn.Linear()}}},
		Loss:     nn.SSE(),
		Patterns: []nn.Pattern{{Input: []float64{1}, Target: []float64{2}}},
	}
	history := nn.Descent{Rate: 0.25, Frozen: []bool{false, true}}.Keep(task, []float64{0, 0}, 2, nil)
	fmt.Println("losses", history.Losses, "halfway through the second step", history.Replay().At(1.5))
	// Output:
	// losses [4 1 0.25] halfway through the second step [1.25 0]
}

// Adam's first steps are as long as its rate, whatever the slope.
func ExampleOptimizer_Descent() {
	task := nn.Task{
		Network:  nn.Network{Inputs: 1, Layers: []nn.Layer{{Units: 1, Activation: nn.Linear()}}},
		Loss:     nn.SSE(),
		Patterns: []nn.Pattern{{Input: []float64{100}, Target: []float64{200}}},
	}
	update := nn.Adam.Descent(0.1).Keep(task, []float64{0, 0}, 1, nil).Replay().Update(0, 0)
	fmt.Printf("gradient %.0f, step %.6f\n", update.Gradient, update.Step)
	// Output:
	// gradient -40000, step 0.100000
}
