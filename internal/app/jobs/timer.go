package jobs

import (
	"slices"
	"time"
)

// Timer calls a function on the frame goroutine when its time has come.
type Timer struct {
	scheduler *Scheduler
	call      func()
	due       time.Time
}

// NewTimer returns a timer that is stopped.
func (s *Scheduler) NewTimer(call func()) *Timer { return &Timer{scheduler: s, call: call} }

// Deadline returns when the next timer runs out, or the zero time if none is pending.
func (s *Scheduler) Deadline() (earliest time.Time) {
	for _, timer := range s.timers {
		if earliest.IsZero() || timer.due.Before(earliest) {
			earliest = timer.due
		}
	}
	return earliest
}

// Start sets the timer to run out after a delay, in place of any earlier setting.
func (t *Timer) Start(delay time.Duration) {
	t.Stop()
	t.due = t.scheduler.Now().Add(delay)
	t.scheduler.timers = append(t.scheduler.timers, t)
}

// Stop keeps the function from being called.
func (t *Timer) Stop() {
	t.scheduler.timers = slices.DeleteFunc(t.scheduler.timers, func(other *Timer) bool { return other == t })
}

// Pending reports whether the timer has been started, and has neither run out nor been stopped.
func (t *Timer) Pending() bool { return slices.Contains(t.scheduler.timers, t) }
