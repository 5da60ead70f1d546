package gridfile

import (
	"fmt"
	"math"
	"slices"

	"errorscape/internal/files/table"
)

// Passage is what is known of a path's heights between two of its points.
type Passage struct {
	// Heights is evenly spaced along the straight line between the points, without its ends.
	// A step that is short enough to be joined up has none.
	Heights []float64
	// Unknown says that the step is too long to be joined up, and was not computed.
	Unknown bool
}

// These follow the name of a path's array, to name those of its [Passage] list. The counts have one number for each
// passage: how many of the heights are its own, or UnknownCount.
const (
	CountsSuffix  = "_between_counts"
	BetweenSuffix = "_between"
)

// UnknownCount stands for a passage that is [Passage.Unknown].
const UnknownCount = -1

// takePassages returns nil if the file says nothing of what lies between a path's points.
func (a arrays) takePassages(stepsKey string, points int) ([]Passage, error) {
	countsKey, heightsKey := stepsKey+CountsSuffix, stepsKey+BetweenSuffix
	if _, found := a[countsKey]; !found {
		return nil, nil
	}
	counts, err := a.takeList(countsKey)
	if err != nil {
		return nil, err
	}
	heights, err := a.takeList(heightsKey)
	if err != nil {
		return nil, err
	}
	mismatch := fmt.Errorf("%s should say for each step of %s how many numbers of %s it has, or %d",
		countsKey, stepsKey, heightsKey, UnknownCount)
	if len(counts) != points-1 {
		return nil, mismatch
	}
	passages := make([]Passage, len(counts))
	for step, count := range counts {
		switch {
		case count != math.Floor(count) || count < UnknownCount || count > float64(len(heights)):
			return nil, mismatch
		case count == UnknownCount:
			passages[step].Unknown = true
		case count > 0:
			passages[step].Heights = heights[:int(count)]
			heights = heights[int(count):]
		}
	}
	if len(heights) > 0 {
		return nil, mismatch
	}
	return passages, nil
}

// takeList returns nil if there is no such array.
func (a arrays) takeList(key string) ([]float64, error) {
	if _, found := a[key]; !found {
		return nil, nil
	}
	values, err := a.values(key)
	delete(a, key)
	if i := slices.IndexFunc(values, table.Unfit); i >= 0 {
		const form = "%s[%d] is %v; expected finite numbers no larger than %g"
		return nil, fmt.Errorf(form, key, i, values[i], table.Largest)
	}
	return values, err
}
