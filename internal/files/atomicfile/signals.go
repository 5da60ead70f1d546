package atomicfile

import (
	"os"
	"os/signal"
	"slices"
	"syscall"
)

// Interruptions lists the signals on which to tidy up and end. One that is being ignored, as under nohup, stays so.
func Interruptions() []os.Signal {
	return append(slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored), syscall.SIGTERM)
}
