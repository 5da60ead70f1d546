package app

import (
	"context"

	"errorscape/internal/parallel"
)

// mapping is the background work on the map of where each start ends.
type mapping struct {
	cancel context.CancelFunc
	jobs   background
	// running counts the maps that are being made.
	running int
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
		m.running++
		go func() {
			post := a.redrawing(&m.jobs)
			work(ctx, parallel.Spare(), post)
			post(func() { m.running-- })
		}()
	}
}
