package scene

import (
	"reflect"
	"slices"

	"errorscape/nn"
)

// EveryPath is the index that stands for all of a scene's paths but recorded ones, and for those yet to come.
const EveryPath = -1

// WithPath changes one path, or [EveryPath].
func (s Scene) WithPath(index int, change func(*Path)) Scene {
	s.Paths = slices.Clone(s.Paths)
	for p := range s.Paths {
		if p == index || index == EveryPath && !s.Paths[p].Recorded {
			change(&s.Paths[p])
		}
	}
	return s
}

// WithoutPath removes a path. The tour's stops keep to the paths that they had.
func (s Scene) WithoutPath(index int) Scene {
	s.Paths, s.Tour = slices.Delete(slices.Clone(s.Paths), index, index+1), slices.Clone(s.Tour)
	for i := range s.Tour {
		if path := &s.Tour[i].Path; *path == index+1 {
			*path = 0
		} else if *path > index+1 {
			*path--
		}
	}
	return s
}

// Tuned turns a knob of one path, or of [EveryPath].
func (s Scene) Tuned(index int, knob Knob, value float64) (Scene, error) {
	if index == EveryPath {
		*knob.in(&s.Training.Tuning) = &value
	}
	return s.WithPath(index, func(p *Path) {
		*knob.in(&p.Tuning) = &value
		if index == EveryPath && (knob.Key != RateKey || s.optimizerOf(*p) == s.optimizerOf(Path{})) {
			*knob.in(&p.Tuning) = nil
		}
	}), knob.check(value)
}

// Using is the path with another optimizer, and no settings of its own but its batches.
func (p Path) Using(o nn.Optimizer) Path {
	p.Tuning = Tuning{Optimizer: NameOf(o), Batch: p.Batch, Seed: p.Seed}
	return p
}

// Trained is the paths but for the recorded ones.
func (s Scene) Trained() []Path {
	return slices.DeleteFunc(slices.Clone(s.Paths), func(p Path) bool { return p.Recorded })
}

// Starts is one path from each place where any starts. What comes from files has a place to start even if it has no path.
func (s Scene) Starts() (starts []Path) {
	if len(s.Trained()) == 0 && s.HasFiles() {
		if len(s.Paths) > 0 {
			return s.StartsAt(0)
		}
		return []Path{{}}
	}
	for _, path := range s.Trained() {
		if !slices.ContainsFunc(starts, func(p Path) bool { return s.startTogether(p, path) }) {
			starts = append(starts, path)
		}
	}
	return starts
}

// StartsAt is a start for [Scene.Racing] where one path begins.
func (s Scene) StartsAt(index int) []Path {
	if g := s.Files.Grid; g != nil && s.Paths[index].Recorded {
		for _, step := range g.Paths[s.RunOf(index)].Steps {
			if finite(g.At(step[0], step[1])) {
				return []Path{{Start: slices.Clone(step[:2])}}
			}
		}
		return []Path{{}}
	}
	return s.Paths[index : index+1]
}

func (s Scene) startTogether(a, b Path) bool { return slices.Equal(s.StartOf(a), s.StartOf(b)) }

// Racing replaces the trained paths by one from each start with each optimizer. With no optimizers, every way
// in which the scene descends is tried. An optimizer keeps the settings that it has in the scene.
func (s Scene) Racing(starts []Path, optimizers []nn.Optimizer) Scene {
	known := s.tunings()
	s.Paths = slices.DeleteFunc(slices.Clone(s.Paths), func(p Path) bool { return !p.Recorded })
	for _, start := range starts {
		tunings := known
		if optimizers != nil {
			tunings = nil
			for _, o := range optimizers {
				tunings = append(tunings, s.tuningFor(o, start, known))
			}
		}
		for _, tuning := range tunings {
			s.Paths = append(s.Paths, Path{Start: start.Start, Set: start.Set, Tuning: tuning})
		}
	}
	return s
}

// AtRates replaces the trained paths by one of each at each of some rates, of which the first becomes the scene's.
// Paths that differed only in their rate count as one.
func (s Scene) AtRates(rates []float64) Scene {
	tuned, _ := s.Tuned(EveryPath, Knobs()[0], rates[0]) // the caller has checked it
	if len(rates) == 1 {
		return tuned
	}
	var paths []Path
	for i, path := range tuned.Paths {
		if path.Recorded {
			paths = append(paths, path)
			continue
		}
		if s.repeatsAtAnotherRate(i) {
			continue
		}
		for _, rate := range rates {
			path.Rate = &rate
			paths = append(paths, path)
		}
	}
	tuned.Paths = paths
	return tuned
}

// repeatsAtAnotherRate reports whether a trained path differs from an earlier one in its rate, and in nothing else.
func (s Scene) repeatsAtAnotherRate(index int) bool {
	path := s.Paths[index]
	return slices.ContainsFunc(s.Paths[:index], func(earlier Path) bool {
		if !s.startTogether(earlier, path) || s.DescendAlike(earlier, path) {
			return false
		}
		earlier.Rate = new(s.DescentOf(path).Rate)
		return s.DescendAlike(earlier, path)
	})
}

// DescendAlike reports whether two paths have the same optimizer and settings.
func (s Scene) DescendAlike(a, b Path) bool {
	return a.Recorded == b.Recorded && reflect.DeepEqual(s.DescentOf(a), s.DescentOf(b))
}

// tunings lists the ways in which the scene descends, of which there is at least one.
func (s Scene) tunings() (tunings []Tuning) {
	if len(s.Trained()) == 0 {
		return []Tuning{{}}
	}
	for _, path := range s.Trained() {
		if !slices.ContainsFunc(tunings, func(t Tuning) bool { return reflect.DeepEqual(t, path.Tuning) }) {
			tunings = append(tunings, path.Tuning)
		}
	}
	return tunings
}

// tuningFor is the start's own if that uses the optimizer, or else the first known one that does, or else a new one.
func (s Scene) tuningFor(o nn.Optimizer, start Path, known []Tuning) Tuning {
	for _, tuning := range append([]Tuning{start.Tuning}, known...) {
		if s.optimizerOf(Path{Tuning: tuning}) == o {
			return tuning
		}
	}
	return start.Using(o).Tuning
}

// WithStart moves the start of one path and of those that start with it, so that a race stays one.
func (s Scene) WithStart(index int, x, y float64) (Scene, error) {
	moved := s.Paths[index]
	return s.WithPath(EveryPath, func(p *Path) {
		if s.startTogether(*p, moved) {
			p.Start = []float64{x, y}
		}
	}), CheckStart([]float64{x, y})
}

// PlaceOf is the x and y at which one of a valid scene's paths starts. It is nil for one from a model's first weights.
func (s Scene) PlaceOf(path Path) []float64 {
	params := s.StartOf(path)
	if !s.HasNetwork() {
		return params
	}
	x, y := s.Axes()
	return []float64{params[x], params[y]}
}
