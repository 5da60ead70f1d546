package figure

import (
	"context"
	"reflect"

	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/render"
)

// basins is the map of where each start ends, as far as it has been made.
type basins struct {
	// of is the map last asked for.
	of basinKey
	// shown may be of an earlier descent on the same surface, until the first of the new one comes.
	shown   *plot.Basins
	picture *render.Picture
}

type basinKey struct {
	land *plot.Landscape
	box  plot.Box
	path int
}

func (k basinKey) sameGround(other basinKey) bool {
	return k.land.SameSurface(other.land) && k.box == other.box
}

func (k basinKey) same(other basinKey) bool {
	return k.sameGround(other) && k.land.Scene.Training.Steps == other.land.Scene.Training.Steps &&
		reflect.DeepEqual(k.land.Descent(k.path), other.land.Descent(other.path)) && (k.path == other.path || !k.land.Living)
}

func (b *basins) show(basins *plot.Basins) {
	b.picture.Release()
	if b.shown, b.picture = basins, nil; basins != nil {
		b.picture = render.NewPicture(basins.Map)
	}
}

// Mapping is work for another goroutine. It delivers functions, each of which puts a finer map on the figure's surface.
type Mapping func(ctx context.Context, cores int, deliver func(finish func()))

// MapBasins returns the work that a frame's map needs, or nil. Changed says that earlier work is of no more use.
func (f *Figure) MapBasins(frame Frame) (work Mapping, changed bool, err error) {
	b, key := &f.basins, basinKey{f.Landscape, f.Terrain.Box, frame.Selected}
	if f.Scene.Picture.Basins {
		if err = f.Landscape.CheckBasins(); key.same(b.of) {
			return nil, false, nil
		}
	}
	if changed = b.of.land != nil; !f.Scene.Picture.Basins || err != nil {
		b.show(nil)
		*b = basins{}
		return nil, changed, err
	}
	if !key.sameGround(b.of) {
		b.show(nil)
	}
	b.of = key
	return func(ctx context.Context, cores int, deliver func(func())) {
		for finer := range key.land.Basins(ctx, cores, key.box, key.path) {
			deliver(func() {
				if ctx.Err() == nil {
					b.show(finer)
				}
			})
		}
	}, true, nil
}

// mapNow makes a frame's map on the calling thread, unless it has been asked for before.
func (f *Figure) mapNow(frame Frame) error {
	work, _, err := f.MapBasins(frame)
	if work != nil {
		work(context.Background(), parallel.All(), func(finish func()) { finish() })
	}
	return err
}
