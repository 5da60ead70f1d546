// Package perceptron is the source of a surface that is the loss of a multilayer perceptron on a file of data,
// over a plane through its weights. The weights come from checkpoints, or are trained here.
package perceptron

import (
	"fmt"
	"slices"

	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/source/probe"
	"errorscape/nn"
)

// Kind is the [kind.Kind] of scenes that have model.data.
type Kind struct{}

// Traits implements [kind.Kind].
func (Kind) Traits() kind.Traits {
	return kind.Traits{
		Name:         "a model with a data file",
		HasPatterns:  true,
		ReadsFiles:   true,
		RecordsPaths: true,
		Seeded:       true,
		TrainsSlowly: true,
		NoArrows:     "A model steps along all its weights, so no arrow on the plane could show that",
		Optimizer:    nn.Adam, // which needs the least tuning
	}
}

// Selected implements [kind.Kind].
func (Kind) Selected(s scene.Scene) bool { return s.Model.Data != "" }

// Keys implements [kind.Kind].
func (Kind) Keys() []string {
	return []string{"model", "training.frozen", "surface.curve", "surface.x.parameter", "surface.y.parameter"}
}

// Define implements [kind.Kind].
func (Kind) Define(s scene.Scene, contents kind.Contents) kind.Definition {
	files, _ := contents.(*Files)
	d := &Definition{Scene: s, Files: files}
	switch {
	case s.Model.Directions == scene.DirectionsParameters:
		return Line{d}
	case s.Model.ComparesModels() && files != nil && len(files.found.Models) == 2:
		return Interpolation{d, d}
	}
	return d
}

// Definition is a scene with a model.
type Definition struct {
	scene.Scene
	// Files is nil until they have been read.
	Files *Files
}

var _ interface {
	kind.Directions
	kind.FileBacked
	kind.Metrics
	kind.Buildable
	kind.Points
	kind.Remakeable
	kind.Scalable
	kind.Summarised
	kind.Supervised
	kind.Weights
} = (*Definition)(nil)

// SceneData implements [kind.Definition].
func (d *Definition) SceneData() *scene.Scene { return &d.Scene }

// Traits implements [kind.Definition].
func (d *Definition) Traits() kind.Traits { return Kind{}.Traits() }

// Defaults implements [kind.Definition].
func (d *Definition) Defaults() kind.Defaults {
	const longestShape = 16
	if d.Files == nil {
		return kind.Defaults{}
	}
	network := d.Files.Model.Network
	shape := scene.Shape(network)
	if len(shape) > longestShape {
		return kind.Defaults{Title: fmt.Sprintf("Loss landscape of a network of %d layers", len(network.Layers))}
	}
	return kind.Defaults{Title: "Loss landscape of a " + shape + " network"}
}

// DefaultRate does not depend on the plot, which says nothing of a model's steps.
func (d *Definition) DefaultRate(o nn.Optimizer) float64 {
	info := o.Info()
	if info.Adaptive || info.SecondOrder {
		return info.Rate.Model
	}
	return probe.StableUnder(d.Penalty, info.Rate.Model)
}

// penalty needs the files to have been read.
func (d *Definition) penalty() nn.Penalty { return d.Penalty.OnWeights(d.Files.Model.Network) }

// StartOf returns a point of the plane, or nil for a path from the model's first weights.
func (d *Definition) StartOf(path scene.Path) []float64 { return slices.Clone(path.Start) }

// PlaceOf implements [kind.Definition].
func (d *Definition) PlaceOf(path scene.Path) []float64 { return d.StartOf(path) }

// Task implements [kind.Weights].
func (d *Definition) Task() nn.Task { return d.Files.Model.Task }

// Data implements [kind.Supervised].
func (d *Definition) Data() kind.Data { return d.Files.Model.Data }

// Parameters implements [kind.Weights].
func (d *Definition) Parameters() scene.Parameters {
	return scene.ParametersOf(&d.Scene, d.Files.Model.Network)
}

// Patterns is 0 until the files have been read.
func (d *Definition) Patterns() int {
	if d.Files == nil {
		return 0
	}
	return len(d.Files.Model.Patterns)
}

// DefaultBatch implements [kind.Weights].
func (d *Definition) DefaultBatch() int {
	const maxUnbatched, batch = 512, 64
	if d.Patterns() > maxUnbatched {
		return batch
	}
	return 0
}

// Frozen includes the biases that the model's layers do not have.
func (d *Definition) Frozen() ([]bool, error) {
	if d.Files == nil {
		return nil, nil
	}
	frozen := d.Files.Model.Absent()
	if frozen == nil && len(d.Training.Frozen) > 0 {
		frozen = make([]bool, d.Files.Model.Network.Size())
	}
	return frozen, d.Parameters().Freeze(frozen, d.Training.Frozen)
}

// recordedRuns is those that are drawn as paths. Models that are compared are only marked.
func (d *Definition) recordedRuns() []model.Run {
	if d.Model.ComparesModels() {
		return nil
	}
	return d.Files.Model.Runs
}

// RecordedSteps implements [kind.FileBacked].
func (d *Definition) RecordedSteps() (steps []int) {
	for _, run := range d.recordedRuns() {
		steps = append(steps, len(run.Checkpoints)-1)
	}
	return steps
}

// RecordedStart returns a path from the model's first weights.
func (d *Definition) RecordedStart(int) scene.Path { return scene.Path{} }
