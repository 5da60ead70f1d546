// Package stored is the source of a surface that was sampled elsewhere, and is read from a file as a grid.
package stored

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/kind"
	"errorscape/internal/source/probe"
	"errorscape/internal/teach/notation/mathtext"
	"errorscape/nn"
)

// Kind is the [kind.Kind] of scenes that have surface.file.
type Kind struct{}

// Traits implements [kind.Kind].
func (Kind) Traits() kind.Traits {
	return kind.Traits{
		Name:         "a stored grid",
		ReadsFiles:   true,
		RecordsPaths: true,
		Interpolated: true,
		Optimizer:    nn.GD,
	}
}

// Selected implements [kind.Kind].
func (Kind) Selected(s scene.Scene) bool { return s.Surface.File != "" }

// Keys implements [kind.Kind].
func (Kind) Keys() []string { return []string{"surface.file", "surface.height"} }

// Define implements [kind.Kind].
func (Kind) Define(s scene.Scene, contents kind.Contents) kind.Definition {
	files, _ := contents.(*Files)
	return &Definition{Scene: s, Files: files}
}

// Definition is a scene with a stored grid.
type Definition struct {
	scene.Scene
	// Files is nil until the file has been read.
	Files *Files
}

var _ interface {
	kind.FileBacked
	kind.Function
	kind.Metrics
} = (*Definition)(nil)

// Source implements [kind.Definition].
func (d *Definition) Source(parallel.Job, source.Source) (source.Source, error) {
	return NewSource(d.Grid()), nil
}

// SceneData implements [kind.Definition].
func (d *Definition) SceneData() *scene.Scene { return &d.Scene }

// Traits implements [kind.Definition].
func (d *Definition) Traits() kind.Traits { return Kind{}.Traits() }

// Complete has nothing to do before the file is read.
func (d *Definition) Complete() (scene.Scene, error) { return d.Scene, nil }

// Grid returns the metric that the scene shows, or nil if the file is unread.
func (d *Definition) Grid() *gridfile.Grid {
	if d.Files == nil {
		return nil
	}
	grid, _ := d.Files.Metrics.Find(d.Surface.Height) // which CompleteFromFiles has checked
	return grid
}

// Defaults names the title after the metric.
func (d *Definition) Defaults() kind.Defaults {
	grid := d.Grid()
	switch {
	case grid == nil:
		return kind.Defaults{}
	case gridfile.IsLoss(grid.Metric()):
		return kind.Defaults{Title: "Loss landscape"}
	}
	first, size := utf8.DecodeRuneInString(grid.Metric())
	name := mathtext.Escape(fmt.Sprintf("%c%s", unicode.ToTitle(first), grid.Metric()[size:]))
	return kind.Defaults{Title: fmt.Sprintf("%.151s landscape", name)}
}

// DefaultRate implements [kind.Definition].
func (d *Definition) DefaultRate(o nn.Optimizer) float64 {
	return probe.PlotRate(d, o, func() float64 {
		if d.Files == nil {
			return probe.FallbackRate
		}
		return d.plot().StableRate()
	})
}

// StartOf implements [kind.Definition].
func (d *Definition) StartOf(path scene.Path) []float64 {
	if d.Files == nil {
		return slices.Clone(path.Start)
	}
	return d.plot().StartOf(path)
}

// PlaceOf implements [kind.Definition].
func (d *Definition) PlaceOf(path scene.Path) []float64 { return d.StartOf(path) }

func (d *Definition) plot() probe.Plot { return probe.Plot{Scene: &d.Scene, Function: d.Grid()} }

// Function implements [kind.Function].
func (d *Definition) Function() nn.Objective { return d.Grid() }

// CompleteFromFiles requires the file to have the scene's metric, and takes the default ranges from its samples.
func (d *Definition) CompleteFromFiles() (scene.Scene, error) {
	s := d.Scene
	grid, err := d.Files.Metrics.Find(s.Surface.Height)
	if err != nil {
		return s, err
	}
	s.Surface.X = s.Surface.X.WithDefaultRange(grid.X[0], grid.X[len(grid.X)-1])
	s.Surface.Y = s.Surface.Y.WithDefaultRange(grid.Y[0], grid.Y[len(grid.Y)-1])
	return s, nil
}

// RecordedSteps implements [kind.FileBacked].
func (d *Definition) RecordedSteps() (steps []int) {
	for _, path := range d.Grid().Paths {
		steps = append(steps, len(path.Steps)-1)
	}
	return steps
}

// RecordedStart starts at the first of the run's steps that is on the surface.
func (d *Definition) RecordedStart(run int) scene.Path {
	grid := d.Grid()
	for _, step := range grid.Paths[run].Steps {
		if height := grid.At(step[0], step[1]); !math.IsNaN(height) && !math.IsInf(height, 0) {
			return scene.Path{Start: slices.Clone(step[:2])}
		}
	}
	return scene.Path{}
}

// Pinned implements [kind.FileBacked].
func (d *Definition) Pinned() scene.Scene {
	s := d.Scene
	s.Fingerprints = scene.Fingerprints{Grid: d.Files.fingerprint}
	return s
}

// Assumptions implements [kind.FileBacked].
func (d *Definition) Assumptions() []string {
	notes := d.Grid().Notes
	if len(notes) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s: %s.", filepath.Base(d.Surface.File), strings.Join(notes, "; "))}
}

// Metrics implements [kind.Metrics].
func (d *Definition) Metrics() (metrics []kind.Metric) {
	for _, name := range d.Files.Metrics.Names() {
		metrics = append(metrics, kind.Metric{Key: name, Label: name})
	}
	return metrics
}

// ShownMetric implements [kind.Metrics].
func (d *Definition) ShownMetric() int { return slices.Index(d.Files.Metrics, d.Grid()) }

// WithMetric also drops a title that was named after the old metric.
func (d *Definition) WithMetric(key string) scene.Scene {
	s := d.Scene
	if s.Title == d.Defaults().Title {
		s.Title = ""
	}
	s.Surface.Height = key
	s.Surface.Z = scene.HeightAxis{}
	return s
}

// Accepts implements [kind.FileBacked].
func (d *Definition) Accepts(flags kind.Flags) bool { return len(flags.ForModels) == 0 }

// WithFlags shows another metric of the grid, or puts another file in its place.
func (d *Definition) WithFlags(flags kind.Flags) (scene.Scene, error) {
	s := d.Scene
	s.Surface.Height = cmp.Or(flags.Height, s.Surface.Height)
	file := flags.Relocate(flags.Keys).Surface.File
	if file == "" {
		return s, nil
	}
	if filepath.Base(file) != filepath.Base(s.Surface.File) {
		s.Table = scene.Table{}
	}
	s.Surface.File = file
	s.Fingerprints.Grid = ""
	return s, nil
}
