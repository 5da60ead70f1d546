//go:build !linux

package offscreen

import "errors"

func openEGL(bool) (destroy func(), err error) { return nil, errors.ErrUnsupported }

func returnFreedMemory() {}

// ReserveMemory does nothing here.
func ReserveMemory() {}
