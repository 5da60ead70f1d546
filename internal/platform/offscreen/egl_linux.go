package offscreen

/*
#cgo LDFLAGS: -ldl
#include <stdlib.h>
#include "egl_linux.h"
*/
import "C"

import (
	"errors"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"errorscape/internal/platform/glwindow"
)

// openEGL makes a context current on the first device that offers one.
func openEGL(loadFunctions bool) (destroy func(), err error) {
	egl := new(C.Egl)
	if C.egl_load(egl) == 0 {
		return nil, errors.New("libEGL is missing")
	}
	if !openDevice(egl) {
		return nil, errors.New("no EGL device offers it")
	}
	destroy = func() { C.egl_close(egl) }
	if !loadFunctions {
		return destroy, nil
	}
	err = gl.InitWithProcAddrFunc(func(name string) unsafe.Pointer {
		text := C.CString(name)
		defer C.free(unsafe.Pointer(text))
		return C.egl_function(egl, text)
	})
	if err != nil {
		destroy()
		return nil, err
	}
	return destroy, nil
}

func openDevice(egl *C.Egl) bool {
	for device := range C.egl_devices(egl) {
		for _, version := range glwindow.Versions() {
			if C.egl_open(egl, device, C.int(version.Major), C.int(version.Minor)) != 0 {
				return true
			}
		}
	}
	return false
}
