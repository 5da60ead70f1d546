package perceptron

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// newSlab asks for huge pages, since the faults of small ones would take a tenth of a large run's time.
func newSlab(count int) []float32 {
	slab := make([]float32, count)
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(slab))), 4*count)
	_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) // without which it still works
	return slab
}
