//go:build !amd64

package kernel

func tanh([]float32) int { return 0 }
