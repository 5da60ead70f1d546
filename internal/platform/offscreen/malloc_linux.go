package offscreen

/*
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>

static void trim(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

// grow_heap leaves so many free bytes in the calling thread's heap, and returns their address, or 0.
static uintptr_t grow_heap(size_t size) {
#ifdef __GLIBC__
    // Unless told otherwise, glibc maps each large block afresh, and gives free memory back.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, 2 * size);
    void *volatile block = malloc(size);
    uintptr_t address = (uintptr_t)block;
    free(block);
    return address;
#else
    return 0;
#endif
}
*/
import "C"

import "golang.org/x/sys/unix"

// returnFreedMemory gives the system what the driver has freed. glibc would keep a picture's buffers for each thread
// that has ever drawn one, which doubles the window's memory after a few screenshots.
func returnFreedMemory() { C.trim() }

// ReserveMemory readies the C heap for a driver that will draw pictures on the calling thread, and keeps what that
// frees for the next tile or frame. A software renderer's page faults are otherwise a fifth of a still's time.
func ReserveMemory() {
	const hugePage = 2 << 20
	const size = 28 * hugePage // the driver, and the four buffers of a 1920×1080 picture
	start := uintptr(C.grow_heap(size))
	if start == 0 {
		return
	}
	first := (start + hugePage - 1) &^ (hugePage - 1)
	advise(first, size-hugePage, unix.MADV_HUGEPAGE)
	go func() {
		// A page at a time, since each call keeps the driver's loader from mapping its libraries.
		for page := first; page+hugePage <= start+size; page += hugePage {
			advise(page, hugePage, unix.MADV_POPULATE_WRITE)
		}
	}()
}

// advise changes no contents. A kernel that refuses is only slower.
func advise(address, length, advice uintptr) {
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, address, length, advice)
}
