package figure

import (
	"reflect"

	"errorscape/internal/figure/basins"
	"errorscape/internal/figure/overlay"
	"errorscape/internal/figure/pen"
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
)

// basinMap is the map of where each start ends, as far as it has been made.
type basinMap struct {
	// wanted is the map last asked for. Its landscape is nil if there is none.
	wanted basinKey
	// shown may be of an earlier descent on the same surface, until the first version of the new one comes.
	shown *basins.Map
}

// in returns the map as a pen draws it, or nil if there is none.
func (b *basinMap) in(p pen.Pen) *basins.Map {
	if b.shown == nil {
		return nil
	}
	return b.shown.In(p)
}

// starts returns the side of the grid of starts, or 0 if there is no map yet.
func (b *basinMap) starts() int {
	if b.shown == nil {
		return 0
	}
	return b.shown.Starts
}

// drawMarks marks the minima, if there is a map.
func (b *basinMap) drawMarks(c *overlay.Context) {
	if b.shown != nil {
		overlay.DrawMinima(c, b.in(c.Pen).Marks)
	}
}

// basinKey is all that decides a map.
type basinKey struct {
	land *plot.Landscape
	box  plot.Box
	path int
}

// finishedBasins is the last version of a map, which other figures need not make again.
type finishedBasins struct {
	key    basinKey
	finest *basins.Map
}

func (k basinKey) sameSurface(other basinKey) bool {
	return k.land.SameSurface(other.land) && k.box == other.box
}

func (k basinKey) sameMap(other basinKey) bool {
	return k.sameSurface(other) &&
		k.land.Scene.Training.Steps == other.land.Scene.Training.Steps &&
		reflect.DeepEqual(k.land.Descent(k.path), other.land.Descent(other.path)) &&
		(k.path == other.path || !k.land.Moving)
}

// Mapping computes basins in the background. Each function that it delivers puts a finer map on the surface, and must
// be called on the goroutine that owns the figure.
type Mapping func(job parallel.Job, deliver func(finish func()))

// MapBasins returns the work that a frame's map needs, or nil. Changed reports that earlier work is of no more use.
func (p *Plot) MapBasins(frame Frame) (work Mapping, changed bool, err error) {
	b := &p.basins
	if !p.Scene.Picture.Basins || p.isCurve() {
		return nil, b.clear(), nil
	}
	key := basinKey{land: p.Landscape, box: p.Prepared.box, path: p.selected(frame)}
	if key.sameMap(b.wanted) {
		return nil, false, nil
	}
	if err := p.Landscape.CheckBasins(); err != nil {
		return nil, b.clear(), err
	}
	if !key.sameSurface(b.wanted) {
		b.shown = nil
	}
	b.wanted = key
	if finished := p.Prepared.basins.Load(); finished != nil && key.sameMap(finished.key) {
		b.shown = finished.finest
		return nil, true, nil
	}
	return p.mapping(key), true, nil
}

// clear reports whether a map had been asked for.
func (b *basinMap) clear() bool {
	asked := b.wanted.land != nil
	*b = basinMap{}
	return asked
}

func (p *Plot) mapping(key basinKey) Mapping {
	finished := p.Prepared.basins
	return func(job parallel.Job, deliver func(func())) {
		var finest *basins.Map
		for found := range key.land.Basins(job, key.box, key.path) {
			finer := basins.NewMap(found, key.box)
			finest = finer
			deliver(func() {
				if job.Err() == nil {
					p.basins.shown = finer
				}
			})
		}
		if job.Err() == nil {
			finished.Store(&finishedBasins{key: key, finest: finest})
		}
	}
}

// finishBasins makes a frame's map on the calling goroutine, unless it has been asked for before.
func (p *Plot) finishBasins(job parallel.Job, frame Frame) error {
	work, _, err := p.MapBasins(frame)
	if work == nil {
		return err
	}
	work(job, func(finish func()) { finish() })
	if job.Err() != nil {
		p.basins.clear()
	}
	return job.Err()
}
