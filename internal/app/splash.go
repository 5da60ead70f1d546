package app

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/jobs"
	"errorscape/internal/app/live"
	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/picture"
)

// splash keeps the window answering while the first scene's paths are run, and says how far that has come.
type splash struct {
	scheduler *jobs.Scheduler
	progress  *jobs.Progress
	fonts     *draw.Fonts
	scene     loaded.Scene
}

func newSplash(scheduler *jobs.Scheduler, fonts *draw.Fonts, s loaded.Scene) *splash {
	return &splash{scheduler: scheduler, progress: scheduler.NewProgress(), fonts: fonts, scene: s}
}

// prepare runs the paths. If that is quick, it calls ready before it returns.
func (s *splash) prepare(ready func(*figure.Prepared)) {
	computation := s.progress.Begin()
	computation.Cores = parallel.All() // no frames need one yet
	s.scheduler.Go(func() func() {
		prepared := figure.PrepareAs(computation, s.scene, nil, false)
		return func() {
			s.progress.End()
			ready(prepared)
		}
	}).AwaitAtMost(jobs.SlowAfter)
}

func (s *splash) cancel() { s.progress.Cancel() }

func (s *splash) picture(size image.Point) *picture.Picture {
	look := theme.Named(s.scene.Picture.Theme)
	font := draw.Font{Face: draw.Sans, Size: max(float32(size.Y)/32, 8)}
	centre := mgl32.Vec2{float32(size.X), float32(size.Y)}.Mul(0.5)
	canvas := draw.NewCanvas(s.fonts)
	canvas.Label(font, centre, draw.Centre, look.Muted, s.progress.Status(live.Activity(s.scene)))
	return &picture.Picture{Size: size, Background: look.Background, Overlay: canvas.List()}
}
