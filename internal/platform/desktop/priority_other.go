//go:build !linux && !windows

package desktop

// lowerPriority does nothing, since here a nice value belongs to the whole process.
func lowerPriority() {}
