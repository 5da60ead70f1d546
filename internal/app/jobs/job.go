package jobs

import "time"

// Work runs on a goroutine of its own. It returns what to do with its result on the frame goroutine, or nil.
type Work func() (finish func())

// Job is work that has been started.
type Job struct {
	scheduler *Scheduler
	// done is closed once the work has returned finish.
	done     chan struct{}
	finish   func()
	finished bool
}

// Go starts some work.
func (s *Scheduler) Go(work Work) *Job {
	j := &Job{scheduler: s, done: make(chan struct{})}
	s.unfinished++
	go func() {
		j.finish = work()
		close(j.done)
		s.Post(j.takeResult)
	}()
	return j
}

// Await blocks until the work is done, and takes its result in at once.
func (j *Job) Await() {
	<-j.done
	j.takeResult()
}

// AwaitAtMost is Await, but gives up after a real duration. The result then comes through the scheduler.
func (j *Job) AwaitAtMost(limit time.Duration) {
	select {
	case <-j.done:
		j.takeResult()
	case <-time.After(limit):
	}
}

func (j *Job) takeResult() {
	if j.finished {
		return
	}
	j.finished = true
	j.scheduler.unfinished--
	finish := j.finish
	j.finish = nil // or a queue would keep every result alive
	if finish != nil {
		finish()
	}
}

// Queue runs work one piece after another.
type Queue struct {
	scheduler *Scheduler
	last      *Job
}

// NewQueue returns an empty queue.
func (s *Scheduler) NewQueue() *Queue { return &Queue{scheduler: s} }

// Go starts some work once all earlier work of the queue has returned. The results are taken in in the same order.
func (q *Queue) Go(work Work) *Job {
	previous := q.last
	q.last = q.scheduler.Go(func() func() {
		if previous == nil {
			return work()
		}
		<-previous.done
		finish := work()
		return func() {
			previous.takeResult()
			if finish != nil {
				finish()
			}
		}
	})
	return q.last
}
