package display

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
)

func offscreenContext() (destroy func(), err error) {
	destroy, err = eglContext()
	if err == nil {
		return destroy, nil
	}
	if destroy, windowErr := hiddenWindow(); windowErr == nil {
		return destroy, nil
	}
	return nil, err
}

func eglContext() (destroy func(), err error) {
	egl := new(C.Egl)
	if C.egl_load(egl) == 0 {
		return nil, errors.New("libEGL is missing")
	}
	for device := range C.egl_devices(egl) {
		for _, version := range versions() {
			if C.egl_open(egl, device, C.int(version[0]), C.int(version[1])) == 0 {
				continue
			}
			destroy = func() { C.egl_close(egl) }
			if err := gl.InitWithProcAddrFunc(func(name string) unsafe.Pointer {
				text := C.CString(name)
				defer C.free(unsafe.Pointer(text))
				return C.egl_function(egl, text)
			}); err != nil {
				destroy()
				return nil, err
			}
			return destroy, nil
		}
	}
	return nil, errors.New("no EGL device offers it")
}
