package window

import (
	"context"
	"fmt"
	"time"

	"errorscape/internal/cores"
	"errorscape/internal/display"
	"errorscape/internal/figure"
	"errorscape/internal/heights"
	"errorscape/internal/landscape"
	"errorscape/internal/slice"
)

// refining replaces a rough surface by finer ones, off the window's thread.
type refining struct {
	backend heights.Backend
	jobs    background
	// cancel is nil unless a refinement is under way.
	cancel  context.CancelFunc
	current figure.Refinement
	began   time.Time
	percent int
	// failed says that the current one cannot be done, and so is not tried again.
	failed bool
	// spare runs work in a GL context of its own, which has the filler. Both are made when a shader is first needed.
	spare  func(work func())
	filler *heights.Filler
}

func onCPU(job slice.Job, surface landscape.Surface, grid *landscape.Grid) error {
	grid.Heights = surface.SampleAs(job, *grid)
	return job.Err()
}

func (a *app) refine() {
	r := &a.refining
	r.dropUnwanted()
	next, needed := a.figure.Refinement()
	if !needed || r.cancel != nil || r.failed && r.current.Wanted() {
		return
	}
	post := func(finish func()) {
		r.jobs.post(func() {
			finish()
			a.pendingFrames = max(a.pendingFrames, 1)
		})
	}
	fill, percent := a.fillFor(next), 0
	job := slice.Job{Cores: cores.Spare(), Progress: func(done float64) {
		if now := 5 * int(20*done); now > percent { // each costs the window a frame
			percent = now
			post(func() { r.percent = now })
		}
	}}
	job.Context, r.cancel = context.WithCancel(context.Background())
	r.current, r.began, r.percent = next, time.Now(), 0
	r.jobs.start(func() func() {
		err := next.Run(job, fill, post)
		return func() {
			if r.failed = err != nil && job.Err() == nil; r.failed {
				a.report("The surface stays rough: " + err.Error())
			}
			r.cancel()
			r.cancel = nil
			a.wake()
		}
	})
}

// fillFor leaves a refinement to the CPU if no shader suits it, or there is no second context.
func (a *app) fillFor(next figure.Refinement) figure.Fill {
	r := &a.refining
	if !next.Shades(r.backend) {
		return onCPU
	}
	if r.spare == nil {
		spare, err := display.Spare()
		if err != nil {
			return onCPU
		}
		r.spare = spare
	}
	return func(job slice.Job, surface landscape.Surface, grid *landscape.Grid) (err error) {
		r.spare(func() {
			if r.filler == nil {
				r.filler = heights.NewFiller(r.backend)
			}
			err = r.filler.Fill(job, surface, grid)
		})
		if note, found := r.filler.Mismatch(); found {
			r.jobs.post(func() { a.report(note) })
		}
		return err
	}
}

func (r *refining) dropUnwanted() {
	if r.cancel != nil && !r.current.Wanted() {
		r.cancel()
	}
}

// stop waits for the spare context to be let go.
func (r *refining) stop() {
	if r.cancel != nil {
		r.cancel()
	}
	if r.jobs.abandon(); r.spare != nil {
		<-r.jobs.last
	}
}

// status is what to say of work that is taking a while.
func (r *refining) status() string {
	if r.cancel == nil || time.Since(r.began) < 400*time.Millisecond {
		return ""
	}
	return fmt.Sprintf("Refining the surface: %d%%", r.percent)
}
