package parallel

import (
	"fmt"
	"runtime/debug"
)

// Panic is one that has been caught. A panic that leaves its goroutine ends the process, so the goroutines of this
// package catch theirs, and raise them again in whoever waits for the work.
type Panic struct {
	Cause string
	// Stack is that of the goroutine on which it began.
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("%s\n\n%s", p.Cause, p.Stack) }

// Catch calls work, and returns its panic or nil.
func Catch(work func()) (caught *Panic) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Panic:
			caught = cause
		default:
			caught = &Panic{Cause: fmt.Sprint(cause), Stack: debug.Stack()}
		}
	}()
	work()
	return nil
}

// Task is work on a goroutine of its own.
type Task struct {
	ended  chan struct{}
	caught *Panic
}

// Go starts a task. A panic in one that nobody waits for is dropped.
func Go(work func()) *Task {
	t := &Task{ended: make(chan struct{})}
	go func() {
		defer close(t.ended)
		t.caught = Catch(work)
	}()
	return t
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
