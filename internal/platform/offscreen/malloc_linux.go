package offscreen

/*
#include <malloc.h>

static void trim(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static void keep(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}
*/
import "C"

// returnFreedMemory gives the system what the driver has freed. glibc would keep a picture's buffers for each thread
// that has ever drawn one, which doubles the window's memory after a few screenshots.
func returnFreedMemory() { C.trim() }

// keepFreedMemory has glibc hold on to some. A software renderer frees its lists of triangles after each frame of a
// movie, and would otherwise fault their pages in again for the next.
func keepFreedMemory() { C.keep() }
