// Package jobs decides when the application's work happens: results from other goroutines, timers and frames.
//
// All application state belongs to one goroutine, the one that draws the frames. Slow work runs elsewhere and touches
// none of that state: it returns a function, which [Scheduler.RunDue] calls between two frames.
package jobs

import (
	"slices"
	"sync"
	"time"
)

// settleFrames is how many frames follow a change: in one a control may act on it, and the next shows the effect.
const settleFrames = 2

// Host is what a scheduler needs of its platform. Both methods are called from any goroutine.
type Host interface {
	Now() time.Time
	// Wake ends the platform's wait for events.
	Wake()
}

// Scheduler runs posted functions and timers on the frame goroutine, and counts the frames that are owed.
// Only Now and Post may be called from other goroutines.
type Scheduler struct {
	host   Host
	timers []*Timer
	frames int
	// unfinished counts the jobs whose results have not been taken in.
	unfinished int

	// arrived has a token while the inbox may have something new.
	arrived chan struct{}
	lock    sync.Mutex
	inbox   []func()
	closed  bool
}

// NewScheduler returns a scheduler that owes its first frames.
func NewScheduler(host Host) *Scheduler {
	return &Scheduler{host: host, frames: settleFrames, arrived: make(chan struct{}, 1)}
}

// Now returns the platform's time.
func (s *Scheduler) Now() time.Time { return s.host.Now() }

// Post has a function called on the frame goroutine. That alone causes no frame.
func (s *Scheduler) Post(f func()) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.closed {
		return
	}
	s.inbox = append(s.inbox, f)
	select {
	case s.arrived <- struct{}{}:
	default:
	}
	s.host.Wake()
}

// PostAndRedraw is Post, followed by one frame that shows the effect.
func (s *Scheduler) PostAndRedraw(f func()) {
	s.Post(func() {
		f()
		s.frames = max(s.frames, 1)
	})
}

// RunDue calls the functions of the timers that have run out, and then those that have been posted.
func (s *Scheduler) RunDue() {
	now := s.Now()
	for _, timer := range slices.Clone(s.timers) {
		if timer.Pending() && !timer.due.After(now) {
			timer.Stop()
			timer.call()
		}
	}
	s.lock.Lock()
	posted := s.inbox
	s.inbox = nil
	s.lock.Unlock()
	for _, f := range posted {
		f()
	}
}

// Busy reports whether any job is running, or anything is posted that RunDue has yet to call.
func (s *Scheduler) Busy() bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.unfinished > 0 || len(s.inbox) > 0
}

// Wait blocks until something is posted, or for at most a real duration. It is for when no platform waits for events.
func (s *Scheduler) Wait(limit time.Duration) {
	select {
	case <-s.arrived:
	case <-time.After(limit):
	}
}

// Close drops whatever is posted from now on, and so never wakes a platform that has gone.
func (s *Scheduler) Close() {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.closed = true
}

// Redraw asks for the frames that show a change.
func (s *Scheduler) Redraw() { s.frames = settleFrames }

// OwesFrame reports whether a frame has been asked for and not drawn.
func (s *Scheduler) OwesFrame() bool { return s.frames > 0 }

// BeginFrame counts a frame as drawn.
func (s *Scheduler) BeginFrame() { s.frames = max(s.frames-1, 0) }
