package kind

import (
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"math"
	"reflect"
	"slices"

	"errorscape/internal/scene"
	"errorscape/nn"
)

// OptimizerOf returns the optimizer that trains a path. For an empty path, that is the scene's own.
func OptimizerOf(d Definition, path scene.Path) nn.Optimizer {
	return d.SceneData().Training.OptimizerOf(path, d.Traits().Optimizer)
}

// RateOf returns the rate of an optimizer's paths, unless they have their own.
func RateOf(d Definition, o nn.Optimizer) float64 {
	training := &d.SceneData().Training
	if training.Rate != nil && o == OptimizerOf(d, scene.Path{}) {
		return *training.Rate
	}
	if rate, given := training.Rates[scene.NameOf(o)]; given {
		return rate
	}
	return d.DefaultRate(o)
}

// DescentOf returns how a path trains, with every default chosen.
func DescentOf(d Definition, path scene.Path) nn.Descent {
	optimizer := OptimizerOf(d, path)
	descent := optimizer.Descent(0)
	patterns := 0
	if weights, ok := d.(Weights); ok {
		patterns = weights.Patterns()
		descent.Batch = weights.DefaultBatch()
		descent.Frozen, _ = weights.Frozen() // which is valid
	}
	if d.SceneData().Surface.OneVariable() {
		descent.Frozen = []bool{false, true}
	}
	for _, h := range scene.Hyperparameters() {
		value := cmp.Or(h.In(path.Tuning), h.In(d.SceneData().Training.Tuning))
		if value != nil && h.Fits(optimizer) {
			h.Apply(&descent, *value)
		}
	}
	if path.Rate == nil {
		descent.Rate = RateOf(d, optimizer)
	}
	descent.Schedule = d.SceneData().Training.ScheduleOf(path)
	if descent.Batch >= patterns {
		descent.Batch = 0
	}
	descent.InOrder = descent.InOrder && descent.Batch > 0
	if descent.Noise != 0 {
		descent.Stream = streamOf(d.StartOf(path))
	}
	return descent
}

// streamOf gives each start its own noise. Paths that race from one start share theirs, so that the race is fair.
func streamOf(start []float64) uint64 {
	hash := fnv.New64a()
	for _, value := range start {
		hash.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(value+0))) // adding 0 clears the sign of −0
	}
	return hash.Sum64()
}

// Alike reports whether two descents have the same optimizer and hyperparameters, wherever they start.
func Alike(a, b nn.Descent) bool {
	a.Stream = b.Stream
	return reflect.DeepEqual(a, b)
}

// AllPlain reports whether every path is plain gradient descent, with no penalty.
func AllPlain(d Definition) bool {
	s := d.SceneData()
	differs := func(p scene.Path) bool { return !s.Penalty.IsZero() || !DescentOf(d, p).Plain() }
	return !slices.ContainsFunc(s.Paths, differs)
}
