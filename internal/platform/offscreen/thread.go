package offscreen

import (
	"errors"
	"runtime"
	"sync"
)

// Thread is a thread on which a context is current. It is an input.Context.
type Thread struct {
	work chan func()
	// closing is closed by Close, and ended once the context is free. err may be read after that.
	closing, ended chan struct{}
	closeOnce      sync.Once
	err            error
}

// StartThread calls open on a new thread, to make a context current there. It does not wait for that.
func StartThread(open func() (release func(), err error)) *Thread {
	t := &Thread{work: make(chan func()), closing: make(chan struct{}), ended: make(chan struct{})}
	go func() {
		runtime.LockOSThread() // for good, so that the thread ends with this goroutine, and its priority with it
		defer close(t.ended)
		t.err = t.serve(open)
	}()
	return t
}

func (t *Thread) serve(open func() (release func(), err error)) error {
	release, err := open()
	if err != nil {
		return err
	}
	defer release()
	for {
		select {
		case work := <-t.work:
			work()
		case <-t.closing:
			return errors.New("the graphics context has been closed")
		}
	}
}

// Do runs work on the thread and waits for it. It fails if the context could not be made, or has been closed.
func (t *Thread) Do(work func()) error {
	done := make(chan struct{})
	signalled := func() {
		defer close(done)
		work()
	}
	select {
	case t.work <- signalled:
		<-done
		return nil
	case <-t.ended:
		return t.err
	}
}

// Close lets the thread end once its work has, and does not wait.
func (t *Thread) Close() { t.closeOnce.Do(func() { close(t.closing) }) }

// Wait waits for the thread to end.
func (t *Thread) Wait() { <-t.ended }

// Ended reports whether it has.
func (t *Thread) Ended() bool {
	select {
	case <-t.ended:
		return true
	default:
		return false
	}
}
