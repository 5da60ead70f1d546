package parallel

import (
	"context"
	"sync"
)

// Job is how long work is done.
type Job struct {
	// Once the context has ended, so does the work, and its result means nothing.
	context.Context
	Cores int
	// Progress is told the share that is done, by one goroutine at a time.
	Progress func(done float64)
}

// Now is a job on all cores that nobody watches.
func Now() Job { return Job{context.Background(), All(), func(float64) {}} }

// Watched is [Now] with somebody to tell.
func Watched(progress func(done float64)) Job { return Job{context.Background(), All(), progress} }

// Under is the job with another context.
func (j Job) Under(ctx context.Context) Job {
	j.Context = ctx
	return j
}

// Meter tells a job's progress, for any number of goroutines.
type Meter struct {
	Job
	lock        sync.Mutex
	done, total int
}

// Metered expects so much work.
func (j Job) Metered(work int) *Meter { return &Meter{Job: j, total: work} }

// Expect adds to the work that there is.
func (m *Meter) Expect(work int) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.total += work
}

// Add adds to the work that is done.
func (m *Meter) Add(work int) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.done += work
	m.Progress(float64(m.done) / float64(max(m.total, m.done)))
}

// Finish reports the end of work that may have been less than was expected, unless nothing has been reported.
func (m *Meter) Finish() {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.done > 0 && m.done < m.total {
		m.done = m.total
		m.Progress(1)
	}
}
