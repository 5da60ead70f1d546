package draw

import "math"

// period is the length after which a stroke's dashes repeat. An odd number of lengths swaps dashes and gaps each time.
func (s Stroke) period() (period float32) {
	for _, length := range s.Dashes {
		if length < 0 {
			return 0
		}
		period += length
	}
	return period * float32(1+len(s.Dashes)%2)
}

// Dashed reports whether the stroke has dashes that are long enough to show.
func (s Stroke) Dashed() bool {
	const shortest, longest = 0.25, 1e7 // pixels
	return s.period() >= shortest && s.period() < longest
}

// Phase is DashOffset brought within the first period. It is 0 for a solid line.
func (s Stroke) Phase() float32 {
	phase := float32(math.Mod(float64(s.DashOffset), float64(s.period())))
	switch {
	case !s.Dashed() || math.IsNaN(float64(phase)):
		return 0
	case phase < 0:
		return phase + s.period()
	}
	return phase
}
