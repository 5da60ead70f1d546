package app

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// startPolitely gives a child only the time that the window does not need.
func startPolitely(child *exec.Cmd) error {
	child.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.BELOW_NORMAL_PRIORITY_CLASS | windows.CREATE_NEW_PROCESS_GROUP}
	return child.Start()
}
