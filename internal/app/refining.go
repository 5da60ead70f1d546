package app

import (
	"errorscape/internal/figure"
	"errorscape/internal/parallel"
	"errorscape/internal/platform/display"
	"errorscape/internal/plot"
	"errorscape/internal/source/heights"
)

// refining replaces a rough surface by finer ones, off the window's thread.
type refining struct {
	backend heights.Backend
	jobs    background
	task    task
	current figure.Refinement
	// failed says that the current one cannot be done, and so is not tried again.
	failed bool
	// spare runs work in a GL context of its own, which has the filler. Both are made when a shader is first needed.
	spare  func(work func())
	filler *heights.Filler
}

func onCPU(job parallel.Job, surface plot.Surface, grid *plot.Grid) error {
	grid.Heights = surface.SampleAs(job, *grid)
	return job.Err()
}

func (a *app) refine() {
	r := &a.refining
	r.dropUnwanted()
	next, needed := a.figure.Refinement()
	if !needed || r.task.cancel != nil || r.failed && r.current.Wanted() {
		return
	}
	fill, post := a.fillFor(next), a.redrawing(&r.jobs)
	job := r.task.begin(post)
	r.current = next
	r.jobs.start(func() func() {
		err := next.Run(job, fill, post)
		return func() {
			if r.failed = err != nil && job.Err() == nil; r.failed {
				a.report("The surface stays rough: " + err.Error())
			}
			r.task.end()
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
	return func(job parallel.Job, surface plot.Surface, grid *plot.Grid) (err error) {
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
	if r.task.cancel != nil && !r.current.Wanted() {
		r.task.stop()
	}
}

// stop waits for the spare context to be let go.
func (r *refining) stop() {
	if r.task.stop(); r.spare != nil {
		<-r.jobs.last
	}
}
