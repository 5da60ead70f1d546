package plot

import "math"

// Scale is the range of an axis, and how its values are spaced along it.
type Scale struct {
	Lo, Hi float64
	// Step is the spacing of round ticks, if the scale is linear.
	Step float64
	// Log spaces the powers of ten evenly. To take in 0 and below, it is linear between −Knee and Knee.
	// Without that need, Knee is 0.
	Log  bool
	Knee float64
	// Narrow marks a log scale that spans too little for powers of ten. Its ticks and contours go by Step.
	Narrow bool
	// decades is how many a log scale spanned when its contours were chosen.
	decades float64
	// from and to are the ends, warped.
	from, to float64
}

// NewScale chooses the finest round step that divides lo to hi into at most six parts.
func NewScale(lo, hi float64) Scale { return Scale{Step: roundStep((hi - lo) / 6)}.over(lo, hi) }

// roundStep returns the least 1, 2 or 5 times a power of ten that is not below a length.
func roundStep(length float64) float64 {
	unit := decade(length)
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*unit >= length*(1-1e-9) {
			return multiple * unit
		}
	}
	return 10 * unit
}

// decade returns the power of ten at or below a value.
func decade(value float64) float64 { return math.Pow10(int(math.Floor(math.Log10(value) + 1e-9))) }

func (s Scale) over(lo, hi float64) Scale {
	s.Lo, s.Hi = lo, hi
	s.from, s.to = s.warp(lo), s.warp(hi)
	return s
}

// NewLogScale is logarithmic for sizes from the power of ten below small.
// A range that reaches much lower gets its knee there.
func NewLogScale(lo, hi, small float64) Scale {
	s := NewScale(lo, hi)
	s.Log = true
	if lo <= 0 || math.Log10(small)-math.Log10(lo) > max(2, (math.Log10(hi)-math.Log10(small))/4) {
		s.Knee = decade(small)
	}
	s = s.over(lo, hi)
	s.decades = s.to - s.from
	s.Narrow = len(s.powers(1, 1, 2, 5)) < 3
	return s
}

// kneeLength is how many decades long the way from 0 to the knee is drawn. It leaves
// the surface almost no crease there.
const kneeLength = 0.5

func (s *Scale) warp(value float64) float64 {
	switch size := math.Abs(value); {
	case !s.Log:
		return value
	case s.Knee == 0:
		return math.Log10(max(value, 0))
	case size <= s.Knee:
		return kneeLength * value / s.Knee
	default:
		return math.Copysign(kneeLength+math.Log10(size)-math.Log10(s.Knee), value)
	}
}

func (s *Scale) unwarp(length float64) float64 {
	switch size := math.Abs(length); {
	case !s.Log:
		return length
	case s.Knee == 0:
		return math.Pow(10, length)
	case size <= kneeLength:
		return s.Knee * length / kneeLength
	default:
		return math.Copysign(math.Pow(10, math.Log10(s.Knee)+size-kneeLength), length)
	}
}

// Fraction is 0 at Lo and 1 at Hi.
func (s *Scale) Fraction(value float64) float64 { return (s.warp(value) - s.from) / (s.to - s.from) }

// Value is the inverse of Fraction.
func (s *Scale) Value(fraction float64) float64 { return s.unwarp(mix(s.from, s.to, fraction)) }
