package offscreen

/*
#include <malloc.h>

static void trim(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
*/
import "C"

// returnFreedMemory gives the system what the driver has freed. glibc would keep a picture's buffers for each thread
// that has ever drawn one, which doubles the window's memory after a few screenshots.
func returnFreedMemory() { C.trim() }
