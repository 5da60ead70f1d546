package offscreen

/*
#include <malloc.h>
#include <stdlib.h>

static void trim(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

// keep has the heap hold blocks of any size, and up to so many free bytes. It returns whether it can.
static int keep(int bytes) {
#ifdef __GLIBC__
    return mallopt(M_MMAP_MAX, 0) && mallopt(M_TRIM_THRESHOLD, bytes);
#else
    return 0;
#endif
}
*/
import "C"

import (
	"os"
	"unsafe"

	"errorscape/internal/parallel"
)

// returnFreedMemory gives the system what the driver has freed. glibc would keep a picture's buffers for each thread
// that has ever drawn one, which doubles the window's memory after a few screenshots.
func returnFreedMemory() { C.trim() }

// ReserveMemory takes a software renderer's page faults on another core, while the calling thread loads the driver.
// From then on the process keeps what the driver frees, for the next tile or frame, so it is not for one with a window.
//
// Huge pages would be a little quicker, but on a virtual machine that has yet to use them they are far slower.
func ReserveMemory() {
	const blockSize = 4 << 20
	var blocks [12]unsafe.Pointer // enough for the driver, and the four buffers of a 1920×1080 picture
	if C.keep(C.int(2*len(blocks)*blockSize)) == 0 {
		return
	}
	for i := range blocks {
		blocks[i] = C.malloc(blockSize) // here, since each thread has a heap of its own
	}
	parallel.Go(func() {
		for _, block := range blocks {
			bytes := unsafe.Slice((*byte)(block), blockSize)
			for i := 0; i < blockSize; i += os.Getpagesize() {
				bytes[i] = 0
			}
			C.free(block)
		}
	})
}
