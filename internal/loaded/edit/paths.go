package edit

import (
	"reflect"
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/nn"
)

// ChangePath changes one path, or [scene.EveryPath].
func ChangePath(s loaded.Scene, index int, change func(*scene.Path)) loaded.Scene {
	s.Paths = s.Paths.With(index, change)
	return s
}

// RemovePath removes a path. The tour's stops go on selecting the paths that they did.
func RemovePath(s loaded.Scene, index int) loaded.Scene {
	s.Scene = scene.WithoutPath(s.Scene, index)
	return s
}

// Tune sets a hyperparameter of one path, or of [scene.EveryPath].
func Tune(s loaded.Scene, index int, h scene.Hyperparameter, value float64) (loaded.Scene, error) {
	if index == scene.EveryPath {
		h.Put(&s.Training.Tuning, &value)
	}
	own := s.OptimizerOf(scene.Path{})
	return ChangePath(s, index, func(p *scene.Path) {
		// The training's rate is for its own optimizer alone, so the paths of the others must hold theirs.
		inherits := index == scene.EveryPath && (h.Key != scene.RateKey || s.OptimizerOf(*p) == own)
		if inherits {
			h.Put(&p.Tuning, nil)
		} else {
			h.Put(&p.Tuning, &value)
		}
	}), h.Check(value)
}

// SetRate gives an optimizer's paths a rate, unless they have their own.
func SetRate(s loaded.Scene, o nn.Optimizer, rate float64) loaded.Scene {
	s.Training = s.Training.WithRate(o, s.OptimizerOf(scene.Path{}), rate)
	return s
}

// MoveStart moves the start of one path and of those that start with it, so that a race stays one.
func MoveStart(s loaded.Scene, index int, x, y float64) (loaded.Scene, error) {
	moved := s.Paths[index]
	return ChangePath(s, scene.EveryPath, func(p *scene.Path) {
		if startTogether(s, *p, moved) {
			p.Start = s.Surface.Place(x, y)
		}
	}), scene.CheckStart([]float64{x, y})
}

func startTogether(s loaded.Scene, a, b scene.Path) bool {
	d := s.Definition()
	return slices.Equal(d.StartOf(a), d.StartOf(b))
}

// Starts returns one path from each place where any starts, for [Race]. A surface from files has a place to start
// even if it has no trained path.
func Starts(s loaded.Scene) (starts scene.Paths) {
	trained := s.Paths.Trained()
	if len(trained) == 0 && s.Traits().RecordsPaths {
		if len(s.Paths) > 0 {
			return StartsAt(s, 0)
		}
		return scene.Paths{{}}
	}
	for _, path := range trained {
		if !slices.ContainsFunc(starts, func(p scene.Path) bool { return startTogether(s, p, path) }) {
			starts = append(starts, path)
		}
	}
	return starts
}

// StartsAt returns the start of one path, for [Race].
func StartsAt(s loaded.Scene, index int) scene.Paths {
	if files, ok := s.Definition().(kind.FileBacked); ok && s.Paths[index].Recorded {
		return scene.Paths{files.RecordedStart(s.Paths.RunOf(index))}
	}
	return s.Paths[index : index+1]
}

// Race replaces the trained paths by one from each start with each optimizer. With no optimizers, every way in
// which the scene descends is tried. An optimizer keeps the hyperparameters that it has in the scene.
func Race(s loaded.Scene, starts scene.Paths, optimizers []nn.Optimizer) loaded.Scene {
	known := tuningsOf(s.Paths.Trained())
	s.Paths = slices.DeleteFunc(slices.Clone(s.Paths), func(p scene.Path) bool { return !p.Recorded })
	for _, start := range starts {
		tunings := known
		if optimizers != nil {
			tunings = nil
			for _, o := range optimizers {
				tunings = append(tunings, tuningFor(s, o, start, known))
			}
		}
		for _, tuning := range tunings {
			s.Paths = append(s.Paths, scene.Path{Start: start.Start, Set: start.Set, Tuning: tuning})
		}
	}
	return s
}

// tuningsOf lists the different ways in which some paths descend. There is at least one.
func tuningsOf(paths scene.Paths) (tunings []scene.Tuning) {
	if len(paths) == 0 {
		return []scene.Tuning{{}}
	}
	for _, path := range paths {
		if !slices.ContainsFunc(tunings, func(t scene.Tuning) bool { return reflect.DeepEqual(t, path.Tuning) }) {
			tunings = append(tunings, path.Tuning)
		}
	}
	return tunings
}

// tuningFor returns the start's own tuning if that uses the optimizer, or else the first known one that does, or
// else a new one.
func tuningFor(s loaded.Scene, o nn.Optimizer, start scene.Path, known []scene.Tuning) scene.Tuning {
	for _, tuning := range append([]scene.Tuning{start.Tuning}, known...) {
		if s.OptimizerOf(scene.Path{Tuning: tuning}) == o {
			return tuning
		}
	}
	return start.Using(o).Tuning
}

// RaceRates is [RaceValues] for the rate.
func RaceRates(s loaded.Scene, rates []float64) loaded.Scene {
	return RaceValues(s, scene.HyperparameterNamed(scene.RateKey), rates)
}

// RaceValues replaces each trained path by one with each of some valid values of a hyperparameter. The first becomes
// the scene's. Paths that differed only in that hyperparameter count as one.
func RaceValues(s loaded.Scene, h scene.Hyperparameter, values []float64) loaded.Scene {
	tuned, _ := Tune(s, scene.EveryPath, h, values[0])
	if len(values) == 1 {
		return tuned
	}
	var paths scene.Paths
	for i, path := range tuned.Paths {
		switch {
		case path.Recorded:
			paths = append(paths, path)
		case !repeatsButFor(s, h, i):
			for _, value := range values {
				h.Put(&path.Tuning, &value)
				paths = append(paths, path)
			}
		}
	}
	tuned.Paths = paths
	return tuned
}

// repeatsButFor reports whether a trained path differs from an earlier one in a hyperparameter, and in nothing else.
func repeatsButFor(s loaded.Scene, h scene.Hyperparameter, index int) bool {
	path := s.Paths[index]
	return slices.ContainsFunc(s.Paths[:index], func(earlier scene.Path) bool {
		if !startTogether(s, earlier, path) || DescendAlike(s, earlier, path) {
			return false
		}
		h.Put(&earlier.Tuning, new(h.Of(s.DescentOf(path))))
		return DescendAlike(s, earlier, path)
	})
}

// DescendAlike reports whether two paths have the same optimizer and hyperparameters.
func DescendAlike(s loaded.Scene, a, b scene.Path) bool {
	return a.Recorded == b.Recorded && kind.Alike(s.DescentOf(a), s.DescentOf(b))
}
