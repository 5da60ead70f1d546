package stored

import (
	"slices"

	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
)

// FollowedFile implements [kind.Followed].
func (d *Definition) FollowedFile() string { return d.Surface.File }

// Holds implements [kind.Followed].
func (d *Definition) Holds(contents kind.Contents) bool {
	files, ok := contents.(*Files)
	return ok && files.fingerprint == d.Files.fingerprint
}

// WithoutFileDefaults implements [kind.Followed].
func (d *Definition) WithoutFileDefaults() scene.Scene {
	s, grid, defaults := d.Scene, d.Grid(), d.Defaults()
	if s.Title == defaults.Title {
		s.Title = ""
	}
	if slices.Equal(s.Surface.Grid, defaults.Grid) {
		s.Surface.Grid = nil
	}
	if spans(s.Surface.X, grid.X) {
		s.Surface.X.Range = nil
	}
	if spans(s.Surface.Y, grid.Y) {
		s.Surface.Y.Range = nil
	}
	return s
}

// spans reports whether an axis runs from the first of some samples to the last.
func spans(axis scene.Axis, samples []float64) bool {
	return len(samples) > 0 && slices.Equal(axis.Range, []float64{samples[0], samples[len(samples)-1]})
}
