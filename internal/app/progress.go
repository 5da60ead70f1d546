package app

import (
	"context"
	"fmt"
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/render"
)

// slow is how long work goes on before the window speaks of it.
const slow = 400 * time.Millisecond

// task is one piece of background work at a time, which can be cancelled and says how far it is.
type task struct {
	// cancel is nil unless there is one.
	cancel  context.CancelFunc
	began   time.Time
	percent int
}

// begin returns the job. Its progress comes through post, which has a function called on the window's thread.
func (t *task) begin(post func(func())) parallel.Job {
	percent, told := -1, time.Now()
	job := parallel.Job{Cores: parallel.Spare(), Progress: func(done float64) {
		if now := int(100 * done); now > percent && time.Since(told) > slow { // each costs the window a frame
			percent, told = now, time.Now()
			post(func() { t.percent = now })
		}
	}}
	job.Context, t.cancel = context.WithCancel(context.Background())
	t.began, t.percent = time.Now(), 0
	return job
}

func (t *task) stop() {
	if t.cancel != nil {
		t.cancel()
	}
}

func (t *task) end() {
	t.stop()
	t.cancel = nil
}

func (t *task) slow() bool { return t.cancel != nil && time.Since(t.began) > slow }

// status is empty unless the work is taking a while.
func (t *task) status(what string) string {
	switch {
	case !t.slow():
		return ""
	case t.percent == 0:
		return what + "…"
	}
	return fmt.Sprintf("%s: %d%%", what, t.percent)
}

// redrawing posts to some jobs' results, and asks for a frame that shows the effect.
func (a *app) redrawing(jobs *background) func(func()) {
	return func(finish func()) {
		jobs.post(func() {
			finish()
			a.pendingFrames = max(a.pendingFrames, 1)
		})
	}
}

// prepareFirst keeps the window answering while a model trains. The result is nil if it is closed first.
func (a *app) prepareFirst(s loaded.Scene) (prepared *figure.Prepared, err error) {
	f, look := &a.following, theme.New(s.Picture.Theme == scene.ThemeDark)
	job := f.task.begin(f.jobs.post)
	job.Cores = parallel.All()
	defer f.task.end()
	f.jobs.start(func() func() {
		p := figure.PrepareAs(job, s, nil, false)
		return func() { prepared = p }
	})
	f.jobs.waitAtMost(slow)
	if !s.HasModel() {
		<-f.jobs.last
	}
	if f.jobs.deliver(); prepared != nil {
		return prepared, nil
	}
	c, err := canvas.New(a.fonts)
	if err != nil {
		return nil, err
	}
	defer c.Release()
	a.window.SetKeyCallback(func(w *glfw.Window, place glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
		if readKeystroke(w, place, action, mods).commands(glfw.KeyQ) {
			w.SetShouldClose(true)
		}
	})
	for ; prepared == nil && !a.window.ShouldClose(); f.jobs.deliver() {
		size := image.Pt(a.window.GetFramebufferSize())
		render.Screen(size).Clear(look.Background)
		c.Begin(size)
		c.Label(canvas.Font{Face: canvas.Sans, Size: max(float32(size.Y)/32, 8)}, mgl32.Vec2{float32(size.X), float32(size.Y)}.Mul(0.5), canvas.Centre, look.Muted, f.task.status(workOn(s)))
		c.End()
		a.window.SwapBuffers()
		glfw.WaitEvents()
	}
	return prepared, nil
}

func workOn(s loaded.Scene) string {
	if len(s.Trained()) == 0 {
		return "Sketching the surface"
	}
	return "Training"
}
