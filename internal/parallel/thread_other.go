//go:build !linux && !windows

package parallel

// LowerThread does nothing, since here a nice value belongs to the whole process.
func LowerThread() {}
