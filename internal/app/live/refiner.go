package live

import (
	"errorscape/internal/app/input"
	"errorscape/internal/app/jobs"
	"errorscape/internal/app/notice"
	"errorscape/internal/figure"
	"errorscape/internal/parallel"
	"errorscape/internal/source"
)

// Graphics is what computes heights on the window's device.
type Graphics struct {
	// Software is true if the processor stands in for a graphics card. Frames in motion are then drafts.
	Software bool
	Backend  source.Backend
	// Sampler is for the frame goroutine, and CPUSampler for any other.
	Sampler, CPUSampler source.Sampler
	// NewSampler makes one inside a second graphics context. It is nil if there are no shaders.
	NewSampler func() source.Sampler
}

// Refiner replaces a rough surface by finer ones, on another goroutine.
type Refiner struct {
	Scheduler  *jobs.Scheduler
	Progress   *jobs.Progress
	Figure     *Figure
	Notices    *notice.Board
	Graphics   Graphics
	NewContext func(input.Purpose) input.Context

	// current is the newest refinement, and job its work. If it has failed, it is not tried again.
	current figure.Refinement
	job     *jobs.Job
	failed  bool
	// context is made when a shader is first needed. Its sampler belongs to whichever job is running.
	context input.Context
	sampler source.Sampler
}

// Status describes a refinement that is taking a while, and is otherwise empty.
func (r *Refiner) Status() string { return r.Progress.Status("Refining the surface") }

// CancelUnwanted stops the refinement of a surface that the figure no longer has.
func (r *Refiner) CancelUnwanted() {
	if r.Progress.Running() && !r.current.Wanted() {
		r.Progress.Cancel()
	}
}

// Update has the surface of the frame that is being composed refined, if that is rough. The work starts after the
// frame, from which it would otherwise take a software renderer's cores.
func (r *Refiner) Update() {
	r.CancelUnwanted()
	if _, due := r.due(); due {
		r.Scheduler.Post(r.start)
	}
}

func (r *Refiner) due() (figure.Refinement, bool) {
	next, needed := r.Figure.Refinement()
	givenUp := r.failed && r.current.Wanted()
	return next, needed && !r.Progress.Running() && !givenUp
}

func (r *Refiner) start() {
	next, due := r.due()
	if !due {
		return
	}
	shaded := r.Graphics.NewSampler != nil && next.Shades(r.Graphics.Backend, r.Graphics.Software)
	if shaded && r.context == nil {
		r.context = r.NewContext(input.ForShaders)
	}
	r.current = next
	computation := r.Progress.Begin()
	r.job = r.Scheduler.Go(func() func() {
		err := r.run(computation, next, shaded)
		return func() {
			r.failed = err != nil && computation.Err() == nil
			if r.failed {
				r.Notices.Report("The surface stays rough: " + err.Error())
			}
			r.Progress.End()
			r.Scheduler.Redraw()
		}
	})
}

// run leaves a refinement to the processor if no shader suits it, or there is no second context.
func (r *Refiner) run(computation parallel.Job, next figure.Refinement, shaded bool) (err error) {
	with := func(sampler source.Sampler) {
		err = next.Run(computation, sampler, r.Graphics.Software, r.Scheduler.PostAndRedraw)
		if note, found := sampler.Mismatch(); found {
			r.Scheduler.Post(func() { r.Notices.Report(note) })
		}
	}
	inContext := func() {
		if r.sampler == nil {
			r.sampler = r.Graphics.NewSampler()
		}
		with(r.sampler)
	}
	if !shaded || r.context.Do(inContext) != nil {
		with(r.Graphics.CPUSampler)
	}
	return err
}

// Close cancels any refinement, and waits until the second context has been let go.
func (r *Refiner) Close() {
	r.Progress.Cancel()
	if r.context != nil {
		r.job.Await()
		r.context.Close()
	}
}
