//go:build !amd64

package kernel

func multiply(sums, weights, biases, inputs []float32, lanes int) {
	portably(sums, weights, biases, inputs, lanes)
}
