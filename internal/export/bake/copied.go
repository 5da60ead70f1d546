package bake

import (
	"fmt"
	"slices"

	"errorscape/internal/figure"
	"errorscape/internal/files/gridfile"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source"
)

// copied writes anew the samples of the interpolated source with an index, and leaves the rest of its file behind.
// Its paths and its split need only those, and so stay live.
func (b baker) copied(index int) (loaded.Scene, error) {
	s := b.whole.Sources()[index]
	metrics, err := b.metricsOf(s)
	if err != nil {
		return s, err
	}
	copied := loaded.Scene{Scene: s.Words().Truthful().Scene}
	copied.Quoted = nil
	copied.Table = scene.Table{}
	copied.Fingerprints = scene.Fingerprints{}
	if first := withoutCoveredNames(metrics[0], s.Surface); first.Names != metrics[0].Names {
		metrics[0] = first
		own := slices.IndexFunc(b.plots, func(shown figure.Shown) bool { return shown.Plot.Source == index })
		copied.Surface.Aspect = b.plots[own].Content.Land.Aspect() // which the names may have decided
	}
	copied.Surface.File, err = b.store(metrics)
	return copied, err
}

// withoutCoveredNames drops the names of x and y that a scene's labels take the place of.
func withoutCoveredNames(grid *gridfile.Grid, axes scene.Surface) *gridfile.Grid {
	renamed := *grid
	for axis, label := range [2]string{axes.X.Label, axes.Y.Label} {
		if label != "" {
			renamed.Names[axis] = ""
		}
	}
	return &renamed
}

func (b baker) metricsOf(s loaded.Scene) (all gridfile.Metrics, _ error) {
	metrics := s.Metrics()
	for _, metric := range metrics.Metrics() {
		s.Scene = metrics.WithMetric(metric.Key)
		src, err := s.Source(b.job, nil)
		if err != nil {
			return nil, err
		}
		if charted, ok := src.(source.Charted); ok { // whose one choice may be several metrics
			for _, series := range charted.Chart().Heights {
				all = append(all, series.Samples.Table())
			}
			continue
		}
		samples, ok := src.(source.Tabulated)
		if !ok {
			return nil, fmt.Errorf("%s has no samples to copy", s.Traits().Name)
		}
		all = append(all, samples.Table())
	}
	return all, nil
}
