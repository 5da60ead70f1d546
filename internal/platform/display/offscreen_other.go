//go:build !linux

package display

func offscreenContext() (destroy func(), err error) { return hiddenWindow() }
