package live

import (
	"context"
	"slices"
	"sync"

	"errorscape/internal/app/jobs"
	"errorscape/internal/app/notice"
	"errorscape/internal/figure"
	"errorscape/internal/parallel"
)

// BasinMapper keeps each plot's map of where each start ends in step with the figure. It leaves the frames one core.
type BasinMapper struct {
	Scheduler *jobs.Scheduler
	Figure    *Figure
	Notices   *notice.Board

	// cancels has, for each plot that has had a map, what stops its newest.
	cancels map[*figure.Plot]context.CancelFunc
	running int
	// turn lets one map be made at a time.
	turn sync.Mutex
}

// Busy reports whether a map is being made.
func (m *BasinMapper) Busy() bool { return m.running > 0 }

// Stop cancels any map that is being made.
func (m *BasinMapper) Stop() {
	for _, cancel := range m.cancels {
		cancel()
	}
}

// Update starts the maps that a frame needs, unless they have been started before.
func (m *BasinMapper) Update(frame figure.Frame) {
	for plot := range m.cancels {
		if !slices.Contains(m.Figure.Plots, plot) {
			m.cancel(plot)
		}
	}
	for _, plot := range m.Figure.Plots {
		work, changed, err := plot.MapBasins(frame)
		if changed {
			m.cancel(plot)
		}
		if err != nil {
			m.Figure.Document().Scene.Picture.Basins = false
			m.Figure.SyncView()
			m.Notices.Show("No basins: " + err.Error())
		}
		if work != nil {
			m.start(plot, work)
		}
	}
}

func (m *BasinMapper) cancel(plot *figure.Plot) {
	if cancel, found := m.cancels[plot]; found {
		cancel()
		delete(m.cancels, plot)
	}
}

func (m *BasinMapper) start(plot *figure.Plot, work figure.Mapping) {
	ctx, cancel := context.WithCancel(context.Background())
	if m.cancels == nil {
		m.cancels = map[*figure.Plot]context.CancelFunc{}
	}
	m.cancels[plot] = cancel
	m.running++
	m.Scheduler.Go(func() func() {
		m.turn.Lock()
		defer m.turn.Unlock()
		job := parallel.Now().Under(parallel.Cooperative(ctx))
		job.Cores = parallel.Spare()
		parallel.AtLowPriority(func() { work(job, m.Scheduler.PostAndRedraw) })
		return func() {
			m.running--
			m.Scheduler.Redraw()
		}
	})
}
