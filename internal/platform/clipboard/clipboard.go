// Package clipboard puts pictures on the system's clipboard, where GLFW puts only text. It does nothing until then.
package clipboard

// SetPicture replaces what is on the clipboard with a PNG file, whose bytes it keeps. It may take a while, and any
// goroutine may call it.
func SetPicture(png []byte) error { return setPicture(png) }
