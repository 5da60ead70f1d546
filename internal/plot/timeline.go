package plot

import (
	"math"
	"sort"
)

// Timeline shares out playing time among the steps. A longer step gets more time, so that it can be followed, but
// less than in proportion, so that a ball is seen to slow down as its steps shrink.
type Timeline struct {
	// starts has, for each step, the fraction of the playing time at which it is reached.
	starts []float64
}

const (
	// evenShare of the time is spread evenly, so that a crawl along a plateau still shows as the long wait that it is.
	evenShare = 0.15
	// mostBurstiness limits [Timeline.burstiness].
	mostBurstiness = 1.7
)

// NewTimeline paces the paths, which all take each step together.
//
// A step's time goes by the square root of its length, and so does the ball's speed: a descent that converges
// geometrically brakes evenly to a stop. Where a great many tiny steps would then leave too little time for those that
// cover the way, the time goes by a higher power of the length, though never by the length itself.
func NewTimeline(trails []Trail) Timeline {
	travel := longestSteps(trails)
	t := Timeline{starts: make([]float64, len(travel)+1)}
	for _, power := range []float64{0.5, 0.625, 0.75, 0.875} {
		t.pace(travel, power)
		if t.burstiness(travel) <= mostBurstiness {
			break
		}
	}
	return t
}

// longestSteps returns how far the fastest ball goes in each step.
func longestSteps(trails []Trail) (travel []float64) {
	for _, trail := range trails {
		travel = append(travel, make([]float64, max(len(trail.lengths)-len(travel), 0))...)
		for step, length := range trail.lengths {
			travel[step] = max(travel[step], float64(length))
		}
	}
	return travel
}

// pace gives each step a time that goes by a power of its length, and its part of the even share.
func (t Timeline) pace(travel []float64, power float64) {
	durations := make([]float64, len(travel))
	total := math.SmallestNonzeroFloat64
	for step, length := range travel {
		durations[step] = math.Pow(length, power)
		total += durations[step]
	}
	for step, duration := range durations {
		t.starts[step+1] = t.starts[step] + (1-evenShare)*(duration/total) + evenShare/float64(len(travel))
	}
	for step := range travel {
		t.starts[step+1] /= t.starts[len(travel)]
	}
}

// burstiness returns the mean speed over the way, as a multiple of the mean speed over the time. It is 1 for a steady
// ball, and large if most of the way is covered in a flash.
func (t Timeline) burstiness(travel []float64) float64 {
	var way, speedByWay float64
	for step, length := range travel {
		way += length
		speedByWay += length * length / (t.starts[step+1] - t.starts[step])
	}
	return speedByWay / max(way*way, math.SmallestNonzeroFloat64)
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
