package plot

import (
	"slices"
	"sync"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
)

// Progressive reports whether heights are so slow that the surface is known only by the grids sampled from it.
// [Landscape.Finest] then has a sketch at once, and finer grids as [Landscape.Sample] computes them.
func (l *Landscape) Progressive() bool { return l.err == nil && l.surface.progressive() }

// Sample gives a grid the heights of one of the landscape's surfaces. The landscape remembers its last few grids,
// and so do those that are made from it, so the caller must not change the heights.
func (l *Landscape) Sample(job parallel.Job, sampler source.Sampler, surface Surface, grid Grid) (Grid, error) {
	if known, found := l.Sampled(surface, grid); found {
		return known, nil
	}
	request := surface.Request(grid)
	if sketch := l.analysis.sketch.Load(); sketch != nil && l.sketchAnswers(*sketch, sampler, request) {
		grid.Heights = sketch.Heights
	} else {
		result, err := sampler.Sample(job, request)
		if err != nil {
			return Grid{}, err
		}
		grid.Heights = result.Heights
	}
	l.recent.add(request, grid.Heights)
	return grid, nil
}

// sketchAnswers reports whether a sampler would only compute the sketch again.
func (l *Landscape) sketchAnswers(sketch Grid, sampler source.Sampler, r source.Request) bool {
	return sameRequest(l.surface.Request(sketch), r) && sampler.Plan(r).Backend == source.CPU
}

// Sampled returns what [Landscape.Sample] would, if the landscape remembers it.
func (l *Landscape) Sampled(surface Surface, grid Grid) (Grid, bool) {
	request := surface.Request(grid)
	for _, known := range l.recent.all() {
		if sameRequest(known.request, request) {
			return known.grid(), true
		}
	}
	return Grid{}, false
}

// Finest returns the best grid so far of a progressive landscape, and whether that is the scene's own.
// [Landscape.HeightRange] must have made the sketch.
func (l *Landscape) Finest() (grid Grid, whole bool) {
	full := NewGrid(l.Scene.Surface)
	if known, found := l.Sampled(l.surface, full); found {
		return known, true
	}
	if sketch := l.analysis.sketch.Load(); sketch != nil {
		grid = *sketch
	}
	for _, known := range l.recent.all() {
		coarser := full.Within(max(len(known.request.X), len(known.request.Y)))
		if len(known.heights) > len(grid.Heights) && sameRequest(known.request, l.surface.Request(coarser)) {
			grid = known.grid()
		}
	}
	return grid, false
}

func sameRequest(a, b source.Request) bool {
	return a.LogScale == b.LogScale && slices.Equal(a.X, b.X) && slices.Equal(a.Y, b.Y) &&
		source.Same(a.Source, b.Source)
}

// recentGrids remembers the last few grids that were sampled. Goroutines may share it.
type recentGrids struct {
	mutex sync.Mutex
	// newestFirst is replaced and never changed, so it can be read outside the lock.
	newestFirst []sampledGrid
}

type sampledGrid struct {
	request source.Request
	heights []float64
}

func (s sampledGrid) grid() Grid { return Grid{X: s.request.X, Y: s.request.Y, Heights: s.heights} }

// The most grids to remember, and the most heights in those before the newest.
const (
	mostRecentGrids   = 6
	mostRecentHeights = 1 << 22
)

func (r *recentGrids) add(request source.Request, heights []float64) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	kept := []sampledGrid{{request, heights}}
	room := mostRecentHeights
	for _, older := range r.newestFirst {
		room -= len(older.heights)
		if room < 0 || len(kept) == mostRecentGrids {
			break
		}
		kept = append(kept, older)
	}
	r.newestFirst = kept
}

func (r *recentGrids) all() []sampledGrid {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.newestFirst
}
