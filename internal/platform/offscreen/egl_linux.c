#include "egl_linux.h"

#include <dlfcn.h>
#include <stddef.h>

enum {
    NONE = 0x3038,
    OPENGL_API = 0x30A2,
    CONTEXT_MAJOR_VERSION = 0x3098,
    CONTEXT_MINOR_VERSION = 0x30FB,
    CONTEXT_PROFILE_MASK = 0x30FD,
    CORE_PROFILE = 1,
    PLATFORM_DEVICE = 0x313F,
    PLATFORM_SURFACELESS = 0x31DD,
};

#define FUNCTION(result, name, ...) ((result (*)(__VA_ARGS__))egl->get_function(#name))

int egl_load(Egl *egl) {
    void *library = dlopen("libEGL.so.1", RTLD_LAZY);
    egl->get_function = library ? dlsym(library, "eglGetProcAddress") : NULL;
    return egl->get_function && egl->get_function("eglGetPlatformDisplayEXT");
}

int egl_devices(Egl *egl) {
    if (egl->get_function("eglQueryDevicesEXT")) {
        FUNCTION(unsigned, eglQueryDevicesEXT, int, void **, int *)(EGL_MOST_DEVICES, egl->devices, &egl->device_count);
    }
    return egl->device_count + 1;
}

static int make_current(Egl *egl, void *context) {
    return FUNCTION(unsigned, eglMakeCurrent, void *, void *, void *, void *)(egl->display, NULL, NULL, context);
}

int egl_open(Egl *egl, int device, int major, int minor) {
    int listed = device < egl->device_count;
    egl->display = FUNCTION(void *, eglGetPlatformDisplayEXT, unsigned, void *, const int *)(
        listed ? PLATFORM_DEVICE : PLATFORM_SURFACELESS, listed ? egl->devices[device] : NULL, NULL);
    if (!egl->display || !FUNCTION(unsigned, eglInitialize, void *, int *, int *)(egl->display, NULL, NULL) ||
        !FUNCTION(unsigned, eglBindAPI, unsigned)(OPENGL_API)) {
        return 0;
    }
    const int attributes[] = {
        CONTEXT_MAJOR_VERSION, major, CONTEXT_MINOR_VERSION, minor, CONTEXT_PROFILE_MASK, CORE_PROFILE, NONE};
    egl->context = FUNCTION(void *, eglCreateContext, void *, void *, void *, const int *)(
        egl->display, NULL, NULL, attributes);
    return egl->context && make_current(egl, egl->context);
}

// The display stays initialised: other contexts of this process may share it.
void egl_close(Egl *egl) {
    make_current(egl, NULL);
    FUNCTION(unsigned, eglDestroyContext, void *, void *)(egl->display, egl->context);
}

void *egl_function(Egl *egl, const char *name) { return egl->get_function(name); }
