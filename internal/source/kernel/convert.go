package kernel

// Narrow rounds each of the values into dst.
func Narrow(dst []float32, values []float64) {
	dst = dst[:len(values)]
	for i := narrow(dst, values); i < len(values); i++ {
		dst[i] = float32(values[i])
	}
}

// Widen copies each of the values into dst.
func Widen(dst []float64, values []float32) {
	dst = dst[:len(values)]
	for i := widen(dst, values); i < len(values); i++ {
		dst[i] = float64(values[i])
	}
}
