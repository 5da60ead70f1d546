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

// giveTo sets the priority of a process or a thread, or with 0 of the calling thread.
func (p priority) giveTo(id int) {
	_ = syscall.Setpriority(syscall.PRIO_PROCESS, id, 20-int(max(p, 1))) // without which it still works
}

// LowerThread gives the calling thread, which must be locked, only the time that a window does not need. The threads
// and the processes that it starts inherit that.
func LowerThread() { priority(5).giveTo(0) }

// LowerProcess lets a process that has just started use the time that the calling thread leaves, and little more.
func LowerProcess(process *os.Process) { (threadPriority() - 10).giveTo(process.Pid) }

// inherit lowers the calling goroutine to a priority. Its thread then runs nothing else, and ends with it, since a
// priority cannot be raised again.
func (p priority) inherit() {
	if p < threadPriority() {
		runtime.LockOSThread()
		p.giveTo(0)
	}
}
