package adaptive

import "slices"

// level is every so many of a grid's columns and rows, by their indices. It has all those of the level before it.
type level struct{ columns, rows []int }

// levelsOf halves the spacing from one level to the next, down to the whole grid.
func levelsOf(columns, rows int) (levels []level) {
	for stride := 1; ; stride *= 2 {
		l := level{everyNth(columns, stride), everyNth(rows, stride)}
		levels = slices.Insert(levels, 0, l)
		if max(len(l.columns), len(l.rows)) <= 3 {
			return levels
		}
	}
}

// everyNth counts from the middle, where a model's own weights usually are, and adds the ends.
func everyNth(count, stride int) (indices []int) {
	middle, last := (count-1)/2, count-1
	for i := range count {
		apartFromEnds := 2*min(i, last-i) >= stride
		if i == 0 || i == middle || i == last || (i-middle)%stride == 0 && apartFromEnds {
			indices = append(indices, i)
		}
	}
	return indices
}

// around returns the indices that are at most so many places from one.
func around(indices []int, place, reach int) []int {
	return indices[max(place-reach, 0):min(place+reach+1, len(indices))]
}

func picked(values []float64, indices []int) (some []float64) {
	for _, i := range indices {
		some = append(some, values[i])
	}
	return some
}
