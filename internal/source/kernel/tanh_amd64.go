package kernel

import "golang.org/x/sys/cpu"

// tanh returns how many of the values it has done.
func tanh(values []float32) int {
	const perRound = 64
	count := len(values) / perRound * perRound
	switch {
	case count == 0:
		return 0
	case cpu.X86.HasAVX512F:
		tanh512(&values[0], count)
	case cpu.X86.HasAVX2:
		tanh256(&values[0], count)
	default:
		return 0
	}
	return count
}
