// A context with no surface, through a libEGL that is loaded only when needed,
// so that the program builds and opens its window without it.

enum { EGL_MOST_DEVICES = 16 };

typedef struct {
    void *(*get_function)(const char *);
    void *devices[EGL_MOST_DEVICES];
    int device_count;
    void *display, *context;
} Egl;

int egl_load(Egl *egl);
// The number of devices to try. The last stands for Mesa's surfaceless platform.
int egl_devices(Egl *egl);
int egl_open(Egl *egl, int device, int major, int minor);
void egl_close(Egl *egl);
void *egl_function(Egl *egl, const char *name);
