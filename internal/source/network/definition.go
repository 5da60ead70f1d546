// Package network is the source of a surface that is the loss of a small network, whose weights and patterns are
// written in the scene.
package network

import (
	"cmp"
	"maps"
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/kind"
	"errorscape/internal/source/probe"
	"errorscape/nn"
)

// Kind is the [kind.Kind] of scenes that have a [network] table.
type Kind struct{}

// Traits implements [kind.Kind].
func (Kind) Traits() kind.Traits {
	return kind.Traits{Name: kind.LessonSource, HasLesson: true, HasPatterns: true, Optimizer: nn.GD}
}

// Selected is always true, so that a scene with no source at all is told what a network needs.
func (Kind) Selected(scene.Scene) bool { return true }

// Keys implements [kind.Kind].
func (Kind) Keys() []string {
	return []string{"network", "lesson", "training.frozen", "surface.x.parameter", "surface.y.parameter"}
}

// Define implements [kind.Kind].
func (Kind) Define(s scene.Scene, _ kind.Contents) kind.Definition { return &Definition{s} }

// Definition is a scene with a written network.
type Definition struct{ scene.Scene }

var _ interface {
	kind.Weights
	kind.Numbers
	kind.Buildable
	kind.Points
	kind.Supervised
} = (*Definition)(nil)

// Source implements [kind.Definition].
func (d *Definition) Source(parallel.Job, source.Source) (source.Source, error) {
	x, y := d.Parameters().Axes()
	task := d.Task()
	return NewSource(task, d.Penalty.OnWeights(task.Network), d.Network.Params(), x, y, d.Surface.Pattern), nil
}

// SceneData implements [kind.Definition].
func (d *Definition) SceneData() *scene.Scene { return &d.Scene }

// Traits implements [kind.Definition].
func (d *Definition) Traits() kind.Traits { return Kind{}.Traits() }

// Defaults implements [kind.Definition].
func (d *Definition) Defaults() kind.Defaults {
	return kind.Defaults{
		Title:       "Error surface of a " + scene.Shape(d.Network.Architecture()) + " network",
		HeightLabel: cmp.Or(d.Notation.Loss, "Loss"),
		Grid:        defaultGrid(d.Network.Architecture(), d.Patterns()),
	}
}

// DefaultRate implements [kind.Definition].
func (d *Definition) DefaultRate(o nn.Optimizer) float64 {
	return probe.PlotRate(d, o, func() float64 { return probe.StableUnder(d.Penalty, probe.FallbackRate) })
}

// StartOf returns all the parameters: the network's own, but for those that the path gives.
func (d *Definition) StartOf(path scene.Path) []float64 {
	params := d.Network.Params()
	names := d.Parameters()
	for name, value := range path.Set {
		parameter, _ := names.Find(name) // which is valid
		params[names.Network.Index(parameter)] = value
	}
	if path.Start != nil {
		x, y := names.Axes()
		params[x], params[y] = path.Start[0], path.Start[1]
	}
	return params
}

// PlaceOf implements [kind.Definition].
func (d *Definition) PlaceOf(path scene.Path) []float64 {
	params := d.StartOf(path)
	x, y := d.Parameters().Axes()
	return []float64{params[x], params[y]}
}

// Task implements [kind.Weights].
func (d *Definition) Task() nn.Task {
	task := nn.Task{Network: d.Network.Architecture()}
	task.Loss, _ = scene.LossNamed(d.Network.Loss) // which is valid
	for _, pattern := range d.Network.Patterns {
		task.Patterns = append(task.Patterns, nn.Pattern(pattern))
	}
	return task
}

// Parameters implements [kind.Weights].
func (d *Definition) Parameters() scene.Parameters {
	return scene.ParametersOf(&d.Scene, d.Network.Architecture())
}

// Patterns implements [kind.Weights].
func (d *Definition) Patterns() int { return len(d.Network.Patterns) }

// DefaultBatch is all the patterns.
func (d *Definition) DefaultBatch() int { return 0 }

// Frozen is never nil.
func (d *Definition) Frozen() ([]bool, error) {
	names := d.Parameters()
	frozen := make([]bool, names.Network.Size())
	return frozen, names.Freeze(frozen, d.Training.Frozen)
}

// WithPlane keeps every path as it is: a start on the old plane becomes values for those two parameters.
func (d *Definition) WithPlane(x, y nn.Parameter) scene.Scene {
	s := d.Scene
	names := d.Parameters()
	oldX, oldY := names.Plane()
	s.Paths = slices.Clone(s.Paths)
	for i, path := range s.Paths {
		if path.Start == nil {
			continue
		}
		set := map[string]float64{}
		maps.Copy(set, path.Set)
		set[names.KeyIn(path.Set, oldX)] = path.Start[0]
		set[names.KeyIn(path.Set, oldY)] = path.Start[1]
		s.Paths[i].Start = nil
		s.Paths[i].Set = set
	}
	labels := map[nn.Parameter]string{oldX: s.Surface.X.Label, oldY: s.Surface.Y.Label}
	s.Surface.X = scene.Axis{Parameter: scene.ParameterName(x), Label: labels[x]}
	s.Surface.Y = scene.Axis{Parameter: scene.ParameterName(y), Label: labels[y]}
	return s
}
