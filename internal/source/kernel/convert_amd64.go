package kernel

import "golang.org/x/sys/cpu"

// narrow returns how many of the values it has done.
func narrow(dst []float32, values []float64) int {
	count := len(values) &^ 7
	if count == 0 || !cpu.X86.HasAVX {
		return 0
	}
	narrow256(&dst[0], &values[0], count)
	return count
}

// widen returns how many of the values it has done.
func widen(dst []float64, values []float32) int {
	count := len(values) &^ 7
	if count == 0 || !cpu.X86.HasAVX {
		return 0
	}
	widen256(&dst[0], &values[0], count)
	return count
}
