package window

import (
	"context"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// mapping is the background work on the map of where each start ends.
type mapping struct {
	cancel context.CancelFunc
	jobs   background
	// pictures counts the screenshots that wait for it.
	pictures int
}

// awaitPictures lets quitting lose no screenshot.
func (a *app) awaitPictures() {
	for a.mapping.pictures > 0 {
		glfw.WaitEventsTimeout(0.1)
		a.mapBasins()
	}
}

// mapBasins keeps that work in step with the figure. It leaves the window a core.
func (a *app) mapBasins() {
	m := &a.mapping
	m.jobs.deliver()
	work, changed, err := a.figure.MapBasins(a.frame)
	if changed && m.cancel != nil {
		m.cancel()
	}
	if err != nil {
		a.document.scene.Picture.Basins, a.figure.Scene.Picture.Basins = false, false
		a.notify("No basins: " + err.Error())
	}
	if work != nil {
		var ctx context.Context
		ctx, m.cancel = context.WithCancel(context.Background())
		go work(ctx, max(runtime.GOMAXPROCS(0)-1, 1), func(finish func()) {
			m.jobs.post(func() {
				finish()
				a.wake()
			})
		})
	}
	for ; m.pictures > 0 && a.figure.Mapped(); m.pictures-- {
		a.screenshot()
	}
}
