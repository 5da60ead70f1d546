package parallel

import (
	"os"
	"runtime"
	"syscall"
)

// priority is that of one thread. A larger one gets more of the processor.
type priority int

// threadPriority returns the calling thread's priority. Linux gives it as 20 minus the thread's niceness.
func threadPriority() priority {
	p, _ := syscall.Getpriority(syscall.PRIO_PROCESS, 0) // which cannot fail for the caller itself
	return priority(p)
}

// LowerPriority lets a process that has just started use the time that the calling thread leaves, and little more.
func LowerPriority(process *os.Process) {
	const by, nicest = 10, 19
	niceness := min(20-int(threadPriority())+by, nicest)
	_ = syscall.Setpriority(syscall.PRIO_PROCESS, process.Pid, niceness) // without which it still works
}

// inherit lowers the calling goroutine to a priority. Its thread then runs nothing else, and ends with it, since a
// priority cannot be raised again.
func (p priority) inherit() {
	if p < threadPriority() {
		runtime.LockOSThread()
		_ = syscall.Setpriority(syscall.PRIO_PROCESS, 0, 20-int(p)) // without which it still works
	}
}
