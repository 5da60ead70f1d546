//go:build !linux

package parallel

import "os"

// LowerProcess does nothing here.
func LowerProcess(*os.Process) {}

// priority is not passed on here.
type priority struct{}

func threadPriority() priority { return priority{} }

func (priority) inherit() {}
