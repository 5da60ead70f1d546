// Package bake replaces the files that a scene names by the heights and the paths that were computed from them.
package bake

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"

	"errorscape/internal/export/tables"
	"errorscape/internal/figure"
	"errorscape/internal/files/gridfile"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/source"
)

// Baked is a scene that names no file but its grids.
type Baked struct {
	Scene loaded.Scene
	// Grids has the content of each .npz file, by its name.
	Grids map[string][]byte
}

// Scene bakes a scene, with what has been prepared of it. A source that names no file stays as it is.
func Scene(job parallel.Job, s loaded.Scene, prepared *figure.Prepared, sampler source.Sampler) (Baked, error) {
	if !slices.ContainsFunc(s.Sources(), namesFiles) {
		return Baked{Scene: s}, nil
	}
	plots, err := prepared.Shown()
	if err != nil {
		return Baked{}, err
	}
	b := baker{job: job, sampler: sampler, whole: s, plots: plots, grids: map[string][]byte{}}
	b.whole.Camera = prepared.Directed(s.Camera)
	sources, err := b.sources()
	if err != nil {
		return Baked{}, err
	}
	baked, err := b.joined(sources).ReadFrom(b.grids)
	if err != nil {
		return Baked{}, fmt.Errorf("the page's heights and paths cannot be kept as a grid: %w", err)
	}
	return Baked{Scene: baked.WithinPanels(), Grids: b.grids}, nil
}

func namesFiles(s loaded.Scene) bool { return len(s.FileNames()) > 0 }

// isFrozen reports whether a source cannot compute anything more once its files are gone. Each of its plots then
// becomes a source of its own, whose paths are all recorded.
func isFrozen(s loaded.Scene) bool {
	hasOwnSamples := s.Traits().Interpolated && s.Summary() == nil // unlike the line between two models
	return namesFiles(s) && !hasOwnSamples
}

// baker holds one scene's plots, and gathers their grids.
type baker struct {
	job     parallel.Job
	sampler source.Sampler
	whole   loaded.Scene
	plots   []figure.Shown
	grids   map[string][]byte
}

// sources returns those of the baked scene, which give the same plots in the same order. Their grids are unread.
func (b baker) sources() (sources []loaded.Scene, _ error) {
	for index, original := range b.whole.Sources() {
		switch {
		case isFrozen(original):
			frozen, err := b.frozenPlots(index)
			if err != nil {
				return nil, err
			}
			sources = append(sources, frozen...)
		case namesFiles(original):
			copied, err := b.copied(index)
			if err != nil {
				return nil, err
			}
			sources = append(sources, copied)
		default:
			sources = append(sources, original)
		}
	}
	return sources, nil
}

// store keeps a grid under a name that only its content decides.
func (b baker) store(metrics gridfile.Metrics) (name string, err error) {
	var file bytes.Buffer
	if err := tables.MetricsNPZ(&file, metrics); err != nil {
		return "", err
	}
	hash := sha256.Sum256(file.Bytes())
	name = fmt.Sprintf("landscape-%x.npz", hash[:4])
	b.grids[name] = file.Bytes()
	return name, nil
}
