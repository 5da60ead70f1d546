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
