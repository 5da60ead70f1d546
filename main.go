// Errorscape draws the error landscapes of neural networks, and the descent over them.
package main

import (
	"runtime"

	"errorscape/internal/cli"
)

// GLFW must be called from the thread on which the process began.
func init() { runtime.LockOSThread() }

func main() { cli.Main() }
