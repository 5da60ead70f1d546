//go:build !amd64

package kernel

func narrow([]float32, []float64) int { return 0 }

func widen([]float64, []float32) int { return 0 }
