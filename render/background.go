package render

import (
	"image"
	"sync"
)

// Background starts work on another goroutine, and recovers from any panic there.
type Background func(work func())

// ahead starts to compute a value, unless b is nil. What it returns waits for the value, or computes it, and panics if
// that has.
func ahead[T *lattice | *image.RGBA](b Background, compute func() T) func() T {
	value := sync.OnceValue(compute)
	if b != nil {
		b(func() { value() })
	}
	return value
}
