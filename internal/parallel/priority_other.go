//go:build !linux

package parallel

import "os"

// LowerPriority does nothing here.
func LowerPriority(*os.Process) {}

// priority is not passed on here.
type priority struct{}

func threadPriority() priority { return priority{} }

func (priority) inherit() {}
