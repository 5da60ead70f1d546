package live

import (
	"context"

	"errorscape/internal/app/jobs"
	"errorscape/internal/app/notice"
	"errorscape/internal/figure"
	"errorscape/internal/parallel"
)

// BasinMapper keeps the map of where each start ends in step with the figure. It leaves the frames one core.
type BasinMapper struct {
	Scheduler *jobs.Scheduler
	Figure    *Figure
	Notices   *notice.Board

	// cancel stops the newest map. It is nil before the first.
	cancel  context.CancelFunc
	running int
}

// Busy reports whether a map is being made.
func (m *BasinMapper) Busy() bool { return m.running > 0 }

// Stop cancels any map that is being made.
func (m *BasinMapper) Stop() {
	if m.cancel != nil {
		m.cancel()
	}
}

// Update starts the map that a frame needs, unless it has been started before.
func (m *BasinMapper) Update(frame figure.Frame) {
	work, changed, err := m.Figure.Plot.MapBasins(frame)
	if changed {
		m.Stop()
	}
	if err != nil {
		m.Figure.Document().Scene.Picture.Basins = false
		m.Figure.SyncView()
		m.Notices.Show("No basins: " + err.Error())
	}
	if work == nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	m.cancel = cancel
	m.running++
	m.Scheduler.Go(func() func() {
		work(ctx, parallel.Spare(), m.Scheduler.PostAndRedraw)
		return func() {
			m.running--
			m.Scheduler.Redraw()
		}
	})
}
