package jobs

import (
	"slices"
	"sync/atomic"
	"testing"
	"time"
)

type fakeHost struct{ nanoseconds, wakes atomic.Int64 }

func (h *fakeHost) Now() time.Time       { return time.Unix(1, h.nanoseconds.Load()) }
func (h *fakeHost) Wake()                { h.wakes.Add(1) }
func (h *fakeHost) pass(d time.Duration) { h.nanoseconds.Add(int64(d)) }

// idle returns a scheduler that owes no frame.
func idle() (*Scheduler, *fakeHost) {
	host := &fakeHost{}
	s := NewScheduler(host)
	for s.OwesFrame() {
		s.BeginFrame()
	}
	return s, host
}

func TestAQueueWorksAndFinishesInOrder(t *testing.T) {
	s, _ := idle()
	queue := s.NewQueue()
	var worked, finished, want []int
	for i := range 100 {
		want = append(want, i)
		queue.Go(func() func() {
			worked = append(worked, i)
			return func() { finished = append(finished, i) }
		})
	}
	for s.Busy() {
		s.Wait(time.Minute)
		s.RunDue()
	}
	if !slices.Equal(worked, want) || !slices.Equal(finished, want) || s.OwesFrame() {
		t.Errorf("worked %v, finished %v, owes a frame: %v", worked, finished, s.OwesFrame())
	}
}

func TestAnAwaitedResultIsTakenInOnce(t *testing.T) {
	s, _ := idle()
	release, count := make(chan struct{}), 0
	job := s.Go(func() func() {
		<-release
		return func() { count++ }
	})
	job.AwaitAtMost(0)
	if count != 0 || !s.Busy() {
		t.Fatal("the job has finished before its work")
	}
	close(release)
	job.Await()
	s.Wait(time.Minute)
	s.RunDue()
	if count != 1 || s.Busy() {
		t.Errorf("finished %d times; busy: %v", count, s.Busy())
	}
}

func TestTimersFollowTheHostsClock(t *testing.T) {
	s, host := idle()
	var calls []string
	timer := func(name string, delay time.Duration) *Timer {
		timer := s.NewTimer(func() { calls = append(calls, name) })
		timer.Start(delay)
		return timer
	}
	timer("late", time.Second).Start(3 * time.Second)
	timer("early", 2*time.Second)
	timer("stopped", time.Second).Stop()
	if wait := s.Deadline().Sub(host.Now()); wait != 2*time.Second {
		t.Errorf("the deadline is in %v", wait)
	}
	for _, want := range [][]string{nil, {"early"}, {"early", "late"}, {"early", "late"}} {
		host.pass(time.Second)
		s.RunDue()
		if !slices.Equal(calls, want) {
			t.Fatalf("called %q, want %q", calls, want)
		}
	}
	if !s.Deadline().IsZero() {
		t.Error("there is still a deadline")
	}
}

func TestAClosedSchedulerWakesNoPlatform(t *testing.T) {
	s, host := idle()
	s.Close()
	s.Post(func() { t.Error("a function was called") })
	s.RunDue()
	if host.wakes.Load() > 0 {
		t.Error("the platform was woken")
	}
}

func TestProgressSpeaksOnlyOfSlowWork(t *testing.T) {
	s, host := idle()
	progress := s.NewProgress()
	computation := progress.Begin()
	expect := func(want string) {
		t.Helper()
		s.RunDue()
		if got := progress.Status("Training"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	computation.Progress(0.1)
	expect("")
	host.pass(time.Second)
	expect("Training…")
	computation.Progress(0.4)
	computation.Progress(0.5) // too soon to be worth another frame
	expect("Training: 40%")
	progress.End()
	expect("")
	if computation.Err() == nil {
		t.Error("the computation's context has not ended")
	}
}
