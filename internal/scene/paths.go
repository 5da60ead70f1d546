package scene

import "slices"

// Path is one run of descent. It starts from the network's own parameters, but for those that it gives.
type Path struct {
	Start []float64          `toml:"start,omitempty"`
	Set   map[string]float64 `toml:"set,omitempty,inline"`
	Tuning
	Hidden bool `toml:"hidden,omitempty"`
	// Number is the number on its ball, where that is not the next one; see [Paths.NumberOf].
	Number int `toml:"number,omitempty"`
	// Recorded marks a run of a model's checkpoints or of a stored grid, which is not trained here.
	Recorded bool `toml:"recorded,omitempty"`
}

// Paths is a scene's paths, in order.
type Paths []Path

// EveryPath is the index that stands for all trained paths, and for those yet to be added.
const EveryPath = -1

// Trained returns a copy without the recorded paths.
func (paths Paths) Trained() Paths {
	return slices.DeleteFunc(slices.Clone(paths), func(p Path) bool { return p.Recorded })
}

// With returns a copy in which one path, or [EveryPath], is changed.
func (paths Paths) With(index int, change func(*Path)) Paths {
	paths = slices.Clone(paths)
	for p := range paths {
		if p == index || index == EveryPath && !paths[p].Recorded {
			change(&paths[p])
		}
	}
	return paths
}

// NumberOf returns the number on a path's ball, counting from 1, which also decides its colour. It is the path's
// own Number, or one more than that of the path before if that is higher.
func (paths Paths) NumberOf(index int) (number int) {
	for _, path := range paths[:min(index+1, len(paths))] {
		number = max(number+1, path.Number)
	}
	return number
}

// Numbered returns the index of the path whose ball has a number, or −1.
func (paths Paths) Numbered(number int) int {
	for index := range paths {
		if paths.NumberOf(index) == number {
			return index
		}
	}
	return -1
}

// RunOf counts the recorded paths before an index. For a recorded path, that is the index of its run in the files.
func (paths Paths) RunOf(index int) (run int) {
	for _, earlier := range paths[:index] {
		if earlier.Recorded {
			run++
		}
	}
	return run
}

// AnyFromOwnWeights reports whether some path has no start on the plane, and so begins at the network's own weights.
func (paths Paths) AnyFromOwnWeights() bool {
	return slices.ContainsFunc(paths, func(p Path) bool { return p.Start == nil })
}

// WithoutPath removes a path. The tour's stops go on selecting the paths that they did.
func WithoutPath(s Scene, index int) Scene {
	s.Paths = slices.Delete(slices.Clone(s.Paths), index, index+1)
	s.Tour = slices.Clone(s.Tour)
	for i := range s.Tour {
		stop := &s.Tour[i]
		switch {
		case stop.Path == index+1:
			stop.Path = 0
		case stop.Path > index+1:
			stop.Path--
		}
	}
	return s
}

// Only returns the paths with some rising indices. They keep their numbers.
func (paths Paths) Only(indices []int) Paths {
	kept := Paths{}
	for _, index := range indices {
		path := paths[index]
		if number := paths.NumberOf(index); number != kept.NumberOf(len(kept))+1 {
			path.Number = number
		}
		kept = append(kept, path)
	}
	return kept
}
