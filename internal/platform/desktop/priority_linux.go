package desktop

import "syscall"

// lowerPriority gives the calling thread only the time that the window does not need. The threads and the processes
// that it starts, such as ffmpeg, inherit that.
func lowerPriority() {
	_ = syscall.Setpriority(syscall.PRIO_PROCESS, syscall.Gettid(), 15) // without which it still works
}
