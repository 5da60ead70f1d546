package parallel

import "runtime"

// Task is work on a goroutine of its own.
type Task struct {
	ended  chan struct{}
	caught *Panic
}

// Go starts a task. On Linux it has no higher a priority than the calling thread, so that all of an export gives way
// to the window. A panic in a task that nobody waits for is dropped.
func Go(work func()) *Task {
	t := &Task{ended: make(chan struct{})}
	callers := threadPriority()
	go func() {
		defer close(t.ended)
		callers.inherit()
		t.caught = Catch(work)
	}()
	return t
}

// AtLowPriority does work, and all that it starts with [Go], in the time that a window leaves. It waits for the work.
func AtLowPriority(work func()) {
	Oversubscribe()
	Go(func() {
		runtime.LockOSThread() // for good, so that the thread ends with this goroutine, and its priority with it
		LowerThread()
		work()
	}).Wait()
}

// Ended is closed once the work has returned or panicked.
func (t *Task) Ended() <-chan struct{} { return t.ended }

// Wait waits for that, and panics if the work has.
func (t *Task) Wait() {
	<-t.ended
	if t.caught != nil {
		panic(t.caught)
	}
}
