// Package bake replaces the files that a scene names by the heights and the paths that were computed from them.
package bake

import (
	"errorscape/internal/figure"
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

// Scene bakes a scene, with what has been prepared of it.
func Scene(job parallel.Job, s loaded.Scene, prepared *figure.Prepared, sampler source.Sampler) (Baked, error) {
	return Baked{Scene: s}, nil
}
