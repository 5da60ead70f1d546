package jobs

import (
	"context"
	"fmt"
	"time"

	"errorscape/internal/parallel"
)

// SlowAfter is how long work goes on before the user is told of it.
const SlowAfter = 400 * time.Millisecond

// Progress tracks one cancellable computation at a time.
type Progress struct {
	scheduler *Scheduler
	// cancel is nil unless a computation is running.
	cancel  context.CancelFunc
	began   time.Time
	percent int
}

// NewProgress returns a tracker with nothing running.
func (s *Scheduler) NewProgress() *Progress { return &Progress{scheduler: s} }

// Begin returns the context and the progress callback for a computation. It leaves the frames one core.
func (p *Progress) Begin() parallel.Job {
	ctx, cancel := context.WithCancel(context.Background())
	p.cancel = cancel
	p.began = p.scheduler.Now()
	p.percent = 0

	reported, reportedAt := -1, p.began
	report := func(done float64) {
		percent, now := int(100*done), p.scheduler.Now()
		if percent <= reported || now.Sub(reportedAt) <= SlowAfter { // each report costs a frame
			return
		}
		reported, reportedAt = percent, now
		p.scheduler.PostAndRedraw(func() { p.percent = percent })
	}
	return parallel.Job{Context: parallel.Cooperative(ctx), Cores: parallel.Spare(), Progress: report}
}

// Cancel asks the computation to stop. It counts as running until End.
func (p *Progress) Cancel() {
	if p.Running() {
		p.cancel()
	}
}

// End is to be called when the computation has returned.
func (p *Progress) End() {
	p.Cancel()
	p.cancel = nil
}

// Running reports whether a computation has begun and not ended.
func (p *Progress) Running() bool { return p.cancel != nil }

// Slow reports whether the computation has been running for longer than SlowAfter.
func (p *Progress) Slow() bool { return p.Running() && p.scheduler.Now().Sub(p.began) > SlowAfter }

// Status describes a slow computation, as in "Training: 40%". It is empty for any other.
func (p *Progress) Status(activity string) string {
	switch {
	case !p.Slow():
		return ""
	case p.percent == 0:
		return activity + "…"
	}
	return fmt.Sprintf("%s: %d%%", activity, p.percent)
}
