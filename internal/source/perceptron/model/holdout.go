package model

import "errorscape/nn"

// SetTest gives a classifier that has just been made some points that it never learns from. Each has its inputs in
// the data's own units, and then the index of its class.
func (m *Model) SetTest(points [][]float64) {
	for _, point := range points {
		input := make([]float64, len(m.Data.Inputs))
		for i, column := range m.Data.Inputs {
			input[i] = column.Seen(point[i])
		}
		target := indicators([]int{int(point[len(input)])}, m.Network.Outputs())[0]
		m.Data.Test = append(m.Data.Test, nn.Pattern{Input: input, Target: target})
	}
}

// TestErrorRate returns the share of the test points, of which there must be some, that are put in the wrong class.
func (m *Model) TestErrorRate(params []float64) float64 {
	task := nn.Task{Network: m.Network, Loss: m.Loss.ErrorRate(), Patterns: m.Data.Test}
	return nn.NewEvaluator(task).Loss(params)
}
