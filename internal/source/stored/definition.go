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
func (Kind) Keys() []string { return []string{"surface.file", "surface.height", "surface.curve"} }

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
	kind.Followed
	kind.Function
	kind.Metrics
} = (*Definition)(nil)

// Source implements [kind.Definition].
func (d *Definition) Source(parallel.Job, source.Source) (source.Source, error) {
	if d.Grid().IsLine() {
		return NewLine(d.Files.Metrics, d.Grid()), nil
	}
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

// Defaults has the file's title, or else names one after the metric.
func (d *Definition) Defaults() kind.Defaults {
	grid := d.Grid()
	if grid == nil {
		return kind.Defaults{}
	}
	name, form := "Loss", "%.151s landscape"
	if !gridfile.IsLoss(grid.Metric()) {
		name = capitalised(grid.Metric())
	}
	var defaults kind.Defaults
	if grid.IsLine() {
		name, form = NewLine(d.Files.Metrics, grid).heightName, "%.148s along a line"
		defaults.Grid = []int{scene.DefaultGrid, 2}
	}
	defaults.Title = cmp.Or(mathtext.Escape(grid.Remarks.Title), fmt.Sprintf(form, mathtext.Escape(name)))
	return defaults
}

func capitalised(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToTitle(first)) + name[size:]
}

// DefaultRate implements [kind.Definition].
func (d *Definition) DefaultRate(o nn.Optimizer) float64 {
	if d.Files != nil && d.Surface.OneVariable() {
		return probe.CurveRate(d, d.curve(), o)
	}
	return probe.PlotRate(d, o, func() float64 {
		if d.Files == nil {
			return probe.FallbackRate
		}
		return d.plot().StableRate()
	})
}

// StartOf implements [kind.Definition].
func (d *Definition) StartOf(path scene.Path) []float64 {
	switch {
	case len(path.Start) == 1: // a line lies at y = 0
		return []float64{path.Start[0], 0}
	case d.Files == nil || path.Start != nil:
		return slices.Clone(path.Start)
	case d.Surface.OneVariable():
		return []float64{d.curve().Start(), 0}
	}
	return d.plot().StartOf(path)
}

// PlaceOf implements [kind.Definition].
func (d *Definition) PlaceOf(path scene.Path) []float64 { return d.StartOf(path) }

func (d *Definition) plot() probe.Plot { return probe.Plot{Scene: &d.Scene, Function: d.Grid()} }

func (d *Definition) curve() probe.Curve { return probe.NewCurve(d.Grid(), d.Surface.X.Range) }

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
	s.Surface.Curve = grid.IsLine()
	if grid.IsLine() {
		s.Surface.Y = scene.Axis{}
		s.Picture.View = s.Picture.ForVariables(1)
	} else {
		s.Surface.Y = s.Surface.Y.WithDefaultRange(grid.Y[0], grid.Y[len(grid.Y)-1])
	}
	return s, checkPlaces(s)
}

// checkPlaces refuses starts and labels that were written for a line and meet a surface, or the other way round.
func checkPlaces(s scene.Scene) error {
	for i, path := range s.Paths {
		if err := s.Surface.CheckPlace(path.Start); path.Start != nil && err != nil {
			return scene.AtItem("path", i, scene.At("start", err))
		}
	}
	return scene.At("picture", s.Picture.CheckLabels(s.Surface))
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

// Metrics implements [kind.Metrics]. Those of a line that share a chart are one choice.
func (d *Definition) Metrics() (metrics []kind.Metric) {
	for _, grid := range d.choices() {
		metric := kind.Metric{Key: grid.Metric(), Label: grid.Metric()}
		if grid.IsLine() {
			metric.Label = NewLine(d.Files.Metrics, grid).heightName
		}
		metrics = append(metrics, metric)
	}
	return metrics
}

// ShownMetric implements [kind.Metrics].
func (d *Definition) ShownMetric() int { return slices.IndexFunc(d.choices(), drawnWith(d.Grid())) }

// choices has the first of each set of metrics that are drawn together.
func (d *Definition) choices() (choices gridfile.Metrics) {
	for _, grid := range d.Files.Metrics {
		if !slices.ContainsFunc(choices, drawnWith(grid)) {
			choices = append(choices, grid)
		}
	}
	return choices
}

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
