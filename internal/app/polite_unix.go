//go:build unix

package app

import (
	"os/exec"
	"syscall"
)

// startPolitely gives a child only the time that the window does not need. Its own group takes in all its threads, and its ffmpeg.
func startPolitely(child *exec.Cmd) error {
	child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	err := child.Start()
	if err == nil {
		_ = syscall.Setpriority(syscall.PRIO_PGRP, child.Process.Pid, 15) // without which it still works
	}
	return err
}
