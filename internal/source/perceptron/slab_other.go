//go:build !linux

package perceptron

func newSlab(count int) []float32 { return make([]float32, count) }
