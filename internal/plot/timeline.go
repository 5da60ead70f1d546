package plot

import (
	"math"
	"sort"
)

// Timeline shares out playing time among the steps, so that the few steps in
// which the balls travel far are slow enough to follow.
type Timeline struct {
	// starts has, for each step, the fraction of the playing time at which it is reached.
	starts []float64
}

// NewTimeline paces the paths, which all take each step together.
func NewTimeline(trails []Trail) Timeline {
	var travel []float64 // for each step, how far the fastest ball goes
	for _, trail := range trails {
		travel = append(travel, make([]float64, max(len(trail.lengths)-len(travel), 0))...)
		for step, length := range trail.lengths {
			travel[step] = max(travel[step], float64(length))
		}
	}
	total := math.SmallestNonzeroFloat64
	for _, distance := range travel {
		total += distance
	}

	// Most of the time goes by distance. The rest is spread evenly, so that a
	// crawl along a plateau still shows as the long wait that it is.
	const evenShare = 0.2
	starts := make([]float64, len(travel)+1)
	for step, distance := range travel {
		starts[step+1] = starts[step] + (1-evenShare)*(distance/total) + evenShare/float64(len(travel))
	}
	for step := range travel {
		starts[step+1] /= starts[len(travel)]
	}
	return Timeline{starts}
}

// Steps returns the length of the longest path.
func (t Timeline) Steps() int { return len(t.starts) - 1 }

// Seconds returns the playing time at normal speed.
func (t Timeline) Seconds() float64 { return min(20, float64(t.Steps())) }

// Step returns the step shown at a fraction of the playing time.
func (t Timeline) Step(fraction float64) float64 {
	next := sort.SearchFloat64s(t.starts, fraction)
	if next == 0 || next > t.Steps() {
		return float64(min(next, t.Steps()))
	}
	return float64(next-1) + (fraction-t.starts[next-1])/(t.starts[next]-t.starts[next-1])
}

// Fraction is the inverse of Step.
func (t Timeline) Fraction(step float64) float64 {
	whole := int(step)
	if whole >= t.Steps() {
		return 1
	}
	return mix(t.starts[whole], t.starts[whole+1], step-float64(whole))
}
