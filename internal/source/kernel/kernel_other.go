//go:build !amd64

package kernel

func multiply(sums, weights, biases, inputs []float32, lanes int, rectified bool) {
	multiplyPortably(sums, weights, biases, inputs, lanes, rectified)
}

func mix(_, _, _, _ []float32, _, _ float32, _ bool) int { return 0 }
