package app

import (
	"sync"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// background does slow work off the window's thread, one job after another.
type background struct {
	// last is closed once the newest job is done.
	last chan struct{}

	lock    sync.Mutex
	results []func()
	// closed says that GLFW may be gone.
	closed bool
}

// start queues work. What it returns is called later, on the window's thread.
func (b *background) start(work func() (finish func())) {
	before, done := b.last, make(chan struct{})
	b.last = done
	go func() {
		defer close(done)
		if before != nil {
			<-before
		}
		b.post(work())
	}()
}

// post has a function called on the window's thread.
func (b *background) post(finish func()) {
	b.lock.Lock()
	defer b.lock.Unlock()
	if b.results = append(b.results, finish); !b.closed {
		glfw.PostEmptyEvent()
	}
}

// deliver finishes the jobs that are done.
func (b *background) deliver() {
	b.lock.Lock()
	results := b.results
	b.results = nil
	b.lock.Unlock()
	for _, finish := range results {
		finish()
	}
}

func (b *background) waitAtMost(patience time.Duration) {
	select {
	case <-b.last:
	case <-time.After(patience):
	}
}

// abandon leaves any job to end with the process.
func (b *background) abandon() {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.closed = true
}
