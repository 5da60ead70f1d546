package offscreen

/*
#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>

static void trim(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static void reserve(size_t size) {
#ifdef __GLIBC__
    // Unless told otherwise, glibc maps each large block afresh, and gives free memory back.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, 2 * size);
    const size_t huge_page = 2 << 20;
    void *block;
    if (posix_memalign(&block, huge_page, size) == 0) {
        madvise(block, size, MADV_HUGEPAGE); // without which it still works
        free(block);
    }
#endif
}
*/
import "C"

// returnFreedMemory gives the system what the driver has freed. glibc would keep a picture's buffers for each thread
// that has ever drawn one, which doubles the window's memory after a few screenshots.
func returnFreedMemory() { C.trim() }

// ReserveMemory gives the calling thread's C heap huge pages, and has it keep what the driver frees for the next tile
// or frame. A software renderer's page faults are otherwise a fifth of a still's time. It lasts for the whole process,
// and is not for one that has a window.
func ReserveMemory() {
	const size = 60 << 20 // the driver, and the four buffers of a 1920×1080 picture
	C.reserve(size)
}
